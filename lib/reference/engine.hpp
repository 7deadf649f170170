#pragma once

#include <memory>

#include "model/kind.hpp"
#include "model/sampler.hpp"

/// The rules played die by die, as at the table.
namespace killdice::reference {

std::unique_ptr<model::Sampler> prepare(const model::Scenario& scenario,
                                        const model::Expressions& expressions);

}  // namespace killdice::reference
