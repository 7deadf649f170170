// `roll`, `rolls`, `pool`, `chance`, `pick` and `shuffled`, what their throws are held against, and
// the telling of both.
#include <algorithm>

#include "language/advice.hpp"
#include "language/checks/walks.hpp"
#include "language/interpreter/builder.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr int kFewDice = 32;

Thrower& thrower_of(Machine& machine) {
  if (machine.thrower == nullptr) [[unlikely]]
    machine.fault(advice::kDiceInTopLevel);
  return *machine.thrower;
}

Told told(Value value) {
  if (value.is(Type::whole)) return value.whole();
  if (value.is_decimal()) return value.decimal();
  return value.is(Type::word) ? printable(value.word(), kMostNameBytes) : brief(value);
}

[[gnu::cold]] void tell_throw(Machine& machine, Position at, bool is_pool, Value die,
                              std::span<const Value> faces) {
  if (machine.story->is_full()) return;
  DiceThrown thrown{at, is_pool, brief(die)};
  for (const Value face : faces) thrown.faces.push_back(told(face));
  machine.story->add(std::move(thrown), faces.size());
}

/// The place in the story just after the last happening.
std::size_t story_mark(const Machine& machine) {
  return machine.story != nullptr ? machine.story->happenings.size() : 0;
}

/// Adds the need to the throw that was the last happening at `mark`.
[[gnu::cold]] void tell_need(Story& story, std::size_t mark, CompareOp op, Value against,
                             Value compared, int met) {
  auto* thrown = mark > 0 ? std::get_if<DiceThrown>(&story.happenings[mark - 1]) : nullptr;
  if (thrown == nullptr || thrown->need) return;
  thrown->need = Need{op, told(against), std::nullopt, met};
  if (!thrown->is_pool && told(compared) != thrown->faces[0])
    thrown->need->modified = told(compared);
}

struct Roll final : Node {
  Operand die;
  Value evaluate(Machine& machine, Frame frame) const override {
    const Value thrown = die(machine, frame);
    if (!thrown.is(Type::die)) [[unlikely]] {
      if (thrown.is(Type::whole) || thrown.is_decimal()) return thrown;
      machine.blame(at).fault(advice::kRollNeedsDie);
    }
    machine.blame(at).spend(thrown.die().count);
    const Value face = thrown.die().face(thrower_of(machine).roll(thrown.die()));
    if (machine.story != nullptr) tell_throw(machine, at, false, thrown, {&face, 1});
    return face;
  }
};

/// `pool` and `rolls`.
struct Pool final : Node {
  Operand first, second;
  bool die_is_first;
  bool is_sorted;
  /// Dice that are only counted may come in any order.
  bool in_order;

  Value evaluate(Machine& machine, Frame frame) const override {
    Value number = first(machine, frame);
    Value thrown = second(machine, frame);
    if (die_is_first) std::swap(number, thrown);
    if (!thrown.is(Type::die))
      machine.blame(at).fault(is_sorted ? advice::kPoolNeedsDie : advice::kRollsNeedDie);
    const Die& die = thrown.die();
    const int count = std::max(0, whole_for(machine.blame(at), number, "the size of a pool"));
    if (count > kMostPoolDice)
      machine.fault("this pool has {} dice, and the limit is 10,000", count);
    machine.spend(count * std::max(1, die.count));

    int few[kFewDice];
    const std::span<int> places(count <= kFewDice ? few : machine.room_for<int>(count), count);
    Thrower& thrower = thrower_of(machine);
    const bool order_shows = in_order || machine.story != nullptr;
    if (order_shows && !is_sorted) {
      for (int& place : places) place = thrower.roll(die);
    } else {
      thrower.pool(die, places);
      if (order_shows) std::sort(places.begin(), places.end());
    }
    List& faces = new_list(machine, count);
    for (const int place : places) faces.data[faces.size++] = die.face(place);
    if (machine.story != nullptr) tell_throw(machine, at, true, thrown, faces.items());
    return Value::of(Type::list, &faces);
  }
};

