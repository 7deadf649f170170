#include "vector/batch/library/throws.hpp"

#include <algorithm>
#include <climits>

#include "language/advice.hpp"
#include "vector/batch/library/cases.hpp"
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ordering.hpp"
#include "vector/tables/memo.hpp"

namespace killdice::vector::batch {
namespace {

using language::Die;

constexpr double kPerCent = 100;
constexpr int kMostInByteDie = 100;
constexpr int kPassesToRoll = 2;
constexpr int kPassesToDraw = 4;
/// With more needs than this, the dice are thrown one by one.
constexpr std::size_t kMostNeeds = 12;

/// The sides of a die whose faces are 1, 2, 3 and so on, all alike.
std::optional<Column> plain_sides(Machine& m, const Wide& die) {
  if (die.is_thing()) return m.read(die.thing(), 0).number();
  const Die& own = die.fixed().die();
  return own.count == 1 && !own.has_digits() ? std::optional<Column>(own.sides) : std::nullopt;
}

bool has_whole_faces(const Wide& die) {
  return die.is_thing() || die.fixed().die().face(0).is_integer();
}

std::shared_ptr<const dice::Distribution> rising_chances(const Die& die) {
  if (die.count == 0)
    return std::make_shared<dice::Distribution>(die.chances.rbegin(), die.chances.rend());
  static Memo<std::array<int, 3>, dice::Distribution> memo;
  return memo.get({die.count, die.sides, die.lowest}, [&] { return chances_of(die); });
}

Column meets(Machine& m, CompareOp op, const Wide& face, const Wide& need) {
  return op == CompareOp::equal ? are_equal(m, face, need) : compare(m, op, face, need);
}

}  // namespace

Thrower::Thrower(Machine& machine, Importer& importer, const dice::Address& address)
    : m_(machine), importer_(importer), draws_(machine.columns.passes().make_draws(address)) {}

Thrower::Tables& Thrower::tables_of(const Die& die) {
  Tables& tables = tables_[&die];
  if (!tables.chances) tables.chances = rising_chances(die);
  return tables;
}

Column Thrower::throw_one(const Wide& die) {
  Columns& columns = m_.columns;
  if (const std::optional<Column> sides = plain_sides(m_, die)) {
    if (sides->is(1)) return 1;
    const bool fits_byte = sides->is_uniform() && sides->high() <= kMostInByteDie;
    const Width width = fits_byte ? Width::byte : Width::word;
    Column faces = columns.fresh(width, {1, sides->high()}, kPassesToRoll);
    if (sides->is_uniform()) {
      draws_->roll(faces.row()->lanes, width, 1, static_cast<int>(sides->low()), columns.length());
    } else {
      draws_->roll_sides(faces.row()->lanes, columns.input(*sides, width).lanes, columns.length());
    }
    return faces;
  }
  const Die& own = die.fixed().die();
  const int lowest = own.count * own.lowest;
  if (own.faces() == 1) return lowest;
  Tables& tables = tables_of(own);
  if (!tables.family) {
    static Memo<dice::Distribution, FamilyTables> memo;
    tables.family = memo.get(*tables.chances, [&] { return FamilyTables({*tables.chances}); });
  }
  const Width width = tables.family->shuffled ? Width::byte : Width::word;
  const Column only = columns.as_row(0, width);
  Column thrown = columns.fresh(width, {0, own.faces() - 1.0}, kPassesToDraw);
  draws_->draw(thrown.row()->lanes, only.row()->lanes, *tables.family, columns.length());
  return columns.add(thrown, lowest);
}

Wide Thrower::face_of(const Wide& die, Column thrown) {
  if (die.is_thing() || die.fixed().die().count > 0) return Wide::whole(std::move(thrown));
  const Die& own = die.fixed().die();
  Tables& tables = tables_of(own);
  if (!tables.faces) {
    std::vector<Wide> faces;
    std::vector<const Wide*> each;
    faces.reserve(own.listed.size());
    for (auto face = own.listed.rbegin(); face != own.listed.rend(); ++face)
      each.push_back(&faces.emplace_back(importer_.face(*face)));
    tables.faces.emplace(m_, each);
  }
  return tables.faces->pick(m_, thrown);
}

Wide Thrower::roll(const Wide& given) {
  if (may_be_number(given)) {
    const Wide either = require(m_, given, {Type::die, Type::whole, Type::decimal},
                                language::advice::kRollNeedsDie);
    return by_type(m_, either,
                   [&](const Wide& typed) { return is_numeric(typed) ? typed : roll(typed); });
  }
  const Wide die = require(m_, given, Type::die, language::advice::kRollNeedsDie);
  if (!die.is_choice()) return face_of(die, throw_one(die));
  const Choice& choice = die.choice();
  const int first = choice.first();
  Few<Wide> faces(choice.last() - first + 1);
  for (const int code : m_.columns.numbers_in(choice.code, m_.active()))
    faces[code - first] = roll(choice.option(code));
  Few<const Wide*> each;
  for (const Wide& face : faces) each.push_back(&face);
  return Picker(m_, each).pick(m_, choice.code, first);
}

Column Thrower::draw_place(const Column& count) {
  const Wide sides = Wide::whole(m_.columns.maximum(count, 1));
  return m_.columns.subtract(throw_one(numbered_die(m_, sides)), 1);
}

Column Thrower::length_to_draw_from(const Wide& list) {
  Column length = m_.tightened(length_of(m_, list));
  if (length.high() > language::kMostFaces) m_.fail(language::advice::kTooManyToPick);
  return length;
}

Wide Thrower::pick(const Wide& list) {
  const Column length = length_to_draw_from(list);
  if (length.low() == 0) m_.fail(language::advice::kNothingToPick);
  return item_at(m_, list, draw_place(length));
}

/// The Fisher-Yates method, on the items' places.
Wide Thrower::shuffled(const Wide& list) {
  const Column length = length_to_draw_from(list);
  const auto count = static_cast<int>(length.high());
  if (count < 2) return list;
  std::vector<Column> drawn;
  // Idle lanes are shuffled too, so that no lane has any item twice.
  m_.with_active(m_.columns.all_lanes(), [&] {
    std::vector<Wide> places;
    places.reserve(count);
    for (int place = 0; place < count; ++place) places.push_back(Wide::whole(place));
    const Wide left = make_dense(m_, Type::list, places, count);
    for (int place = 0; place < count; ++place) {
      m_.beat_if_due();
      const Column further = draw_place(m_.columns.subtract(length, place));
      const Cells other = item_cells(m_, left, m_.columns.add(further, place));
      drawn.push_back(load(m_, other).number());
      store(m_, other, item_at(m_, left, place));
    }
  });
  Items items;
  for (Wide& item : in_order(m_, list, length)) items.slots.push_back({1, std::move(item)});
  return rearranged(m_, items, drawn, length);
}

Column Thrower::chance(const Wide& given) {
  Columns& columns = m_.columns;
  const Column percent = numeric(m_, given).number();
  if (percent.high() <= 0) return 0;
  if (percent.low() >= kPerCent) return 1;
  if (percent.is_uniform()) {
    Column made = columns.fresh(Width::bit, {0, 1}, CHAR_BIT * kPassesToRoll);
    draws_->attempt(made.row()->as<Bits>(), Attempt(percent.low() / kPerCent), columns.length());
    return made;
  }
  if (!needs_doubles(percent)) {
    static constexpr Die kPercentile = {1, static_cast<int>(kPerCent)};
    return columns.at_most(throw_one(Wide::of(Value::of(Type::die, &kPercentile))), percent);
  }
  Column made = columns.fresh(Width::bit, {0, 1});
  columns.charge_scalar(2 * columns.length());
  draws_->attempt_of(made.row()->as<Bits>(), percent.row()->as<double>(), columns.length());
  return made;
}

Wide Thrower::pool(const Handful& dice, bool is_sorted) {
  return by_option(m_, dice.die, [&](const Wide& die) {
    const Column count = dice.die.is_choice() ? m_.tightened(dice.count) : dice.count;
    std::vector<Column> thrown;
    for (int place = 0; place < count.high(); ++place) {
      Column one = throw_one(die);
      if (is_sorted) one = m_.columns.select(m_.columns.less(place, count), one, one.low());
      thrown.push_back(std::move(one));
    }
    if (is_sorted) sort_descending(m_, thrown);
    std::vector<Wide> faces;
    faces.reserve(thrown.size());
    for (Column& one : thrown) faces.push_back(face_of(die, std::move(one)));
    return make_dense(m_, Type::list, faces, count);
  });
}

Column Thrower::successes(const Column& tries, double chance) {
  Columns& columns = m_.columns;
  if (chance <= 0 || tries.is(0)) return 0;
  if (chance >= 1) return tries;
  if (tries.is(1)) {
    Column made = columns.fresh(Width::bit, {0, 1}, CHAR_BIT * kPassesToRoll);
    draws_->attempt(made.row()->as<Bits>(), Attempt(chance), columns.length());
    return made;
  }
  std::shared_ptr<const BinomialTables>& tables = binomials_[chance];
  if (!tables) tables = BinomialTables::of(chance);
  const auto most = static_cast<int>(tries.high());
  const Width width = width_for(tries.range());
  const Column row = columns.as_row(tries, width);
  Column hits =
      columns.fresh(width, {0, 1.0 * most}, kPassesToDraw + std::min(most, kUnit / 4) / 4);
  draws_->score(hits.row()->lanes, row.row()->lanes, width, *tables, most, columns.length());
  return hits;
}

Column Thrower::count_of_one(const Wide& die, const Column& tries, CompareOp op, const Wide& need) {
  Columns& columns = m_.columns;
  const std::optional<Column> sides = plain_sides(m_, die);
  const auto one_by_one = [&] {
    Column met = 0;
    for (int place = 0; place < tries.high(); ++place) {
      const Column is_met = meets(m_, op, face_of(die, throw_one(die)), need);
      met = columns.add(met, columns.both(is_met, columns.less(place, tries)));
    }
    return met;
  };
  if ((sides && !sides->is_uniform()) || (need.has_rows() && tries.high() <= 1))
    return one_by_one();
  const Wide own_need = need.is_number() ? need.with(m_.tightened(need.number())) : need;
  const Cases needs = cases_of(m_, own_need);
  const Few<int> seen = columns.numbers_in(needs.index, m_.active());
  if (seen.size() > kMostNeeds || (seen.size() > 1 && tries.high() <= 2 * std::ssize(seen)))
    return one_by_one();
  const Die plain = {1, sides ? static_cast<int>(sides->low()) : 1};
  const Die& own = sides ? plain : die.fixed().die();
  Few<Column> hits(needs.all.size());
  for (const int index : seen) {
    const Wide& wanted = needs.all[index - needs.first];
    double chance = 0;
    if (sides && wanted.is_number()) {
      const double face = wanted.number().low();
      const double below = std::clamp(std::ceil(face) - 1, 0.0, sides->low());
      const double up_to = std::clamp(std::floor(face), 0.0, sides->low());
      chance = (op == CompareOp::at_least  ? sides->low() - below
                : op == CompareOp::at_most ? up_to
                                           : up_to - below) /
               sides->low();
    } else if (!sides) {
      const dice::Distribution& chances = *tables_of(own).chances;
      bool all_meet = true;
      for (int place = 0; place < own.faces(); ++place) {
        const Wide face = importer_.face(own.face(own.faces() - 1 - place));
        const bool is_met = meets(m_, op, face, wanted).is(1);
        chance += is_met ? chances[place] : 0;
        all_meet &= is_met;
      }
      if (all_meet) chance = 1;
    }
    hits[index - needs.first] = successes(tries, chance);
  }
  if (seen.size() == 1) return hits[seen[0] - needs.first];
  Few<const Column*> sources;
  for (const Column& each : hits) sources.push_back(&each);
  return columns.gather(needs.index, needs.first, sources);
}

Wide Thrower::count(const Handful& dice, CompareOp op, const Wide& need) {
  const bool is_plain = op == CompareOp::equal
                            ? need.types().are_all(kNumbers | Type::word)
                            : is_numeric(need) && tabulate(m_, dice.die, has_whole_faces).is(1);
  if (!is_plain) return {};
  return by_option(m_, dice.die, [&](const Wide& die) {
    return Wide::whole(count_of_one(die, dice.count, op, need));
  });
}

Wide Thrower::total(const Handful& dice) {
  if (!tabulate(m_, dice.die, has_whole_faces).is(1)) return {};
  Wide sum = Wide::whole(0);
  for (int place = 0; place < dice.count.high(); ++place) {
    const Column face = whole_of(m_, roll(dice.die));
    sum = calculate(m_, BinaryOp::add, sum,
                    Wide::whole(m_.columns.select(m_.columns.less(place, dice.count), face, 0)));
  }
  return sum;
}

}  // namespace killdice::vector::batch
