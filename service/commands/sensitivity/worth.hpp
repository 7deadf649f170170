#pragma once

#include <string>

#include "service/commands/sensitivity/study.hpp"

namespace killdice::service {

/// Worth means little between rules, so for the plausible readings it is folded away unless a unit
/// was asked for.
bool shows_worth(const Study& study);

/// What each step is worth.
WordedTable steps_table(const Study& study);

/// Why a worth is missing or not to be trusted; empty if all is well. `unit_field` is what the user
/// would choose another unit with.
std::string worth_warning(const Study& study, const std::string& unit_field);

}  // namespace killdice::service
