#include "vector/batch/library/ranges.hpp"

#include "vector/batch/library/numbers.hpp"

namespace killdice::vector::batch {
namespace {

Progression numbers_of(Machine& m, const Wide& range) {
  Column start = part_of(m, range, 0).number();
  Column stop = part_of(m, range, 1).number();
  return {std::move(start), std::move(stop), part_of(m, range, 2).number()};
}

/// Of doubles too, since a range's span may not fit 32 bits.
Column rounded_quotient(Machine& m, const Column& a, const Column& b) {
  if (!needs_doubles(a)) return m.columns.floor_divide(a, b);
  return m.columns.apply(Function::floor, m.columns.divide(a, b));
}

}  // namespace

Column length_of(Machine& m, const Progression& numbers) {
  Columns& columns = m.columns;
  if (numbers.step.is(1)) return columns.maximum(columns.subtract(numbers.stop, numbers.start), 0);
  // Division that rounds up, whichever way the step goes.
  const Column back = columns.subtract(numbers.start, numbers.stop);
  return columns.maximum(columns.subtract(0, rounded_quotient(m, back, numbers.step)), 0);
}

Column number_at(Machine& m, const Progression& numbers, const Column& place) {
  const Column number = m.columns.add(numbers.start, m.columns.multiply(place, numbers.step));
  return choice_of(m, kWholeCode, nullptr, number).number();
}

Wide make_range(Machine& m, Progression numbers) {
  const Column is_still = m.columns.equal(numbers.step, 0);
  m.fault_if(is_still, "a range cannot have a step of 0");
  Wide range = m.make(Type::range, 3);
  std::vector<Cell>& cells = range.thing().cells;
  cells[0].value = Wide::whole(std::move(numbers.start));
  cells[1].value = Wide::whole(std::move(numbers.stop));
  cells[2].value = Wide::whole(m.columns.select(is_still, 1, numbers.step));
  return range;
}

Column length_of_range(Machine& m, const Wide& range) { return length_of(m, numbers_of(m, range)); }

Wide item_of_range(Machine& m, const Wide& range, const Column& place) {
  Column start = part_of(m, range, 0).number();
  return Wide::whole(number_at(m, {std::move(start), 0, part_of(m, range, 2).number()}, place));
}

Column is_in_range(Machine& m, const Wide& range, const Column& number) {
  Columns& columns = m.columns;
  const Progression numbers = numbers_of(m, range);
  // One that is too large to subtract from is in no range, and nor is the largest that can be.
  const Column near = columns.clamp(number, {-ir::kBeyondWhole, ir::kBeyondWhole});
  const Column place = rounded_quotient(m, columns.subtract(near, numbers.start), numbers.step);
  const Column is_reached = columns.at_most(0, place);
  const Column is_within = columns.both(is_reached, columns.less(place, length_of(m, numbers)));
  return columns.both(is_within, columns.equal(number_at(m, numbers, place), number));
}

Column same_ranges(Machine& m, const Wide& a, const Wide& b) {
  Columns& columns = m.columns;
  const Progression x = numbers_of(m, a);
  const Progression y = numbers_of(m, b);
  const Column length = length_of(m, x);
  Column alike = columns.equal(length, length_of(m, y));
  alike = columns.unless(alike,
                         columns.both(columns.less(0, length), columns.differ(x.start, y.start)));
  return columns.unless(alike,
                        columns.both(columns.less(1, length), columns.differ(x.step, y.step)));
}

Wide slice_of_range(Machine& m, const Wide& range, const Progression& places) {
  const Progression numbers = numbers_of(m, range);
  const auto scaled = [&](const Column& origin, const Column& place) {
    return checked_whole(m, m.columns.add(origin, m.columns.multiply(place, numbers.step)))
        .number();
  };
  return make_range(m, {scaled(numbers.start, places.start), scaled(numbers.start, places.stop),
                        scaled(0, places.step)});
}

}  // namespace killdice::vector::batch
