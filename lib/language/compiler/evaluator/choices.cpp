// Values that the dice choose among: testing, narrowing and merging them.
#include <algorithm>
#include <iterator>

#include "language/compiler/evaluator/heap.hpp"

namespace killdice::language::compiler {
namespace {

/// A test of more atoms than this is a table of their codes.
constexpr std::size_t kMostAtomsCompared = 3;

template <class Item>
std::vector<std::pair<int, Item>> paired(std::span<const std::pair<int, AbstractValue>> keys,
                                         std::span<const Item> items) {
  std::vector<std::pair<int, Item>> cases;
  cases.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) cases.emplace_back(keys[i].first, items[i]);
  return cases;
}

}  // namespace

/// Codes are given out only as they are needed, which keeps them small.
int Heap::code(Atom atom) {
  int& code = objects_[atom].code;
  if (code == kNoId) code = codes_++;
  return code;
}

AbstractValue Heap::choice(std::span<const Atom> atoms, Id code, Id number) {
  const auto is_number = [&](Atom atom) { return kind(atom) == Kind::number; };
  if (std::none_of(atoms.begin(), atoms.end(), is_number)) number = kNoId;
  if (atoms.size() == 1) return {atoms.front(), kNoId, number};
  const auto [found, is_new] =
      set_names_.try_emplace({atoms.begin(), atoms.end()}, ~static_cast<Atom>(sets_.size()));
  if (is_new) sets_.push_back(&found->first);
  return {found->second, code, number};
}

Id Heap::is(AbstractValue value, Atom atom) {
  if (!value.is_choice()) return value.atom == atom ? Graph::kTrue : Graph::kFalse;
  const auto all = atoms(value);
  if (!std::binary_search(all.begin(), all.end(), atom)) return Graph::kFalse;
  return graph_.equal(value.code, graph_.constant(code(atom)));
}

Id Heap::test(AbstractValue value, Callback<bool(Atom)> passes) {
  const auto all = atoms(value);
  const auto passing = static_cast<std::size_t>(std::count_if(all.begin(), all.end(), passes));
  if (passing == 0 || passing == all.size()) return passing == 0 ? Graph::kFalse : Graph::kTrue;
  const bool listed = 2 * passing <= all.size();
  if (std::min(passing, all.size() - passing) > kMostAtomsCompared) {
    return pick(value,
                [&](Atom atom) { return AbstractValue::flag(graph_.constant(passes(atom))); })
        .number;
  }
  Id any = Graph::kFalse;
  for (const Atom atom : all) {
    if (passes(atom) == listed) any = graph_.either(any, is(value, atom));
  }
  return listed ? any : graph_.negate(any);
}

Id Heap::is_of(AbstractValue value, Kinds kinds) {
  return test(value, [&](Atom atom) { return kinds.has(kind(atom)); });
}

AbstractValue Heap::narrow(AbstractValue value, Kinds kinds) {
  if (is_only(value, kinds)) return value;
  std::vector<Atom> kept;
  for (const Atom atom : atoms(value)) {
    if (kinds.has(kind(atom))) kept.push_back(atom);
  }
  if (kept.empty()) throw PathEnds();
  return choice(kept, value.code, value.number);
}

AbstractValue Heap::merge(Id flag, AbstractValue yes, AbstractValue no) {
  if (yes == no || no.atom == kUnborn) return yes;
  if (yes.atom == kUnborn || flag == Graph::kFalse) return no;
  if (flag == Graph::kTrue) return yes;
  if (yes.atom == kContents) {
    const auto pick_node = [&](std::span<const Id> n) { return graph_.select(flag, n[0], n[1]); };
    const auto pick_term = [&](std::span<const AbstractValue> t) {
      return merge(flag, t[0], t[1]);
    };
    return pick_contents(std::array{yes, no}, pick_node, pick_term);
  }
  Id number = yes.number == kNoId ? no.number : yes.number;
  if (yes.number != kNoId && no.number != kNoId) number = graph_.select(flag, number, no.number);
  if (yes.atom == no.atom && !yes.is_choice()) return {yes.atom, kNoId, number};

  const Id no_code = code_of(no);
  const Id merged = graph_.select(flag, code_of(yes), no_code);
  if (yes.atom == no.atom) return {yes.atom, merged, number};
  const auto a = atoms(yes);
  const auto b = atoms(no);
  std::vector<Atom> all;
  all.reserve(a.size() + b.size());
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(all));
  return choice(all, merged, number);
}

