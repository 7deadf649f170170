#pragma once

#include "analysis/tactics/tactics.hpp"
#include "formats/records.hpp"

namespace killdice::service {

formats::Table decisions_table(const analysis::Tactics& found);
formats::Table plays_table(const analysis::Tactics& found);
formats::Table situations_table(const analysis::Tactics& found);

/// The option that is taken the most, or null if the decision never comes up.
const analysis::Census::Look* commonest_in(const analysis::Census& census);

}  // namespace killdice::service
