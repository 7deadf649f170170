#pragma once

#include <span>

#include "language/rulebook.hpp"
#include "model/choices.hpp"

// The sides of a file with choices, and what they play for. These throw Mistake.
namespace killdice::language {

/// The word of each side, or unset, from what a run of the top level has left.
std::array<Value, model::kSides> read_sides(const Program& program, std::span<const Value> globals);

/// The program's choices, with the sides that each may ask.
model::Choices declare_choices(const Program& program, std::span<const Value> globals);

/// The rulebook must have its metrics.
model::Aim read_aim(const Rulebook& rulebook, std::span<const Value> globals);

}  // namespace killdice::language
