#pragma once

#include <string>
#include <vector>

#include "service/core/command.hpp"

// The usual declarations of the fields that several commands take.
namespace killdice::service {

namespace option {
Option set();
Option vary();
Option only();
Option metric();
Option trials();
Option precision();
Option play();
Option practice();
Option engine();
Option simd();
Option seed();
Option threads();
Option sort();
Option top();
}  // namespace option

Operand scenario_operand(std::string name = "SCENARIO", Field changes = Field::set);

/// `own`, followed by what every inquiry takes: given, play, practice, seed, engine, threads
/// and simd.
std::vector<Option> with_job_options(std::vector<Option> own);

}  // namespace killdice::service
