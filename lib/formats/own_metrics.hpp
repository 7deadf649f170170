#pragma once

#include <string>
#include <vector>

#include "model/kind.hpp"

namespace killdice::formats {

/// A line of `[metrics]`, not yet read.
struct MetricLine {
  /// What an error about it begins with.
  std::string place;
  std::string name;
  std::string body;
};

/// The metrics of an extended file and then these, which replace any of the same name. Each may
/// read any other, and comes after those that it reads. Throws InputError.
model::Expressions read_own_metrics(const model::Kind& kind, const model::Expressions& inherited,
                                    const std::vector<MetricLine>& lines);

}  // namespace killdice::formats
