#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/choices.hpp"
#include "model/expression.hpp"
#include "model/metric.hpp"
#include "model/parameter.hpp"
#include "model/play.hpp"
#include "model/tally.hpp"
#include "model/values.hpp"

namespace killdice::model {

class Kind;
using SharedKind = std::shared_ptr<const Kind>;

/// What is counted of a rules file's trials, besides their metrics.
enum class Watch : std::uint8_t {
  nothing,
  /// Its `tally` and `track` lines.
  log,
  /// How often each of its lines is reached. Only the reference engine can.
  coverage,
};

/// An army as it stands in one scenario.
struct ArmyInPlay {
  std::string name;
  std::string list;
  /// "990 of 1000 points", and any way in which it is not legal; empty if it has no cost.
  std::string cost;
  bool is_legal = true;

  bool operator==(const ArmyInPlay&) const = default;
};

/// A scenario whose values fit together, as the engines take it.
struct Scenario {
  SharedKind kind;
  /// The rules with these values. Only the engines look inside, through `games::rules_of`.
  std::any rules{};
  /// For a kind with an `ItemTable`: each item's entries in that table's columns.
  Rows items{};
  /// Something about these values that is likely to surprise whoever set them; usually empty.
  std::string caveat{};
  /// One for each parameter, for expressions to read.
  Values values{};
  /// For a built-in kind: each metric that can leap by more than 1, with its `Reach::leap`.
  std::vector<std::pair<std::size_t, int>> leaps{};
  std::vector<ArmyInPlay> armies{};
  /// Whoever has it played sets this.
  Watch watch = Watch::nothing;
  /// Of rules with choices.
  Aim aim{};
  Play play{};

  /// A tally of no trials, with room for the metrics, the expressions and the items.
  Tally empty_tally(const Expressions& expressions) const;
};

/// A result table of a kind's own: the chance that one event befalls each of a scenario's items.
struct ItemTable {
  /// The table's name, which is that of its file, and what one row stands for.
  std::string name;
  std::string item;
  /// What is known of each item before any trial.
  std::vector<std::string> columns;
  /// The event, in a word, and a heading for the table.
  std::string event;
  std::string caption;
};

struct SourceFile {
  /// For an included file, its path joined to the folder of the one that includes it.
  std::string name;
  /// UTF-8, with any line ends.
  std::string text;
  /// Of a spreadsheet: the name by which it was read, which differs if it was swapped in.
  std::string read_as{};
};

/// All that the front ends and the analyses know of a kind of scenario.
struct KindDeclaration {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::vector<Metric> metrics;
  /// Makes a scenario from one allowed value for each parameter, or throws Conflict.
  std::function<Scenario(const Kind&, const Values&)> resolve;
  /// Text that changes whenever the way of playing does. It is empty for a built-in kind, whose
  /// name fixes its rules and defaults for every release, and whose metrics are only added to.
  std::string rules{};
  std::optional<ItemTable> item_table{};
  /// What a figure of the scenario needs besides its parameters, as a JSON object; may be unset.
  std::function<std::string(const Scenario&)> scenery{};
  /// For a built-in kind, the example rules file that plays the same game.
  std::string example{};

  // Of a kind that a rules file declares. Its title is the summary.
  std::string description{};
  /// The file, all that it includes, and then what it reads of its sheets. They are enough to
  /// declare the kind again.
  std::vector<SourceFile> sources{};
  /// What the file says that is allowed but may not be meant, as whole messages.
  std::vector<std::string> notes{};
  /// The number of the way in which its trials use random numbers; 0 for a built-in kind's.
  int stream = 0;
  /// Its sheets' cells and its armies' counts; null if it has neither.
  std::shared_ptr<const UnlistedParameters> unlisted{};
  /// The names of its tallies, and of what it tracks, as a BattleLog numbers them.
  std::vector<std::string> tallied{};
  std::vector<std::string> tracked{};
  /// What it calls a step of its timeline: "turn".
  std::string step_name{};
  Choices choices{};
};

/// A declaration that can no longer change. Every kind is shared: whatever holds settings or a
/// scenario keeps its kind alive. Kinds are compared by identity, never by address.
class Kind : public KindDeclaration, public std::enable_shared_from_this<Kind> {
 public:
  static SharedKind declare(KindDeclaration declaration);
  Kind(const Kind&) = delete;
  Kind& operator=(const Kind&) = delete;

  /// A hash of the rules, of the parameters' names and defaults, and of the metrics' names, types
  /// and bounds. Labels and help are no part of it, nor is the name of a kind that has `rules`.
  std::uint64_t identity() const { return identity_; }
  bool operator==(const Kind& other) const { return identity_ == other.identity_; }
  bool is_built_in() const { return rules.empty(); }

  bool keeps_a_log() const { return !tallied.empty() || !tracked.empty(); }

  /// An unlisted parameter's index is past those of the listed ones.
  const Parameter& parameter(std::size_t index) const {
    return index < parameters.size() ? parameters[index] : (*unlisted)[index - parameters.size()];
  }
  /// The index of a parameter or metric, by its exact name. An unlisted one's may be spelt loosely.
  std::optional<std::size_t> find_parameter(std::string_view parameter) const;
  std::optional<std::size_t> find_metric(std::string_view metric) const;
  /// What a tally counts, in its order: the kind's metrics and then the expressions, less any
  /// test that they are given.
  std::vector<Metric> metrics_with(const Expressions& expressions) const;

 private:
  explicit Kind(KindDeclaration declaration);

  std::uint64_t identity_;
};

}  // namespace killdice::model