AbstractValue Heap::pick(Id index, std::span<const std::pair<int, AbstractValue>> cases) {
  std::vector<std::pair<int, AbstractValue>> possible;
  possible.reserve(cases.size());
  for (const auto& [key, value] : cases) {
    if (value.atom != kUnborn && graph_.range(index).holds({1.0 * key, 1.0 * key})) {
      possible.emplace_back(key, value);
    }
  }
  if (possible.empty()) return cases.front().second;
  const AbstractValue first = possible.front().second;
  if (std::all_of(possible.begin(), possible.end(), [&](auto& c) { return c.second == first; })) {
    return first;
  }
  if (first.atom == kContents) {
    std::vector<AbstractValue> lists;
    lists.reserve(possible.size());
    for (const auto& [key, value] : possible) lists.push_back(value);
    const auto node = [&](std::span<const Id> n) {
      return graph_.pick(index, paired(possible, n));
    };
    const auto value = [&](std::span<const AbstractValue> t) {
      return pick(index, paired(possible, t));
    };
    return pick_contents(lists, node, value);
  }

  std::vector<Atom> all;
  std::vector<std::pair<int, Id>> numbers;
  for (const auto& [key, value] : possible) {
    const auto more = atoms(value);
    all.insert(all.end(), more.begin(), more.end());
    if (value.number != kNoId) numbers.emplace_back(key, value.number);
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  std::vector<std::pair<int, Id>> codes;
  if (all.size() > 1) {
    for (const auto& [key, value] : possible) codes.emplace_back(key, code_of(value));
  }
  const Id picked_code = codes.empty() ? kNoId : graph_.pick(index, codes);
  return choice(all, picked_code, numbers.empty() ? kNoId : graph_.pick(index, numbers));
}

AbstractValue Heap::pick(AbstractValue value, Callback<AbstractValue(Atom)> of) {
  if (!value.is_choice()) return of(value.atom);
  std::vector<std::pair<int, AbstractValue>> cases;
  cases.reserve(atoms(value).size());
  for (const Atom atom : atoms(value)) cases.emplace_back(code(atom), of(atom));
  return pick(value.code, cases);
}

/// Slot by slot. A shorter list has empty slots at its end.
AbstractValue Heap::pick_contents(
    std::span<const AbstractValue> cases, Callback<Id(std::span<const Id>)> pick_node,
    Callback<AbstractValue(std::span<const AbstractValue>)> pick_term) {
  std::vector<const Contents*> lists;
  std::vector<Id> nodes;
  std::size_t size = 0;
  bool dense = true;
  for (const AbstractValue value : cases) {
    const Contents& list = open(value);
    lists.push_back(&list);
    nodes.push_back(list.length);
    size = std::max(size, list.slots.size());
    dense = dense && list.dense;
  }
  const Id length = pick_node(nodes);
  std::vector<Slot> slots;
  slots.reserve(size);
  std::vector<AbstractValue> values(lists.size());
  std::vector<AbstractValue> keys(lists.size());
  for (std::size_t place = 0; place < size; ++place) {
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const bool has = place < lists[i]->slots.size();
      const Slot slot = has ? lists[i]->slots[place] : Slot{Graph::kFalse, {}};
      nodes[i] = slot.present;
      values[i] = slot.value;
      keys[i] = slot.key;
    }
    slots.push_back({pick_node(nodes), pick_term(values), pick_term(keys)});
  }
  return store(std::move(slots), length, dense);
}

}  // namespace killdice::language::compiler
