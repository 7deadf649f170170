#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include "service/core/results.hpp"

namespace killdice::service {

/// Opens one of a job's tables by the name of its file: "cells.csv".
using OpenTable = std::function<std::unique_ptr<std::istream>(const std::string& file)>;

/// The results of a whole, finished job of any release, as this release would have given them.
/// They must outlive the rows of their tables. Throws DamagedResults.
Results read_results(std::string_view manifest, OpenTable open);

/// As much of them as the manifest tells, which may be that of a piece.
Results results_without_tables(std::string_view manifest);

}  // namespace killdice::service
