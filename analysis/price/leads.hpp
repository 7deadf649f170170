#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "analysis/price/question.hpp"

// An army's lead over another is the measure when it is ours, less the measure when the two change
// sides. An army has no lead over itself, so a lead of 0 is an even fight, however many fights are
// drawn or called off, and whatever going first is worth.
namespace killdice::analysis {

/// Armies that are each played some share of the time.
using WeightedArmies = std::vector<std::pair<double, Armies>>;

struct Lead {
  double mean = 0;
  Interval bounds{};

  /// 1 or -1 if it is surely above or below the other, and otherwise 0.
  int side_of(const Lead& other) const;
  int sign() const { return side_of({}); }
};

/// What a search knows of leads. It plays nothing itself: the caller plays what has been asked for,
/// and searches again.
class Leads {
 public:
  /// Of our army. Nothing if some of the armies cannot be played, or have yet to be.
  std::optional<Lead> of(const WeightedArmies& parts);

  /// Whether the last call of `of` met armies that have yet to be played.
  bool is_waiting() const { return is_waiting_; }
  /// The armies that have been asked for since this was last called.
  std::vector<Armies> take_wanted();
  /// Empty for armies that cannot be played.
  void add(const Armies& armies, const std::optional<Estimate>& found) { played_[armies] = found; }

 private:
  std::optional<Estimate> look_up(const Armies& armies);

  std::map<Armies, std::optional<Estimate>> played_;
  std::set<Armies> wanted_;
  bool is_waiting_ = false;
};

}  // namespace killdice::analysis
