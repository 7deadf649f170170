#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "language/syntax/program.hpp"
#include "language/values/value.hpp"
#include "model/kind.hpp"

namespace killdice::language {

class Arena;
class Observer;
class SheetParameters;
class Story;
struct Army;
struct FromSheets;
struct Script;

/// Where a metric's value is found in what `result(…)` gives.
struct MetricSource {
  /// The place in Program::results.
  int result = 0;
  /// For an ending, the word that makes it 1.
  std::string ending{};
};

/// A rules file that is loaded and checked, with what it declares. Threads may share it.
struct Rulebook {
  Program program;
  /// In the order of Program::parameters, and then the points of each army that has them.
  std::vector<model::Parameter> parameters;
  /// In the order of Program::results, with `ending` spread into one for each word. A yes/no
  /// metric's value must be 0 or 1, and any other's within kLargestResult.
  std::vector<model::Metric> metrics;
  std::vector<MetricSource> metric_sources;
  std::vector<std::shared_ptr<const Army>> armies;
  /// Null if there is no sheet and no army.
  std::shared_ptr<const SheetParameters> unlisted;
  /// The interpreter's own.
  std::shared_ptr<const Script> script{};
  /// The places of the metrics that say that a battle was drawn.
  std::vector<std::size_t> draws{};
  model::Choices choices{};

  /// For the timeline: 1 if the first metric has happened in a trial, 0 for a draw, or else -1.
  template <class Happened>
  std::int8_t winner(const Happened& happened) const {
    if (happened(0)) return 1;
    return std::any_of(draws.begin(), draws.end(), happened) ? 0 : -1;
  }

  model::Values values_of(std::vector<model::Value> listed) const;
};

/// A slip is sound Python that plays as another rule than its designer means. `allow` is for
/// reading what such a file declares, and for holding the engines to Python.
enum class Slips : std::uint8_t { refuse, allow };

/// Throws InputError for a mistake in the file.
std::shared_ptr<const Rulebook> load_rulebook(SourceFile file, const ReadFile& read, Slips slips,
                                              const model::ReadSheet& read_sheet = {});

/// For each of Program::results, whether it is counted as yes or no.
std::vector<bool> yes_no_results(const Rulebook& rulebook);

/// What the top level has made for one cell, frozen. Threads may share it.
struct Setup {
  std::shared_ptr<const Rulebook> rulebook;
  /// By Name::slot, and FunctionParameter::default_global. One that was never set is Type::unset.
  std::vector<Value> globals;
  /// Holds what the globals point at.
  std::shared_ptr<const Arena> arena;
  /// The one whose words and shapes the globals have: the rulebook's, unless this is observed.
  std::shared_ptr<const Script> script;
  /// Null if there is no sheet.
  std::shared_ptr<const FromSheets> sheets;
  std::vector<model::ArmyInPlay> armies;
  /// Of rules with choices: each side's word, or unset, and what they play for.
  std::array<Value, model::kSides> sides{};
  model::Aim aim{};
  /// Whoever has it played sets this, in a copy. Until then every choice is made at random.
  std::shared_ptr<const model::Policy> policy{};

  /// The side whose word it is, or -1.
  int side_of(Value word) const {
    for (int side = 0; side < model::kSides; ++side) {
      if (word.identity() == sides[side].identity()) return side;
    }
    return -1;
  }
};

std::shared_ptr<const Setup> with_policy(const Setup& setup,
                                         std::shared_ptr<const model::Policy> policy);

/// Runs the top level with one allowed value for each parameter. Throws Conflict for a failed
/// `assert`, and Fault for anything else. With a story, it evaluates each `print` too. With an
/// observer, its trials can be observed as well, and only the interpreter can play them.
std::shared_ptr<const Setup> set_up(std::shared_ptr<const Rulebook> rulebook,
                                    const model::Values& values, Story* story = nullptr,
                                    Observer* observer = nullptr);

/// The same, but null where that would throw.
std::shared_ptr<const Setup> try_set_up(std::shared_ptr<const Rulebook> rulebook,
                                        const model::Values& values);

}  // namespace killdice::language
