#pragma once

#include <memory>

#include "rules/kind.hpp"
#include "rules/sampler.hpp"

/// The rules played die by die, as at the table.
namespace killdice::reference {

std::unique_ptr<rules::Sampler> prepare(const rules::Scenario& scenario, const rules::Tests& tests);

}  // namespace killdice::reference
