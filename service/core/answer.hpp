#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "formats/records.hpp"

namespace killdice::service {

/// A result table, by the name of its file: "balance.csv".
struct NamedTable {
  std::string name;
  formats::Table table;
};

/// What a figure needs to know of a question and its answer, besides the tables.
using Detail = std::variant<std::string, double, std::vector<std::string>>;
using Details = std::vector<std::pair<std::string, Detail>>;

inline constexpr const char* kPlayersDetail = "players";

/// What every front end gets for a request. `document_of` words it for people.
struct Answer {
  /// The answer in plain words, with names and not labels.
  std::string sentence{};
  /// The figures in full, the main table first. A sweep hands over its cells as they come instead.
  std::vector<NamedTable> tables{};
  /// On the results. Notes on the request go to the front end before any trial is played.
  std::vector<std::string> notes{};
  Details details{};
  /// False if a check did not pass, or a search found nothing.
  bool met = true;
  /// The cap on trials came before the precision that was asked for.
  bool short_of_precision = false;
  /// The name and the text of each result file that is no table.
  std::vector<std::pair<std::string, std::string>> other_files{};

  /// How the sides played, and for what; empty if the rules have no choices. It is a detail.
  std::string players() const {
    for (const auto& [name, detail] : details) {
      if (name == kPlayersDetail) return std::get<std::string>(detail);
    }
    return {};
  }
};

}  // namespace killdice::service
