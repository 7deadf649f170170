#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/settings.hpp"
#include "model/tally.hpp"

namespace killdice::testing {

/// On the reference engine.
model::Tally sample(const model::Settings& settings, std::uint64_t trials, std::uint64_t seed = 1);
std::uint64_t block_trials(const model::Settings& settings);

/// What comes of loading a file and playing it at its defaults.
struct Reception {
  /// "refused", "skipped", "fault", "note" or "played".
  std::string outcome;
  std::string message{};
};
Reception receive(const std::string& text, const std::vector<model::SourceFile>& others = {});

}  // namespace killdice::testing
