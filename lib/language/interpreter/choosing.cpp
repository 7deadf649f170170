// `choose`.
#include "language/interpreter/choosing.hpp"

#include <algorithm>
#include <numeric>

#include "language/advice.hpp"
#include "language/interpreter/builder.hpp"
#include "language/interpreter/observer.hpp"
#include "language/rulebook.hpp"
#include "language/syntax/characters.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

using model::Key;

/// `otherwise` is the fault for a value that a player cannot see.
Key key_of_value(Heap& heap, Value value, const char* otherwise, int depth = 0) {
  if (value.is_integer()) return model::key_of(value.whole());
  if (value.is(Type::word)) return model::key_of(value.word());
  if (value.is(Type::none)) return model::kNoneKey;
  if (value.is_decimal()) heap.fault(advice::kDecimalSeen);
  if (!value.is_sequence() || depth == kMostNesting) heap.fault(otherwise);
  heap.spend(value.list().size);
  Key key = model::kEmptyListKey;
  for (const Value item : value.list().items())
    key = model::with_item(key, key_of_value(heap, item, otherwise, depth + 1));
  return key;
}

/// A die with a face for each option, which is not thrown if one is certain.
int draw_option(Machine& machine, std::span<const double> chances) {
  const auto certain = std::find(chances.begin(), chances.end(), 1.0);
  if (certain != chances.end()) return static_cast<int>(certain - chances.begin());
  std::vector<Value> faces;
  std::vector<double> own;
  for (int option = 0; option < std::ssize(chances); ++option) {
    if (chances[option] == 0) continue;
    faces.push_back(Value::of_whole(option));
    own.push_back(chances[option]);
  }
  std::vector<double> running(own.size());
  std::partial_sum(own.begin(), own.end(), running.begin());
  return faces[machine.thrower->roll({0, 0, 1, faces, own, running})].whole();
}

[[gnu::cold]] void tell_choice(Machine& machine, Position at, const model::ChoiceSite& site,
                               Value side) {
  const Choosing& made = *machine.choosing;
  ChoiceMade told{at, side.word(), site.name};
  for (std::size_t i = 0; i < made.seen.size(); ++i)
    told.seen.emplace_back(site.looks_at[i], sight_text(made.seen[i]));
  for (std::size_t i = 0; i < made.looks.size(); ++i)
    told.options.emplace_back(sight_text(made.looks[i]), made.chances[i]);
  told.usual = made.offer.usual;
  told.taken = made.taken;
  constexpr std::size_t kSizeOfOption = 20;
  machine.story->add(std::move(told), kSizeOfOption * (made.seen.size() + made.looks.size()));
}

struct ChooseCall final : Node {
  struct Given {
    int parameter;
    Operand value;
  };
  int site = 0;
  std::vector<Given> arguments;
  /// Of the keywords that are looked at.
  std::vector<Key> names;
  KeyFunction by;

  Value evaluate(Machine& machine, Frame frame) const override {
    if (machine.choosing == nullptr) machine.blame(at).fault(advice::kChoiceInTopLevel);
    std::array<Value, of_choose::blind + 1> given;
    given.fill(Value::unset());
    List& seen = new_list(machine.blame(at), static_cast<int>(names.size()));
    for (const Given& argument : arguments) {
      const Value value = argument.value(machine, frame);
      if (argument.parameter == kFurther) {
        push(machine, seen, value);
      } else {
        given[argument.parameter] = value;
      }
    }
    const int side = machine.setup->side_of(given[of_choose::side]);
    if (side < 0) machine.blame(at).fault(advice::kUnknownSide);
    const std::span<const Value> options = options_in(machine.blame(at), given[of_choose::options]);

    Choosing& choosing = *machine.choosing;
    choosing.options = options;
    choosing.looks = by.body ? looks_of(machine, frame, options) : options;
    choosing.seen = seen.items();
    make_offer(machine.blame(at), model::decision_of(site, side), given[of_choose::usual]);
    choosing.chances = choosing.chooser.weigh(choosing.offer);
    choosing.taken = draw_option(machine, choosing.chances);
    choosing.chooser.note(choosing.taken, choosing.trial);
    if (machine.observer != nullptr) machine.observer->chose(machine, choosing);
    if (machine.story != nullptr)
      tell_choice(machine, at, machine.script.program.choices[site].site, given[of_choose::side]);
    return options[choosing.taken];
  }

