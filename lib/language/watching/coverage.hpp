#pragma once

#include <memory>
#include <unordered_map>

#include "language/interpreter/observer.hpp"
#include "language/rulebook.hpp"
#include "language/watching/probes.hpp"

namespace killdice::language {

/// Counts how often each probe happens. What the top level does counts for every trial.
class CoverageCounter final : public Observer {
 public:
  CoverageCounter(const std::shared_ptr<const Rulebook>& rulebook, const model::Values& values,
                  std::shared_ptr<const model::Policy> policy);

  /// The one to play with this observer.
  const Setup& setup() const { return *setup_; }
  /// Adds the trial that has just been played, if it is wanted, and makes ready for the next.
  void end_trial(model::BattleLog* log);

  void entered(const Machine& machine, const Function& function) override;
  void began(const Machine& machine, const Statement& statement) override;
  void evaluated(const Machine& machine, const Expr& expr, Value value) override;

 private:
  void count(int probe) {
    if (probe != Probe::kNone) ++times_[probe];
  }
  void read_field(const Expr& expr, const Shape& shape);
  void ask_about(const Machine& machine, const std::string& word);

  Probes probes_;
  std::vector<std::uint64_t> times_;
  std::vector<std::uint64_t> in_top_level_;
  /// The expression before a field is the record.
  Value last_ = Value::none();
  /// The probe, or none, of each word that has been asked about.
  std::unordered_map<const std::string*, int> asked_;
  /// Whether each shape that has been met is that of a sheet's rows.
  std::map<std::pair<const Shape*, const SheetInRules*>, bool> is_row_;
  Heap for_truth_;
  std::shared_ptr<const Setup> setup_;
};

}  // namespace killdice::language
