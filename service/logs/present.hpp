#pragma once

#include <string>
#include <vector>

#include "service/core/content.hpp"

namespace killdice::service {

/// A cell whose log is shown.
struct LoggedCell {
  /// "A"; empty if it is the only one.
  std::string label;
  std::optional<std::uint64_t> trials;
};

/// These add tables, figures and remarks, if the results have the file. The cells are its first.
void add_tallies(const Results& results, const std::vector<LoggedCell>& cells, const Style& style,
                 Content& content);
void add_timeline(const Results& results, const std::vector<LoggedCell>& cells, const Style& style,
                  Content& content);

}  // namespace killdice::service
