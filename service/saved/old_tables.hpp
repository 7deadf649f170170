#pragma once

#include "service/core/results.hpp"

namespace killdice::service {

/// Makes results that read their tables as they were stored give the tables and the columns of this
/// release. A column that cannot be worked out is there, and empty.
void add_todays_tables(Results& results);

}  // namespace killdice::service
