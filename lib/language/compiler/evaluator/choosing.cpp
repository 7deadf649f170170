// `choose`. The usual option and a random one need no strategy, and are compiled as any rule is.
#include <algorithm>
#include <map>

#include "language/advice.hpp"
#include "language/compiler/evaluator/changes.hpp"
#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/pools.hpp"
#include "strategy/offer.hpp"

namespace killdice::language::compiler {
namespace {

using model::Key;

Id key_node(Machine& m, Key key) { return m.constant(model::number_of(key)); }

/// The node of the value's model::Key. `otherwise` is the fault for what a player cannot see.
Id key_of_value(Machine& m, AbstractValue value, const char* otherwise, int depth = 0) {
  Graph& graph = m.graph;
  const auto of_list = [&](AbstractValue list) {
    if (depth == kMostNesting) m.fail(otherwise);
    Id key = key_node(m, model::kEmptyListKey);
    for (const Slot& slot : view(m, list).slots) {
      m.spend();
      Id item = Graph::kFalse;
      m.when(slot.present, [&] { item = key_of_value(m, slot.value, otherwise, depth + 1); });
      key = graph.select(slot.present, graph.make(Op::with_item, true, key, item), key);
    }
    return key;
  };
  const auto of_atom = [&](Atom atom) {
    if (atom == kNone) return key_node(m, model::kNoneKey);
    return key_node(m, model::key_of(m.heap.text(atom)));
  };
  m.fault_if(m.heap.is(value, kDecimal), advice::kDecimalSeen);
  value =
      m.require(value, {Kind::number, Kind::none, Kind::word, Kind::list, Kind::tuple}, otherwise);
  const auto of_kind = [&](Kind kind, AbstractValue part) {
    if (kind == Kind::number) return AbstractValue::decimal(part.number);
    if (kSequences.has(kind)) return AbstractValue::decimal(of_list(part));
    return m.heap.pick(part, [&](Atom atom) { return AbstractValue::decimal(of_atom(atom)); });
  };
  return m.by_kind(value, of_kind).number;
}

/// Adds the number of the facts that a `by` has given, and those facts.
void add_facts(Machine& m, AbstractValue look, std::vector<Id>& told) {
  // The dice may choose among records with different fields.
  std::map<Key, Id> facts;
  const Id absent = key_node(m, model::kAbsentKey);
  const auto add = [&](Id has_it, Key name, AbstractValue value) {
    Id& fact = facts.try_emplace(name, absent).first->second;
    fact = m.graph.select(has_it, key_of_value(m, value, advice::kCannotBeSeen), fact);
  };
  const std::span<const Atom> may_be = m.heap.atoms(look);
  for (const Atom atom : std::vector(may_be.begin(), may_be.end())) {
    if (m.heap.kind(atom) != Kind::record) continue;
    const Id is_it = m.heap.is(look, atom);
    m.when(is_it, [&] {
      const std::vector<std::string>& names = m.heap.field_names(atom);
      for (const std::string& name : names)
        add(is_it, model::key_of(name), read_field(m, {atom}, name));
    });
  }
  if (const Kinds plain = ~Kinds(Kind::record); m.heap.may_be(look, plain)) {
    const Id is_plain = m.heap.is_of(look, plain);
    m.when(is_plain, [&] { add(is_plain, strategy::kItself, m.heap.narrow(look, plain)); });
  }
  told.push_back(m.constant(static_cast<double>(facts.size())));
  for (const auto& [name, value] : facts) told.insert(told.end(), {key_node(m, name), value});
}

Id slot_of_usual(Machine& m, const Contents& options, std::optional<AbstractValue> usual) {
  Graph& graph = m.graph;
  std::vector<Id> matches;
  if (usual) {
    matches = first_match(m, options, *usual, Graph::kFalse, kNoId);
    m.fault_if(graph.negate(matches.back()), advice::kUsualIsNoOption);
  }
  if (!usual && options.dense) return Graph::kFalse;
  Id slot = Graph::kFalse;
  for (auto place = static_cast<int>(options.slots.size()); place-- > 0;)
    slot = graph.select(usual ? matches[place] : options.slots[place].present, m.constant(place),
                        slot);
  return slot;
}

AbstractValue in_slot(Machine& m, const Contents& options, Id slot) {
  std::vector<std::pair<int, AbstractValue>> cases;
  for (const Slot& each : options.slots) cases.emplace_back(cases.size(), each.value);
  return m.settle(m.heap.pick(slot, cases));
}

}  // namespace

std::vector<Id> Evaluator::told_to_player(const Arguments& arguments, const Contents& options,
                                          Id usual) {
  const Call& call = arguments.call;
  std::vector<Id> told = {
      m_.constant(static_cast<double>(program_.choices[call.function].site.looks_at.size()))};
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (call.arguments[i].parameter != kFurther) continue;
    told.push_back(key_node(m_, model::key_of(call.arguments[i].keyword)));
    told.push_back(
        key_of_value(m_, arguments.given[i].value_or(AbstractValue{kNone}), advice::kCannotBeSeen));
  }
  told.push_back(usual);
  for (const Slot& slot : options.slots) {
    m_.spend();
    // A slot that no trial has, or gets past, has no facts.
    std::vector<Id> facts = {Graph::kFalse};
    m_.when(slot.present, [&] {
      std::vector<Id> own;
      if (arguments.key != nullptr) {
        add_facts(m_, key_of(arguments.key, slot.value), own);
      } else {
        own = {Graph::kTrue, key_node(m_, strategy::kItself),
               key_of_value(m_, slot.value, advice::kOptionNeedsBy)};
      }
      facts = std::move(own);
    });
    told.push_back(slot.present);
    // What an empty slot happens to hold must not set two states apart.
    for (const Id fact : facts)
      told.push_back(graph_.is_constant(fact) ? fact
                                              : graph_.select(slot.present, fact, Graph::kFalse));
  }
  return told;
}