  static std::span<const Value> options_in(Machine& machine, Value given) {
    if (!given.is_sequence() && !given.is(Type::range) && !given.is(Type::dict) && !given.is_view())
      machine.fault(advice::kOptionsAreAList);
    const std::int64_t count = length_of(machine, given);
    if (count == 0) machine.fault(advice::kNoOptions);
    if (count > strategy::kMostOptions) machine.fault(advice::kTooManyOptions);
    machine.spend(count);
    return (given.is_sequence() ? given.list() : collect(machine, walk_of(machine, given))).items();
  }

  std::span<const Value> looks_of(Machine& machine, Frame frame,
                                  std::span<const Value> options) const {
    List& looks = new_list(machine, static_cast<int>(options.size()));
    for (const Value option : options) {
      machine.spend(by.cost, at);
      frame[by.slot] = option;
      const Value look = by.body(machine, frame);
      push(machine, looks, look);
    }
    return looks.items();
  }

  void make_offer(Machine& machine, int decision, Value usual) const {
    Choosing& choosing = *machine.choosing;
    strategy::Offer& offer = choosing.offer;
    offer.begin(decision);
    for (std::size_t i = 0; i < names.size(); ++i)
      offer.seen.push_back(
          {names[i], key_of_value(machine, choosing.seen[i], advice::kCannotBeSeen)});
    const char* otherwise = by.body ? advice::kCannotBeSeen : advice::kOptionNeedsBy;
    for (const Value look : choosing.looks) {
      if (by.body && look.is(Type::record)) {
        const Shape& shape = *look.record().shape;
        for (std::size_t i = 0; i < shape.keys.size(); ++i)
          offer.add_fact(shape.keys[i], key_of_value(machine, look.record().data()[i], otherwise));
      } else {
        offer.add_fact(strategy::kItself, key_of_value(machine, look, otherwise));
      }
      offer.end_option();
    }
    const auto is_usual = [&](Value option) {
      return usual.is_unset() || equal(machine, option, usual);
    };
    const auto found = std::find_if(choosing.options.begin(), choosing.options.end(), is_usual);
    if (found == choosing.options.end()) machine.fault(advice::kUsualIsNoOption);
    offer.usual = static_cast<int>(found - choosing.options.begin());
  }
};

}  // namespace

std::string sight_text(Value value) {
  if (value.is(Type::flag)) return value.whole() != 0 ? "yes" : "no";
  if (value.is(Type::none)) return "none";
  if (!value.is_sequence() && !value.is(Type::record))
    return printable(plain_text(value), kMostNameBytes);
  const bool is_list = value.is_sequence();
  const std::span<const Value> parts = is_list ? value.list().items() : value.record().fields();
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    text += fmt::format("{}{}{}", i == 0 ? "" : ", ",
                        is_list ? "" : value.record().shape->names[i] + " ", sight_text(parts[i]));
  }
  return is_list ? "[" + text + "]" : text;
}

const Node& Builder::choice(const Call& call, Position at) {
  auto& node = add<ChooseCall>(at);
  node.site = call.function;
  for (const Argument& argument : call.arguments) {
    const Operand value = operand(*argument.value);
    if (const auto* lambda = argument.value->as<Lambda>()) {
      node.by = {lambda->parameter->as<Name>()->slot, value, cost_of(*lambda->body)};
      continue;
    }
    node.arguments.push_back({argument.parameter, value});
    if (argument.parameter == kFurther) node.names.push_back(model::key_of(argument.keyword));
  }
  return node;
}

}  // namespace killdice::language
