// Makes one pass of a run of like steps on bytes, each of which feeds only the next: a sum of many
// rows, a long `and` or `or`, or a choice among many. What they pass on then stays in registers.
#include <algorithm>
#include <optional>

#include "vector/compiled/lowering.hpp"

namespace killdice::vector {
namespace {

struct Chain {
  Action action;
  int first;
  std::vector<Link> links{};
};

/// The step as a chain of one link that starts from its operand at `place`, if it can be one.
std::optional<Chain> as_chain(const PlanStep& step, int place) {
  const int start = step.in[place];
  if (step.action == Action::select) {
    if (place == 0) return std::nullopt;
    return Chain{
        Action::chain_select, start, {{step.in[place == 1 ? 2 : 1], step.in[0], place == 1}}};
  }
  const bool is_opposite = step.action == Action::subtract || step.action == Action::and_not;
  if (place == 2 || (place == 1 && is_opposite)) return std::nullopt;
  const Link link = {step.in[1 - place], kNoRow, is_opposite};
  if (step.action == Action::add || step.action == Action::subtract)
    return Chain{Action::chain_add, start, {link}};
  if (step.action == Action::and_ || step.action == Action::and_not)
    return Chain{Action::chain_and, start, {link}};
  if (step.action == Action::or_) return Chain{Action::chain_or, start, {link}};
  return std::nullopt;
}

}  // namespace

void join_chains(Plan& plan) {
  std::vector<int> reads(plan.rows.size());
  std::vector<int> writes(plan.rows.size());
  for (const PlanStep& step : plan.steps) {
    for (const int row : step.in) {
      if (row != kNoRow) ++reads[row];
    }
    if (step.out != kNoRow) ++writes[step.out];
  }
  std::vector<std::optional<Chain>> chains(plan.steps.size());
  std::vector<bool> is_absorbed(plan.steps.size());
  // The step that makes each row. One may move down to its reader, but not into or out of a loop,
  // nor past a step that writes a row for the second time.
  std::vector<std::size_t> maker(plan.rows.size());
  std::size_t barrier = 0;
  for (std::size_t at = 0; at < plan.steps.size(); ++at) {
    const PlanStep& step = plan.steps[at];
    if (step.out == kNoRow || writes[step.out] > 1) {
      if (step.action != Action::check) barrier = at;
      continue;
    }
    maker[step.out] = at;
    if (plan.rows[step.out].width != 1) continue;
    for (int place = 2; place >= 0 && !chains[at]; --place) {
      const int row = step.in[place];
      if (row == kNoRow || reads[row] != 1 || maker[row] <= barrier) continue;
      const std::optional<Chain> last = as_chain(step, place);
      const PlanStep& before = plan.steps[maker[row]];
      std::optional<Chain> chain = chains[maker[row]];
      if (!chain) chain = as_chain(before, before.action == Action::select ? 2 : 0);
      if (!last || !chain || chain->action != last->action || chain->links.size() == kMostLinks)
        continue;
      chain->links.push_back(last->links.front());
      chains[at] = std::move(chain);
      is_absorbed[maker[row]] = true;
    }
  }

  std::vector<PlanStep> steps;
  for (std::size_t at = 0; at < plan.steps.size(); ++at) {
    if (is_absorbed[at]) continue;
    steps.push_back(plan.steps[at]);
    if (const std::optional<Chain>& chain = chains[at]) {
      steps.back() = {.action = chain->action,
                      .out = plan.steps[at].out,
                      .in = {chain->first, kNoRow, kNoRow},
                      .detail = static_cast<int>(plan.links.size()),
                      .limit = static_cast<int>(chain->links.size())};
      plan.links.insert(plan.links.end(), chain->links.begin(), chain->links.end());
    }
  }
  plan.steps = std::move(steps);
}

}  // namespace killdice::vector