/// `pick`, and `shuffled` by the Fisher-Yates method.
struct Draw final : Node {
  Operand items;
  bool takes_all;

  Value evaluate(Machine& machine, Frame frame) const override {
    const Walk walk = items.walk(machine, frame);
    List& list = collect(machine.blame(at), walk);
    if (list.size > kMostFaces) machine.fault(advice::kTooManyToPick);
    if (!takes_all && list.size == 0) machine.fault(advice::kNothingToPick);
    Thrower& thrower = thrower_of(machine);
    if (!takes_all) return list.data[one_of(machine, thrower, list.size)];
    for (int place = 0; place + 1 < list.size; ++place)
      std::swap(list.data[place], list.data[place + one_of(machine, thrower, list.size - place)]);
    return Value::of(Type::list, &list);
  }

  int one_of(Machine& machine, Thrower& thrower, int count) const {
    const Die die{1, count};
    const Value face = die.face(thrower.roll(die));
    if (machine.story != nullptr)
      tell_throw(machine, at, false, Value::of(Type::die, &die), {&face, 1});
    return face.whole() - 1;
  }
};

struct Chance final : TestNode<Chance> {
  Operand percent;
  bool test(Machine& machine, Frame frame) const override {
    const Value given = percent(machine, frame);
    const double number =
        given.is_integer() ? given.whole() : number_for(machine.blame(at), given, "chance");
    Thrower& thrower = thrower_of(machine.blame(at));
    const bool is_certain = number <= 0 || number >= 100;
    const ChanceSample sample = is_certain ? ChanceSample{number > 0} : thrower.chance(number);
    if (machine.story != nullptr) [[unlikely]] {
      machine.story->add(
          ChanceTaken{at, number, is_certain ? std::nullopt : std::optional(sample.thrown),
                      sample.made},
          0);
    }
    return sample.made;
  }
};

/// `at_least`, `at_most` and `count`.
struct Counting final : Node {
  CompareOp op;
  bool is_of_pool;
  Operand items, against;

  Value evaluate(Machine& machine, Frame frame) const override {
    const Value counted = items(machine, frame);
    const std::size_t mark = story_mark(machine);
    const Value need = against(machine, frame);
    const List& list = list_of(machine.blame(at), counted);
    machine.spend(list.size);
    if (op == CompareOp::equal) check_findable(machine, list, need);
    int met = 0;
    for (const Value item : list.items()) met += meets(machine, item, need) ? 1 : 0;
    if (machine.story != nullptr && is_of_pool)
      tell_need(*machine.story, mark, op, need, need, met);
    return Value::of_whole(met);
  }

  static const List& list_of(Machine& machine, Value counted) {
    if (counted.is_sequence()) return counted.list();
    if (counted.is(Type::range) || counted.is_view())
      return collect(machine, walk_of(machine, counted));
    if (counted.is(Type::die)) machine.fault(advice::kDieAsList);
    machine.fault("only a list can be counted, such as a pool, and this is {}", describe(counted));
  }

  bool meets(Machine& machine, Value item, Value need) const {
    if (op == CompareOp::equal) return equal(machine, item, need);
    if (item.is_integer() && need.is_integer()) {
      return op == CompareOp::at_least ? item.whole() >= need.whole()
                                       : item.whole() <= need.whole();
    }
    if (item.is(Type::word) || need.is(Type::word)) machine.fault(advice::kCountingWords);
    const double face = number_for(machine, item, "counting");
    const double limit = number_for(machine, need, "counting");
    return op == CompareOp::at_least ? face >= limit : face <= limit;
  }
};

/// `roll(2d6) + bonus > nerve`.
struct RollAgainst final : TestNode<RollAgainst> {
  CompareOp op;
  bool roll_is_left;
  Operand left, right;