AbstractValue Evaluator::choose(const Arguments& arguments) {
  const auto side_of = [&](Atom atom) {
    const auto& sides = setup_.rulebook->choices.sides;
    const bool is_word = heap_.kind(atom) == Kind::word && !heap_.text(atom).empty();
    return is_word ? std::find(sides.begin(), sides.end(), heap_.text(atom)) - sides.begin()
                   : model::kSides;
  };
  const AbstractValue side = arguments.at(of_choose::side);
  m_.fault_if(heap_.test(side, [&](Atom atom) { return side_of(atom) == model::kSides; }),
              advice::kUnknownSide);
  const AbstractValue given =
      m_.require(arguments.at(of_choose::options), kWalkable, advice::kOptionsAreAList);
  const Id count = length_of(m_, given);
  m_.fault_if(graph_.equal(count, Graph::kFalse), advice::kNoOptions);
  m_.fault_if(graph_.less(m_.constant(strategy::kMostOptions), count), advice::kTooManyOptions);
  const Contents& options = view(m_, given);
  if (options.slots.empty()) m_.fail(advice::kNoOptions);

  const Id usual =
      slot_of_usual(m_, options,
                    arguments.has(of_choose::usual) ? std::optional(arguments.at(of_choose::usual))
                                                    : std::nullopt);
  const std::vector<Id> told = told_to_player(arguments, options, usual);
  if (m_.throws_pools_early) throw_all_pools(heap_);
  return m_.by_atom(side, [&](Atom atom) {
    if (side_of(atom) == model::kSides) m_.fail(advice::kUnknownSide);
    const int decision =
        model::decision_of(arguments.call.function, static_cast<int>(side_of(atom)));
    const model::How how = setup_.policy ? setup_.policy->hows[decision] : model::How::random;
    if (how == model::How::usual && !m_.keeps_every_choice) return in_slot(m_, options, usual);
    if (how == model::How::random && !m_.keeps_every_choice) return pick_one(m_, options);
    if (!m_.takes_strategies)
      throw Declined{m_.at, "a plan of passes cannot follow a strategy", false};
    return in_slot(
        m_, options,
        graph_.choice(m_.guard(), told, {decision, static_cast<int>(options.slots.size())}));
  });
}

}  // namespace killdice::language::compiler
