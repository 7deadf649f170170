// Row allocation by liveness: a linear scan that reuses the row that was freed last, which is the
// likeliest to be in the cache.
#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "vector/compiled/lowering.hpp"

namespace killdice::vector {
namespace {

/// Whether it may write the row that it reads, which needs each lane to stay where it is.
bool may_work_in_place(Action action) {
  return action != Action::multiply && action != Action::convert && action != Action::gather &&
         action != Action::roll_sides && action != Action::attempt_of && action != Action::draw;
}

/// Visits the rows that the step reads, and then the one that it writes.
template <class Visit>
void for_each_row(Plan& plan, PlanStep& step, const Visit& visit) {
  const auto if_any = [&](int& row) {
    if (row != kNoRow) visit(row);
  };
  for (int& row : step.in) if_any(row);
  if (step.action >= Action::chain_add && step.action <= Action::chain_select) {
    for (Link& link : std::span(plan.links).subspan(step.detail, step.limit)) {
      if_any(link.row);
      if_any(link.mask);
    }
  }
  if_any(step.out);
}

/// For each row, the last step that needs it. A row from before a loop is needed to its end.
std::vector<std::size_t> last_uses(Plan& plan) {
  struct Open {
    std::size_t start;
    std::set<int> rows{};
    /// Other than by the step that gives a carried row its next value.
    std::set<int> read{};
  };
  std::vector<std::size_t> born(plan.rows.size());
  std::vector<std::size_t> last(plan.rows.size());
  std::vector<Open> open;
  for (std::size_t at = 0; at < plan.steps.size(); ++at) {
    PlanStep& step = plan.steps[at];
    if (step.out != kNoRow && born[step.out] == 0) born[step.out] = at + 1;
    for_each_row(plan, step, [&](int row) {
      if (plan.rows[row].is_constant) return;
      last[row] = at;
      for (Open& loop : open) {
        if (born[row] > loop.start) continue;
        loop.rows.insert(row);
        if (row != step.out) loop.read.insert(row);
      }
    });
    if (step.action == Action::enter) open.push_back({at});
    if (step.action != Action::again) continue;
    PlanLoop& loop = plan.loops[step.detail];
    loop.end = at;
    std::set<int>& rows = open.back().rows;
    for (const int row : loop.carried) {
      // One that the loop does not touch keeps its value, which is as good as reading it.
      if (rows.insert(row).second) open.back().read.insert(row);
    }
    for (const int row : rows) last[row] = at;
    open.back().read.erase(step.in[0]);
    loop.inputs.assign(open.back().read.begin(), open.back().read.end());
    open.pop_back();
  }
  last[Plan::kLiveRow] = plan.steps.size();
  return last;
}

}  // namespace

/// A draw stays, for the random numbers that it takes.
void drop_unread_steps(Plan& plan) {
  std::vector<bool> is_read(plan.rows.size());
  // What a loop carries is written at the end of a round and read at the start of the next.
  for (const PlanLoop& loop : plan.loops) {
    for (const int row : loop.carried) is_read[row] = true;
  }
  std::vector<PlanStep> kept;
  for (auto step = plan.steps.rbegin(); step != plan.steps.rend(); ++step) {
    if (step->action < Action::roll && !is_read[step->out]) continue;
    for (const int row : step->in) {
      if (row != kNoRow) is_read[row] = true;
    }
    kept.push_back(*step);
  }
  plan.steps.assign(kept.rbegin(), kept.rend());
}

void share_rows(Plan& plan) {
  const std::vector<std::size_t> last = last_uses(plan);
  std::vector<std::vector<int>> ending_at(plan.steps.size() + 1);
  std::vector<int> shared(plan.rows.size(), kNoRow);
  std::vector<RowType> rows;
  std::map<int, std::vector<int>> free_by_width;

  const auto allocate = [&](int row) {
    std::vector<int>& free = free_by_width[plan.rows[row].width];
    if (plan.rows[row].is_constant || free.empty()) {
      shared[row] = static_cast<int>(rows.size());
      rows.push_back(plan.rows[row]);
    } else {
      shared[row] = free.back();
      free.pop_back();
    }
    if (!plan.rows[row].is_constant) ending_at[last[row]].push_back(shared[row]);
  };
  const auto release = [&](std::size_t at) {
    for (const int row : ending_at[at]) free_by_width[rows[row].width].push_back(row);
    ending_at[at].clear();
  };
  allocate(Plan::kLiveRow);
  for (std::size_t at = 0; at < plan.steps.size(); ++at) {
    PlanStep& step = plan.steps[at];
    if (may_work_in_place(step.action)) release(at);
    for_each_row(plan, step, [&](int& row) {
      if (shared[row] == kNoRow) allocate(row);
      row = shared[row];
    });
    release(at);
  }
  for (PlanLoop& loop : plan.loops) {
    for (int& row : loop.inputs) row = shared[row];
    for (int& row : loop.carried) row = shared[row];
  }
  plan.rows = std::move(rows);
}

}  // namespace killdice::vector
