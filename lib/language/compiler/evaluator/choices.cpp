// Terms that the dice choose among: testing, narrowing and merging them.
#include <algorithm>
#include <iterator>

#include "language/compiler/evaluator/heap.hpp"

namespace killdice::language::compiler {
namespace {

/// A test of more atoms than this is a table of their codes.
constexpr std::size_t kMostAtomsCompared = 3;

template <class Item>
std::vector<std::pair<int, Item>> paired(std::span<const std::pair<int, Term>> keys,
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

Term Heap::choice(std::span<const Atom> atoms, Id code, Id number) {
  const auto is_number = [&](Atom atom) { return kind(atom) == Kind::number; };
  if (std::none_of(atoms.begin(), atoms.end(), is_number)) number = kNoId;
  if (atoms.size() == 1) return {atoms.front(), kNoId, number};
  const auto [found, is_new] =
      set_names_.try_emplace({atoms.begin(), atoms.end()}, ~static_cast<Atom>(sets_.size()));
  if (is_new) sets_.push_back(&found->first);
  return {found->second, code, number};
}

Id Heap::is(Term term, Atom atom) {
  if (!term.is_choice()) return term.atom == atom ? Graph::kTrue : Graph::kFalse;
  const auto all = atoms(term);
  if (!std::binary_search(all.begin(), all.end(), atom)) return Graph::kFalse;
  return graph_.equal(term.code, graph_.constant(code(atom)));
}

Id Heap::test(Term term, Callback<bool(Atom)> passes) {
  const auto all = atoms(term);
  const auto passing = static_cast<std::size_t>(std::count_if(all.begin(), all.end(), passes));
  if (passing == 0 || passing == all.size()) return passing == 0 ? Graph::kFalse : Graph::kTrue;
  const bool listed = 2 * passing <= all.size();
  if (std::min(passing, all.size() - passing) > kMostAtomsCompared) {
    return pick(term, [&](Atom atom) { return Term::flag(graph_.constant(passes(atom))); }).number;
  }
  Id any = Graph::kFalse;
  for (const Atom atom : all) {
    if (passes(atom) == listed) any = graph_.either(any, is(term, atom));
  }
  return listed ? any : graph_.negate(any);
}

Id Heap::is_of(Term term, Kinds kinds) {
  return test(term, [&](Atom atom) { return kinds.has(kind(atom)); });
}

Term Heap::narrow(Term term, Kinds kinds) {
  if (is_only(term, kinds)) return term;
  std::vector<Atom> kept;
  for (const Atom atom : atoms(term)) {
    if (kinds.has(kind(atom))) kept.push_back(atom);
  }
  if (kept.empty()) throw PathEnds();
  return choice(kept, term.code, term.number);
}

Term Heap::merge(Id flag, Term yes, Term no) {
  if (yes == no || no.atom == kUnborn) return yes;
  if (yes.atom == kUnborn || flag == Graph::kFalse) return no;
  if (flag == Graph::kTrue) return yes;
  if (yes.atom == kContents) {
    const auto pick_node = [&](std::span<const Id> n) { return graph_.select(flag, n[0], n[1]); };
    const auto pick_term = [&](std::span<const Term> t) { return merge(flag, t[0], t[1]); };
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

Term Heap::pick(Id index, std::span<const std::pair<int, Term>> cases) {
  std::vector<std::pair<int, Term>> possible;
  possible.reserve(cases.size());
  for (const auto& [key, term] : cases) {
    if (term.atom != kUnborn && graph_.range(index).holds({1.0 * key, 1.0 * key})) {
      possible.emplace_back(key, term);
    }
  }
  if (possible.empty()) return cases.front().second;
  const Term first = possible.front().second;
  if (std::all_of(possible.begin(), possible.end(), [&](auto& c) { return c.second == first; })) {
    return first;
  }
  if (first.atom == kContents) {
    std::vector<Term> lists;
    lists.reserve(possible.size());
    for (const auto& [key, term] : possible) lists.push_back(term);
    const auto node = [&](std::span<const Id> n) {
      return graph_.pick(index, paired(possible, n));
    };
    const auto term = [&](std::span<const Term> t) { return pick(index, paired(possible, t)); };
    return pick_contents(lists, node, term);
  }

  std::vector<Atom> all;
  std::vector<std::pair<int, Id>> numbers;
  for (const auto& [key, term] : possible) {
    const auto more = atoms(term);
    all.insert(all.end(), more.begin(), more.end());
    if (term.number != kNoId) numbers.emplace_back(key, term.number);
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  std::vector<std::pair<int, Id>> codes;
  if (all.size() > 1) {
    for (const auto& [key, term] : possible) codes.emplace_back(key, code_of(term));
  }
  const Id picked_code = codes.empty() ? kNoId : graph_.pick(index, codes);
  return choice(all, picked_code, numbers.empty() ? kNoId : graph_.pick(index, numbers));
}

Term Heap::pick(Term term, Callback<Term(Atom)> of) {
  if (!term.is_choice()) return of(term.atom);
  std::vector<std::pair<int, Term>> cases;
  cases.reserve(atoms(term).size());
  for (const Atom atom : atoms(term)) cases.emplace_back(code(atom), of(atom));
  return pick(term.code, cases);
}

/// Slot by slot. A shorter list has empty slots at its end.
Term Heap::pick_contents(std::span<const Term> cases, Callback<Id(std::span<const Id>)> pick_node,
                         Callback<Term(std::span<const Term>)> pick_term) {
  std::vector<const Contents*> lists;
  std::vector<Id> nodes;
  std::size_t size = 0;
  bool dense = true;
  for (const Term term : cases) {
    const Contents& list = open(term);
    lists.push_back(&list);
    nodes.push_back(list.length);
    size = std::max(size, list.slots.size());
    dense = dense && list.dense;
  }
  const Id length = pick_node(nodes);
  std::vector<Slot> slots;
  slots.reserve(size);
  std::vector<Term> values(lists.size());
  std::vector<Term> keys(lists.size());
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
