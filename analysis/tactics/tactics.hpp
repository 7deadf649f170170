#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/players.hpp"
#include "analysis/tactics/census.hpp"

namespace killdice::analysis {

inline constexpr const char* kReplyWord = "reply";

/// One way for each side to play, and the mean of the aim.
struct Pairing {
  /// A model::kHowWords, or kReplyWord; empty for a side that has no choices.
  std::array<std::string, model::kSides> ways;
  /// Empty if that play may never end, or is too large for the exact engine; and then why.
  std::optional<Estimate> mean{};
  std::string why_not{};
};

struct DecisionStudy {
  Census census;
  /// What its side loses by taking the usual option there, and one at random, while all other
  /// choices are made as before. Each is empty if its pairing would be.
  std::optional<Estimate> worth{};
  std::optional<Estimate> loss_at_random{};
  /// Where that is little or nothing: what the usual option loses if the other side learns to
  /// expect it, beyond what a reply gains anyway.
  std::optional<Estimate> loss_if_expected{};
};

struct Tactics {
  /// With the players that were asked for.
  model::Scenario scenario;
  /// The first is the one that was asked for.
  std::vector<Pairing> pairings{};
  Gains gains_of_replies{};
  /// Those that the rules have, in the order of the text.
  std::vector<DecisionStudy> decisions{};
  /// Whether a side was solved for, and none had to learn.
  bool is_optimal = false;
};

/// Whether the trials show that a loss is more than nothing.
bool is_a_loss(const std::optional<Estimate>& loss);

/// How should it be played, and does each choice matter? Every pairing has trials of its own.
Tactics study_tactics(const model::Settings& settings, std::uint64_t trials, Executor& executor,
                      const std::stop_token& stop);

}  // namespace killdice::analysis