  bool test(Machine& machine, Frame frame) const override {
    const std::size_t before = story_mark(machine);
    const Value a = left(machine, frame);
    const std::size_t mark = story_mark(machine);
    const Value b = right(machine, frame);
    const bool holds = compare(machine.blame(at), op, a, b);
    // A plain number is rolled with no throw.
    if (story_mark(machine) == (roll_is_left ? before : mark)) return holds;
    if (roll_is_left) {
      tell_need(*machine.story, mark, op, b, a, holds ? 1 : 0);
    } else {
      tell_need(*machine.story, story_mark(machine), mirrored(), a, b, holds ? 1 : 0);
    }
    return holds;
  }

  CompareOp mirrored() const {
    switch (op) {
      case CompareOp::less:
        return CompareOp::greater;
      case CompareOp::at_most:
        return CompareOp::at_least;
      case CompareOp::greater:
        return CompareOp::less;
      case CompareOp::at_least:
        return CompareOp::at_most;
      default:
        return op;
    }
  }
};

/// The rolls in a piece of arithmetic. Anything else in it that might throw counts as several.
int count_rolls(const Expr& expr) {
  if (as_call(expr, Builtin::roll) != nullptr) return 1;
  if (const auto* binary = expr.as<Binary>())
    return count_rolls(*binary->left) + count_rolls(*binary->right);
  bool may_throw = false;
  for_each_expr(expr, [&](const Expr& part) {
    const auto* call = part.as<Call>();
    may_throw |=
        call != nullptr && (call->builtin == Builtin::none || call->has(trait::throws_dice));
  });
  return may_throw ? 2 : 0;
}

}  // namespace

const Node& Builder::throwing(const Call& call, Position at, bool in_order) {
  if (call.builtin == Builtin::roll) {
    auto& node = add<Roll>(at);
    node.die = operand(*call.argument(0));
    return node;
  }
  if (call.builtin == Builtin::chance) {
    auto& node = add<Chance>(at);
    node.percent = operand(*call.argument(0));
    return node;
  }
  auto& node = add<Pool>(at);
  node.first = operand(*call.arguments[0].value);
  node.second = operand(*call.arguments[1].value);
  node.die_is_first = call.arguments[0].parameter == 1;
  node.is_sorted = call.builtin == Builtin::pool;
  node.in_order = in_order;
  return node;
}

const Node& Builder::drawing(const Call& call, Position at) {
  auto& node = add<Draw>(at);
  node.items = operand(*call.argument(0));
  node.takes_all = call.builtin == Builtin::shuffled;
  return node;
}

const Node& Builder::counting(const Call& call, Position at) {
  auto& node = add<Counting>(at);
  node.op = call.builtin == Builtin::count      ? CompareOp::equal
            : call.builtin == Builtin::at_least ? CompareOp::at_least
                                                : CompareOp::at_most;
  const Expr& items = *call.argument(0);
  const Call* pool = as_call(items, Builtin::pool);
  if (pool == nullptr) pool = as_call(items, Builtin::rolls);
  node.is_of_pool = pool != nullptr;
  node.items = pool != nullptr ? Operand{&throwing(*pool, items.at, false)} : operand(items);
  node.against = operand(*call.argument(1));
  return node;
}

const Node* Builder::roll_against(const Compare& compare, Position at) {
  if (compare.ops.size() > 1 || compare.ops[0] > CompareOp::at_least) return nullptr;
  const bool roll_is_left = count_rolls(*compare.operands[0]) == 1;
  const bool roll_is_right = count_rolls(*compare.operands[1]) == 1;
  if (!roll_is_left && !roll_is_right) return nullptr;
  auto& node = add<RollAgainst>(at);
  node.op = compare.ops[0];
  node.roll_is_left = !roll_is_right;  // of two rolls, the second has the first to beat
  node.left = operand(*compare.operands[0]);
  node.right = operand(*compare.operands[1]);
  return &node;
}

}  // namespace killdice::language
