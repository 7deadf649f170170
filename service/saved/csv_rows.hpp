#pragma once

#include <istream>
#include <memory>
#include <string>

#include "service/core/rows.hpp"

namespace killdice::service {

/// The rows of one of killdice's own CSV files, with the columns that it has.
std::unique_ptr<Rows> csv_rows(std::string file, std::unique_ptr<std::istream> stream);

}  // namespace killdice::service
