#pragma once

// The whole of killdice's C++ interface. Code that compiles against these headers compiles, and
// means the same, in every later release. Structs may gain members at their ends.
#include <killdice/analyses.hpp>
#include <killdice/answer.hpp>
#include <killdice/declarations.hpp>
#include <killdice/error.hpp>
#include <killdice/job.hpp>
#include <killdice/scenario.hpp>
#include <killdice/tactics.hpp>
#include <killdice/tally.hpp>

#include <killdice/points.hpp>
