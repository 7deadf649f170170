#include "language/watching/coverage.hpp"

#include <algorithm>

#include "language/interpreter/script.hpp"
#include "language/values/comparing.hpp"
#include "language/values/from_sheets.hpp"

namespace killdice::language {

CoverageCounter::CoverageCounter(const std::shared_ptr<const Rulebook>& rulebook,
                                 const model::Values& values,
                                 std::shared_ptr<const model::Policy> policy)
    : probes_(rulebook->program), times_(probes_.all.size()) {
  setup_ = with_policy(*set_up(rulebook, values, nullptr, this), std::move(policy));
  for (const int probe : probes_.always) times_[probe] = std::max<std::uint64_t>(times_[probe], 1);
  in_top_level_ = times_;
}

void CoverageCounter::end_trial(model::BattleLog* log) {
  if (log != nullptr) {
    log->coverage.resize(2 * times_.size());
    for (std::size_t probe = 0; probe < times_.size(); ++probe) {
      log->coverage[2 * probe] += times_[probe] > 0 ? 1 : 0;
      log->coverage[2 * probe + 1] += times_[probe];
    }
  }
  times_ = in_top_level_;
}

void CoverageCounter::entered(const Machine& machine, const Function& function) {
  count(probes_.of_function[&function - machine.script.program.functions.data()]);
}

void CoverageCounter::began(const Machine& /*machine*/, const Statement& statement) {
  count(probes_.of_node[statement.number]);
}

void CoverageCounter::evaluated(const Machine& machine, const Expr& expr, Value value) {
  if (const auto* name = expr.as<Name>(); name != nullptr && name->scope == Scope::global)
    count(probes_.of_global[name->slot]);
  if (!probes_.of_field[expr.number].empty()) read_field(expr, *last_.record().shape);
  if (probes_.asks[expr.number] && value.is(Type::word) && !probes_.of_keyword.empty())
    ask_about(machine, value.word());
  if (const int test = probes_.of_node[expr.number]; test != Probe::kNone) {
    for_truth_.at = &expr.at;
    count(is_true(for_truth_, value) ? test : test + 1);
  }
  last_ = value;
}

void CoverageCounter::read_field(const Expr& expr, const Shape& shape) {
  for (const auto& [read, probe] : probes_.of_field[expr.number]) {
    const auto [known, is_new] = is_row_.try_emplace({&shape, read});
    if (is_new) {
      // An army's entries have one field more.
      known->second = shape.names.size() >= read->fields.size() &&
                      std::equal(read->fields.begin(), read->fields.end(), shape.names.begin());
    }
    if (known->second) count(probe);
  }
}

/// A keyword that a loop over a cell merely passes by is not asked about.
void CoverageCounter::ask_about(const Machine& machine, const std::string& word) {
  const auto [known, is_new] = asked_.try_emplace(&word, Probe::kNone);
  if (is_new && (machine.script.words.contains(word) || is_a_cell(machine.sheets, word))) {
    const auto found = probes_.of_keyword.find(model::loose_key(word));
    if (found != probes_.of_keyword.end()) known->second = found->second;
  }
  count(known->second);
}

}  // namespace killdice::language
