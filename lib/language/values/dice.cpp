#include "language/values/dice.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dice/distributions.hpp"
#include "language/advice.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/comparing.hpp"
#include "language/values/derived_dice.hpp"
#include "language/values/dicts.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

using Faces = std::vector<std::pair<Value, double>>;

/// What one face of a bell costs to work out, and one of any other die.
constexpr int kStepsForBellFace = 16;
constexpr int kStepsForFace = 4;
constexpr int kProductsInStep = 16;

Value listed_die(Heap& heap, Faces faces, const Recipe* recipe = nullptr) {
  std::erase_if(faces, [](const auto& face) { return face.second <= 0; });
  if (faces.empty()) heap.fault("a die needs at least one face that can come up");
  if (faces.size() > kMostFaces)
    heap.fault("this die has more than 10,000 faces, which is the limit");
  heap.spend(kStepsForFace * static_cast<std::int64_t>(faces.size()));
  if (faces[0].first.is_integer()) {
    std::sort(faces.begin(), faces.end(),
              [](const auto& a, const auto& b) { return a.first.whole() > b.first.whole(); });
  }
  double total = 0;
  for (const auto& face : faces) total += face.second;
  if (!std::isfinite(total)) heap.fault("these weights are too large to add up");

  const std::size_t count = faces.size();
  auto* listed = heap.room_for<Value>(count);
  auto* chances = heap.room_for<double>(count);
  auto* running = heap.room_for<double>(count);
  double so_far = 0;
  for (std::size_t i = 0; i < count; ++i) {
    listed[i] = faces[i].first;
    chances[i] = faces[i].second / total;
    so_far += faces[i].second;
    running[i] = so_far / total;
  }
  return Value::of(
      Type::die,
      heap.make<Die>(Die{0, 0, 1, {listed, count}, {chances, count}, {running, count}, recipe}));
}

void check_face(Heap& heap, Value face, Value first) {
  const bool is_face = face.is_integer() || face.is(Type::word) || face.is(Type::tuple);
  if (is_face && (face.type() == first.type() || (face.is_integer() && first.is_integer()))) return;
  heap.fault("a die's faces are all whole numbers, all words or all tuples, and this one has {}{}",
             describe(face), is_face ? " beside " + describe(first) : "");
}

/// Of one of the dice in a total.
dice::Distribution chances_of_one(const Die& die) {
  if (!die.has_digits()) return dice::Distribution(die.sides, 1.0 / die.sides);
  dice::Distribution chances{1};
  for (int worth = 1; worth < die.lowest; worth *= 10) {
    dice::Distribution digit((kDigitSides - 1) * worth + 1);
    for (int place = 0; place < std::ssize(digit); place += worth) digit[place] = 1.0 / kDigitSides;
    chances = dice::convolve(chances, digit);
  }
  return chances;
}

/// Of a die of whole numbers, or of one whole number.
WholeFaces whole_faces(Heap& heap, Value value, const char* otherwise) {
  if (value.is_integer()) return {{value.whole(), 1}};
  if (!value.is(Type::die) || !value.die().face(0).is_integer()) heap.fault(otherwise);
  const Die& die = value.die();
  heap.spend(std::int64_t{die.faces()} * std::max(1, die.count * die.sides / kProductsInStep));
  const std::vector<double> chances = chances_of(die);
  WholeFaces faces;
  for (int place = die.faces(); place-- > 0;) {
    if (chances[place] > 0) faces.emplace_back(die.face(place).whole(), chances[place]);
  }
  return faces;
}

Value die_by_recipe(Heap& heap, const std::optional<WholeFaces>& made, const Recipe& recipe) {
  if (!made) heap.fault(advice::kDieTooLarge);
  Faces faces;
  faces.reserve(made->size());
  for (const auto& [face, chance] : *made) faces.emplace_back(Value::of_whole(face), chance);
  return listed_die(heap, std::move(faces), heap.make<Recipe>(recipe));
}

/// As `written_die`, but a whole number alone will do.
Value written_term(Heap& heap, const Expr& expr) {
  const auto* literal = expr.as<Literal>();
  const int* whole = literal != nullptr ? std::get_if<int>(&literal->value) : nullptr;
  return whole != nullptr ? Value::of_whole(*whole) : written_die(heap, expr);
}

}  // namespace

Die spelt_die(int count, int sides) {
  return {count, sides, is_tens_and_units(sides) ? sides / kDigitSides : 1};
}

Value numbered_die(Heap& heap, Value sides) {
  const int count = whole_for(heap, sides, "d(...)");
  if (count < 1)
    heap.fault("a die needs at least one side, and this has {}; test for that first", count);
  if (count > kMostFaces) heap.fault("this die has {} faces, and the limit is 10,000", count);
  return Value::of(Type::die, heap.make<Die>(1, count));
}

