#include "vector/batch/library/cases.hpp"

#include <algorithm>

#include "language/limits.hpp"
#include "vector/batch/library/lists.hpp"

namespace killdice::vector::batch {
namespace {

constexpr Types kKeys = kAtoms | kNumbers | Type::tuple | Type::die;
constexpr int kMostListedUnseen = 32;
constexpr int kMostLookedUp = 4096;

/// The numbers that the active lanes have, and each lane's place among them.
std::pair<std::vector<double>, Column> renumbered(Machine& m, const Column& number) {
  if (number.is_uniform()) return {{number.low()}, 0};
  if (!needs_doubles(number) && number.range().size() <= kMostLookedUp) {
    const auto first = static_cast<int>(number.low());
    Few<double> places(static_cast<std::size_t>(number.range().size()));
    std::vector<double> numbers;
    for (const int seen : m.columns.numbers_in(number, m.active())) {
      places[seen - first] = static_cast<double>(numbers.size());
      numbers.push_back(seen);
    }
    return {std::move(numbers), m.columns.look_up(number, first, places)};
  }
  std::unordered_map<double, double> known;
  std::vector<double> numbers;
  std::vector<double> places(m.columns.lanes());
  for (const Lane lane : m.columns.lanes_of(m.active())) {
    const auto [found, is_new] = known.try_emplace(number.in_lane(lane), numbers.size());
    if (is_new) numbers.push_back(found->first);
    places[lane] = found->second;
  }
  constexpr int kScalarLanesToHash = 30;
  m.columns.charge_scalar(m.active().count * kScalarLanesToHash);
  return {std::move(numbers), m.columns.of_numbers(places)};
}

Cases cases_of_number(Machine& m, const Wide& value) {
  const Column& number = value.number();
  if (value.is_integer() && number.range().size() <= kMostListedUnseen) {
    Cases cases = {number, static_cast<int>(number.low())};
    for (int each = cases.first; each <= number.high(); ++each)
      cases.all.push_back(value.with(each));
    return cases;
  }
  auto [numbers, places] = renumbered(m, number);
  Cases cases = {std::move(places)};
  for (const double each : numbers) cases.all.push_back(value.with(each));
  return cases;
}

/// A case of the items so far is split by each further item.
Cases cases_of_tuple(Machine& m, const Wide& tuple, int depth) {
  if (depth == language::kMostNesting) m.fail("this key is nested too deep");
  m.look_inside(depth);
  const Column length = m.tightened(length_of(m, tuple));
  std::vector<std::vector<Wide>> parts(1);
  Column index = 0;
  for (int place = 0; place < length.high(); ++place) {
    const Column has_item = m.columns.less(place, length);
    Cases items;
    m.when(has_item, [&] { items = cases_of(m, item_at(m, tuple, place), depth + 1); });
    const auto ways = static_cast<double>(items.all.size()) + 1;
    const Column way =
        m.columns.select(has_item, m.columns.subtract(items.index, items.first), ways - 1);
    auto [pairs, places] = renumbered(m, m.columns.add(m.columns.multiply(index, ways), way));
    std::vector<std::vector<Wide>> longer;
    for (const double pair : pairs) {
      const auto item = static_cast<std::size_t>(std::fmod(pair, ways));
      longer.push_back(parts[static_cast<std::size_t>(pair / ways)]);
      if (item < items.all.size()) longer.back().push_back(items.all[item]);
    }
    parts = std::move(longer);
    index = std::move(places);
  }
  Cases cases = {index};
  for (const std::vector<Wide>& items : parts)
    cases.all.push_back(make_dense(m, Type::tuple, items, static_cast<double>(items.size())));
  return cases;
}

/// Of a die whose sides the dice chose.
Cases cases_of_sides(Machine& m, const Wide& die) {
  Cases cases = cases_of_number(m, part_of(m, die, 0));
  for (Wide& each : cases.all) {
    const auto sides = static_cast<int>(each.number().low());
    each = Wide::of(Value::of(Type::die, m.heap.make<language::Die>(1, sides)));
  }
  return cases;
}

}  // namespace

Cases cases_of(Machine& m, const Wide& given, int depth) {
  const Wide value = require(m, given, kKeys, "this cannot be a dict's key or a die's face");
  if (value.types() == Type::tuple) return cases_of_tuple(m, value, depth);
  if (!value.is_choice()) {
    if (value.is(Type::die) && value.is_thing()) return cases_of_sides(m, value);
    return value.has_rows() ? cases_of_number(m, value) : Cases{0, 0, {value}};
  }
  const Choice& choice = value.choice();
  Cases cases;
  if (value.types().are_all(kAtoms)) {
    cases = {choice.code, choice.first()};
    for (int code = choice.first(); code <= choice.last(); ++code)
      cases.all.push_back(choice.option(code));
    return cases;
  }
  cases.index = by_option(m, value, [&](const Wide& option) {
                  const Cases own = cases_of(m, option, depth);
                  const auto start = static_cast<double>(cases.all.size());
                  cases.all.insert(cases.all.end(), own.all.begin(), own.all.end());
                  return Wide::whole(m.columns.add(own.index, start - own.first));
                }).number();
  return cases;
}

Wide by_case(Machine& m, const Cases& cases, Callback<Wide(const Wide&)> use) {
  Wide all;
  for (const int index : m.columns.numbers_in(cases.index, m.active())) {
    m.when(m.columns.equal(cases.index, index), [&] {
      const Wide one = use(cases.all[index - cases.first]);
      merge_into(m, m.active().flags, one, all);
    });
  }
  return all;
}

}  // namespace killdice::vector::batch
