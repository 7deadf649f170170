#pragma once

#include <span>
#include <vector>

#include "model/play.hpp"
#include "strategy/offer.hpp"

namespace killdice::strategy {

/// What the learning sides did in some trials.
struct Tape {
  /// An option as it looked in one context, or in one situation if its tactic has a table.
  struct Entry {
    int decision;
    /// Its features are those from the last entry's end up to this.
    std::uint32_t features_end;
  };
  struct Step {
    std::uint32_t trial;
    /// Choices with the same were made in like circumstances. They count from 0.
    std::uint32_t scope;
    /// Its options are those from the last step's end up to this, and it took one of them.
    std::uint32_t options_end;
    std::uint32_t taken;
  };
  struct Option {
    std::uint32_t entry;
    float chance;
  };

  std::array<bool, model::kSides> learns{};
  std::vector<Entry> entries{};
  std::vector<Key> features{};
  std::vector<Step> steps{};
  std::vector<Option> options{};
  /// Each has its decision.
  model::KeyMap<int> scopes{};

  /// It keeps its memory.
  void clear() {
    entries.clear();
    features.clear();
    steps.clear();
    options.clear();
    scopes = {};
  }
};

/// Gives the options of an offer their odds, by a policy. What it works out for an option it
/// remembers, so it serves one thread.
class Chooser {
 public:
  /// Both must outlive it. With no policy every choice is at random. With a tape the learning sides
  /// try every option, and `note` writes to it.
  explicit Chooser(const model::Policy* policy, Tape* tape = nullptr)
      : policy_(policy), tape_(tape) {}

  /// Usual, random, or saved; only for the last does an offer need its facts.
  model::How how(int decision) const {
    return policy_ != nullptr ? policy_->hows[decision] : model::How::random;
  }

  /// The chance of each option. They last until the next call.
  std::span<const double> weigh(const Offer& offer);
  /// Says which option of the last offer was taken, and in which trial of a block.
  void note(int option, std::uint32_t trial) {
    if (is_taping_) write_step(option, trial);
  }

 private:
  /// The odds of an option of which the strategy knows nothing.
  static constexpr double kUnknown = -1;

  /// False if the tactic cannot judge the situation.
  bool weigh_by(const model::Tactic& tactic, const Offer& offer);
  double odds_of(const model::Tactic& tactic, const Offer& offer, int option, Key entry);
  void write_step(int option, std::uint32_t trial);

  const model::Policy* policy_;
  Tape* tape_;
  /// The odds of each of a tape's entries.
  model::KeyMap<double> known_;

  // Of the last offer.
  bool is_taping_ = false;
  int decision_ = 0;
  Key scope_ = 0;
  std::vector<Key> looks_;
  std::vector<std::uint32_t> entries_;
  std::vector<double> chances_;
  std::vector<Key> features_;
};

}  // namespace killdice::strategy