Value die_of_faces(Heap& heap, const List& faces) {
  Dict& times = new_dict(heap);
  for (const Value face : faces.items()) {
    const Value* before = find_entry(heap, times, face);
    set_entry(heap, times, face, Value::of_whole(before != nullptr ? before->whole() + 1 : 1));
  }
  return die_of_weights(heap, times);
}

Value die_of_weights(Heap& heap, const Dict& weights) {
  heap.spend(weights.keys.size);
  Faces faces;
  for (int i = 0; i < weights.keys.size; ++i) {
    const Value face = weights.keys.data[i];
    check_face(heap, face, weights.keys.data[0]);
    const double weight = number_for(heap, weights.values.data[i], "a face's weight");
    if (weight < 0)
      heap.fault("the face {} has a weight of {}; weights are 0 or more", brief(face), weight);
    faces.emplace_back(face, weight);
  }
  return listed_die(heap, std::move(faces));
}

Value bell_die(Heap& heap, Value spread, Value limit) {
  const double deviation = number_for(heap, spread, "a bell's spread");
  const int largest = whole_for(heap, limit, "a bell's limit");
  if (deviation < 0 || largest < 0)
    heap.fault("a bell's spread and limit are 0 or more, and these are {} and {}", deviation,
               largest);
  if (largest >= kMostFaces / 2)
    heap.fault("this bell has more than 10,000 faces; keep its limit under {}", kMostFaces / 2);
  heap.spend(kStepsForBellFace * largest);
  const dice::Distribution sizes = dice::rounded_normal_size(deviation, largest);
  Faces faces;
  for (int face = largest; face >= -largest; --face) {
    faces.emplace_back(Value::of_whole(face), face == 0 ? sizes[0] : sizes[std::abs(face)] / 2);
  }
  return listed_die(heap, std::move(faces));
}

Value sum_of_dice(Heap& heap, BinaryOp op, Value left, Value right) {
  const WholeFaces first = whole_faces(heap, left, advice::kAddedToDie);
  const WholeFaces second = whole_faces(heap, right, advice::kAddedToDie);
  heap.spend(std::ssize(first) * std::ssize(second) / kProductsInStep);
  const bool subtracts = op == BinaryOp::subtract;
  return die_by_recipe(heap, added_faces(first, second, subtracts),
                       {subtracts ? Recipe::How::subtract : Recipe::How::add, left, right});
}

Value rerolled_die(Heap& heap, Value die, Value faces) {
  if (!die.is(Type::die) || !faces.is_sequence()) heap.fault(advice::kRerollNeedsDie);
  const Die& own = die.die();
  std::vector<bool> again(own.faces());
  for (int place = 0; place < own.faces(); ++place)
    again[place] = contains(heap, faces, own.face(place));
  const std::vector<double> chances = rerolled_chances(chances_of(own), again);
  Faces listed;
  for (int place = 0; place < own.faces(); ++place)
    listed.emplace_back(own.face(place), chances[place]);
  return listed_die(heap, std::move(listed), heap.make<Recipe>(Recipe::How::reroll, die, faces));
}

Value exploding_die(Heap& heap, Value die, Value times) {
  const WholeFaces faces = whole_faces(heap, die, advice::kExplodeNeedsDie);
  if (faces.size() < 2) heap.fault(advice::kExplodeNeedsDie);
  const int most = times.is(Type::none) ? kUsualExplosions : whole_for(heap, times, "times");
  if (most < 0 || most > kMostExplosions) heap.fault(advice::kExplodeTimes);
  return die_by_recipe(heap, exploded_faces(faces, most), {Recipe::How::explode, die, times});
}

Value written_die(Heap& heap, const Expr& expr) {
  if (const auto* dice = expr.as<DiceLiteral>())
    return Value::of(Type::die, heap.make<Die>(spelt_die(dice->count, dice->sides)));
  const auto* sum = expr.as<Binary>();
  if (sum == nullptr || sum->op > BinaryOp::subtract) return Value::unset();
  const Value right = written_term(heap, *sum->right);
  const Value left = right.is_unset() ? right : written_term(heap, *sum->left);
  if (left.is_unset() || (left.is_integer() && right.is_integer())) return Value::unset();
  heap.at = &expr.at;
  return sum_of_dice(heap, sum->op, left, right);
}

std::vector<double> chances_of(const Die& die) {
  if (die.count == 0) return {die.chances.begin(), die.chances.end()};
  const dice::Distribution one = chances_of_one(die);
  dice::Distribution total{1};
  for (int thrown = 0; thrown < die.count; ++thrown) total = dice::convolve(total, one);
  return total;  // it is the same from either end
}

}  // namespace killdice::language
