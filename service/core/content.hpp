#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "service/core/document.hpp"
#include "service/core/results.hpp"

// What a command makes of its results.
namespace killdice::service {

/// A figure has so many rows at most.
inline constexpr std::size_t kMostDrawnRows = 40;
/// What a table says in place of the value of a parameter that took several.
inline constexpr const char* kVaried = "varied";

inline constexpr const char* kWhatAMarginIs =
    "± is the luck of the dice: the true figure is that close 19 times in 20.";

/// All that differs from one reader of an answer to another.
struct Style {
  /// Parameters and metrics go by the names that are typed in a command, and not by their labels.
  bool names = false;
  /// The most rows in a table of results. If it is empty the command chooses.
  std::optional<std::size_t> rows{};
  /// Whether figures are seen. If so, a long table that only repeats one can be folded away.
  bool figures = true;
  /// Whether the reader needs to be told what was played.
  bool background = true;

  std::string label(const model::Parameter& parameter) const;
  std::string label(const model::Metric& metric) const;
  /// A label has its unit here.
  std::string heading(const model::Parameter& parameter) const;
  std::string heading(const model::Metric& metric) const;
  /// For a column or an axis of means: "Attacker wins (chance)".
  std::string mean_heading(const model::Metric& metric) const;
  /// A text that has names in it, with their labels instead unless names are wanted.
  std::string labelled(const Results& results, std::string text) const;
  std::string sentence(const Results& results) const { return labelled(results, results.sentence); }

  /// Keeps the first rows, and says which file has them all.
  void cut(WordedTable& table, const std::string& file) const;
};

/// A command's own part of a document. `document_of` adds the rest.
struct Content {
  std::string sentence{};
  /// A sentence on the trials that were played, if that is known.
  std::string effort{};
  std::vector<WordedTable> setting{};
  std::vector<Passage> passages{};
  /// By weight. The charts of a group are shown or folded together.
  std::vector<std::vector<Chart>> figures{};
  std::vector<WordedTable> tables{};
  std::vector<std::string> remarks{};

  /// What to say of the parameters whose value is not the scenario's.
  std::map<std::string, std::string> values{};
  /// The values that a varied parameter took, where the results have them all: "1 to 8".
  std::map<std::string, std::string> spans{};
  /// Whose values the tables of rules show, if there was more than one scenario.
  std::string whose_rules{};
  /// False if the results' scenario is only the first of a list, and does not stand for the job.
  bool has_one_setting = true;
  /// Whether `figures` has the kind's scenery already. If not it is added, as it stands.
  bool has_scenery = false;
  /// False if no figure is given with a ±.
  bool has_margins = true;

  /// As a group of its own, just after the first.
  void add_figure_early(Chart chart);
  /// "a+b" is two.
  void mark_varied(const std::string& names);
};

/// An estimate for a chart, with its words.
Point point_of(const analysis::Estimate& estimate, bool yes_no);

}  // namespace killdice::service
