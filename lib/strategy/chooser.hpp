#pragma once

#include <span>
#include <vector>

#include "model/play.hpp"
#include "strategy/offer.hpp"

namespace killdice::strategy {

/// What the learning sides did in some trials.
struct Tape {
  /// One factor of an option's odds: a fact in one context, or its look in one whole situation.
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
    /// Its chance under the policy, over its chance with trembles (importance sampling).
    float weight;
  };
  struct Option {
    /// Its `factors` are those from the last option's end up to this.
    std::uint32_t factors_end;
    float chance;
  };

  std::array<bool, model::kSides> learns{};
  /// The share of their choices that are made at random, so that each side learns to meet options
  /// that the other has given up.
  double trembles = 0;
  std::vector<Entry> entries{};
  std::vector<Key> features{};
  std::vector<Step> steps{};
  std::vector<Option> options{};
  /// Places in `entries`.
  std::vector<std::uint32_t> factors{};
  /// Each has its decision.
  model::KeyMap<int> scopes{};

  /// It keeps its memory.
  void clear() {
    entries.clear();
    features.clear();
    steps.clear();
    options.clear();
    factors.clear();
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
  struct Factor {
    double odds;
    /// Whether the strategy has met it.
    bool is_known;
  };

  /// These give each option its odds. They are false if the tactic cannot judge the situation.
  bool look_up_shares(const model::Tactic& tactic, const Offer& offer);
  bool multiply_factors(const model::Tactic& tactic, const Offer& offer);
  /// Of the features in `features_`, of which so many are telling.
  Factor new_factor(const model::Tactic& tactic, std::size_t telling);
  void add_trembles();
  void write_step(int option, std::uint32_t trial);

  const model::Policy* policy_;
  Tape* tape_;
  /// In the order of a tape's entries.
  model::KeyMap<Factor> factors_;

  // Of the last offer.
  bool is_taping_ = false;
  int decision_ = 0;
  Key scope_ = 0;
  std::vector<double> chances_;
  std::vector<Key> features_;
};

}  // namespace killdice::strategy
