#pragma once

#include "vector/batch/machine/choices.hpp"

// What `range` makes. Its cells are its start, its stop and its step.
namespace killdice::vector::batch {

/// No lane's step is 0.
struct Progression {
  Column start;
  Column stop;
  Column step;
};

/// It may pass the limit on whole numbers.
Column length_of(Machine& m, const Progression& numbers);
Column number_at(Machine& m, const Progression& numbers, const Column& place);

/// Faults for a step of 0.
Wide make_range(Machine& m, Progression numbers);
Column length_of_range(Machine& m, const Wide& range);
Wide item_of_range(Machine& m, const Wide& range, const Column& place);
Column is_in_range(Machine& m, const Wide& range, const Column& number);
Column same_ranges(Machine& m, const Wide& a, const Wide& b);
Wide slice_of_range(Machine& m, const Wide& range, const Progression& places);

}  // namespace killdice::vector::batch
