#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

// A report's brief: every sentence, table and figure label of its page, worded and rounded as the
// commands' own answers are. Whoever draws the page adds only the marks.
namespace killdice::service {

/// The manifest or a table is not as killdice writes it. The text is the cause.
class DamagedResults : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Opens one of a job's tables by the name of its file: "cells.csv".
using OpenTable = std::function<std::unique_ptr<std::istream>(const std::string& file)>;

/// The brief of a whole, finished job of any release, as JSON. Throws DamagedResults.
std::string report_brief(std::string_view manifest, const OpenTable& open);

}  // namespace killdice::service
