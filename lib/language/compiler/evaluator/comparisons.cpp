#include "language/compiler/evaluator/comparisons.hpp"

#include <algorithm>

#include "language/advice.hpp"
#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/dicts.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/numbers.hpp"
#include "language/values/from_sheets.hpp"

namespace killdice::language::compiler {
namespace {

/// Those that equal only themselves.
constexpr Kinds kUnique = {Kind::none, Kind::word, Kind::record};

Id flag_by_kinds(Machine& m, AbstractValue a, AbstractValue b,
                 Callback<Id(Kind, AbstractValue, Kind, AbstractValue)> compare) {
  const AbstractValue flag = m.by_kind(a, [&](Kind first, AbstractValue x) {
    return m.by_kind(b, [&](Kind second, AbstractValue y) {
      return AbstractValue::flag(compare(first, x, second, y));
    });
  });
  return flag.number;
}

/// Whether they are one atom, where that settles it.
Id same_atom(Machine& m, AbstractValue a, AbstractValue b) {
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    const auto is_copy = [&](Atom atom) { return m.heap[atom].duplicated; };
    const auto all = m.heap.atoms(one);
    if (!m.heap.is_only(other, {Kind::none, Kind::word}) &&
        std::any_of(all.begin(), all.end(), is_copy)) {
      decline_duplicate(m);
    }
  }
  if (!a.is_choice()) return m.heap.is(b, a.atom);
  return b.is_choice() ? m.graph.equal(a.code, b.code) : m.heap.is(a, b.atom);
}

void check_depth(Machine& m, int depth) {
  m.spend();
  if (depth > kMostNesting) m.decline("these lists hold themselves; compare their items instead");
}

Id equal_at_depth(Machine& m, AbstractValue a, AbstractValue b, int depth);

Id equal_items(Machine& m, AbstractValue a, AbstractValue b, int depth) {
  if (a == b) return Graph::kTrue;
  const Contents& x = compacted(m.heap, view(m, a));
  const Contents& y = compacted(m.heap, view(m, b));
  Id all = m.graph.equal(x.length, y.length);
  for (std::size_t i = 0; i < std::min(x.slots.size(), y.slots.size()); ++i) {
    const Id differs = m.flag_if(m.graph.both(all, x.slots[i].present), [&] {
      return m.graph.negate(equal_at_depth(m, x.slots[i].value, y.slots[i].value, depth + 1));
    });
    all = m.graph.both(all, m.graph.negate(differs));
  }
  return all;
}

Id equal_entries(Machine& m, AbstractValue a, AbstractValue b, int depth) {
  const Contents& x = entries_of(m, a);
  const Contents& y = entries_of(m, b);
  Id all = m.graph.equal(x.length, y.length);
  for (const Slot& slot : x.slots) {
    const Id differs = m.flag_if(m.graph.both(all, slot.present), [&] {
      const Entry entry = entry_in(m, b, slot.key);
      return m.graph.negate(m.flag_if(
          entry.found, [&] { return equal_at_depth(m, slot.value, entry.value, depth + 1); }));
    });
    all = m.graph.both(all, m.graph.negate(differs));
  }
  return all;
}

Id equal_at_depth(Machine& m, AbstractValue a, AbstractValue b, int depth) {
  Heap& heap = m.heap;
  if (heap.is_only(a, Kind::number) && heap.is_only(b, Kind::number)) {
    return m.graph.equal(a.number, b.number);
  }
  if (heap.is_only(a, kUnique) && heap.is_only(b, kUnique)) return same_atom(m, a, b);
  check_depth(m, depth);
  return flag_by_kinds(m, a, b, [&](Kind first, AbstractValue x, Kind second, AbstractValue y) {
    if (first != second) return Graph::kFalse;
    if (first == Kind::number) return m.graph.equal(x.number, y.number);
    if (kSequences.has(first) || first == Kind::range) return equal_items(m, x, y, depth);
    if (first == Kind::dict) return equal_entries(m, x, y, depth);
    const auto is_made_in_play = [&](AbstractValue value) {
      return m.heap.test(value, [&](Atom atom) { return !m.heap[atom].lasting; }) != Graph::kFalse;
    };
    if (!kUnique.has(first) && (is_made_in_play(x) || is_made_in_play(y))) {
      m.decline("this looks for a die or a result in a list; look for its number instead");
    }
    return same_atom(m, x, y);
  });
}

/// Each word's place in the alphabet, among those that the two may be.
std::pair<Id, Id> alphabetical(Machine& m, AbstractValue a, AbstractValue b) {
  std::vector<std::string> texts;
  for (const AbstractValue value : {a, b}) {
    for (const Atom atom : m.heap.atoms(value)) texts.push_back(m.heap.text(atom));
  }
  std::sort(texts.begin(), texts.end());
  const auto place = [&](Atom atom) {
    const auto found = std::lower_bound(texts.begin(), texts.end(), m.heap.text(atom));
    return m.whole(static_cast<double>(found - texts.begin()));
  };
  const Id first = m.heap.pick(a, place).number;
  return {first, m.heap.pick(b, place).number};
}

Id in_order(Graph& graph, Id a, Id b, bool or_equal) {
  return or_equal ? graph.at_most(a, b) : graph.less(a, b);
}

Id precedes_at_depth(Machine& m, AbstractValue a, AbstractValue b, bool or_equal, int depth);

/// The first items that differ decide, and failing those the lengths.
Id items_precede(Machine& m, AbstractValue a, AbstractValue b, bool or_equal, int depth) {
  Graph& graph = m.graph;
  const Contents& x = compacted(m.heap, view(m, a));
  const Contents& y = compacted(m.heap, view(m, b));
  std::vector<std::pair<Id, Id>> verdicts;
  Id tied = Graph::kTrue;
  for (std::size_t i = 0; i < std::min(x.slots.size(), y.slots.size()); ++i) {
    const AbstractValue p = x.slots[i].value;
    const AbstractValue q = y.slots[i].value;
    const Id in_both = graph.both(x.slots[i].present, y.slots[i].present);
    Id differ = Graph::kFalse;
    Id before = Graph::kFalse;
    m.when(graph.both(tied, in_both), [&] {
      differ = graph.negate(equal_at_depth(m, p, q, depth + 1));
      m.when(differ, [&] { before = precedes_at_depth(m, p, q, false, depth + 1); });
    });
    verdicts.emplace_back(graph.both(in_both, differ), before);
    tied = graph.both(tied, graph.negate(verdicts.back().first));
  }
  Id verdict = in_order(graph, x.length, y.length, or_equal);
  for (auto each = verdicts.rbegin(); each != verdicts.rend(); ++each) {
    verdict = graph.select(each->first, each->second, verdict);
  }
  return verdict;
}

Id precedes_at_depth(Machine& m, AbstractValue a, AbstractValue b, bool or_equal, int depth) {
  check_depth(m, depth);
  return flag_by_kinds(m, a, b, [&](Kind first, AbstractValue x, Kind second, AbstractValue y) {
    if (first == Kind::die || second == Kind::die) m.fail(advice::kDieCompared);
    if (first == second && first == Kind::number) {
      return in_order(m.graph, x.number, y.number, or_equal);
    }
    if (first == second && first == Kind::word) {
      const auto [p, q] = alphabetical(m, x, y);
      return in_order(m.graph, p, q, or_equal);
    }
    if (first != second || !kSequences.has(first)) m.fail("these two cannot be put in order");
    return items_precede(m, x, y, or_equal, depth);
  });
}

Id range_contains(Machine& m, AbstractValue range, Id number) {
  Graph& graph = m.graph;
  const Progression numbers = progression_of(m, range);
  const Id gap = exactly(graph, Op::subtract, number, numbers.start);
  const Id place = exactly(graph, Op::floor_divide, gap, numbers.step);
  return graph.both(
      graph.equal(exactly(graph, Op::modulo, gap, numbers.step), Graph::kFalse),
      graph.both(graph.at_most(Graph::kFalse, place), graph.less(place, numbers.length)));
}

/// Or of tuples.
Id is_die_of_words(Machine& m, AbstractValue value) {
  const auto test = [&](Atom atom) {
    const int die = m.heap.kind(atom) == Kind::die ? m.heap[atom].layout : kNoId;
    return AbstractValue::flag(
        m.constant(die != kNoId && !face_shown(m.heap, die, Graph::kFalse).is_integer()));
  };
  return m.heap.pick(value, test).number;
}

}  // namespace

Id truth_of(Machine& m, AbstractValue value) {
  if (value.atom == kFlag) return value.number;
  if (m.heap.is_only(value, {Kind::none, Kind::record})) {
    return m.graph.negate(m.heap.is(value, kNone));
  }
  const auto truth = [&](Kind kind, AbstractValue part) {
    if (kind == Kind::die) m.fail(advice::kDieTested);
    if (kind == Kind::none || kind == Kind::record || kind == Kind::result) {
      return AbstractValue::flag(m.constant(kind != Kind::none));
    }
    const Id size = kind == Kind::number ? part.number : length_of(m, part);
    return AbstractValue::flag(m.graph.negate(m.graph.equal(size, Graph::kFalse)));
  };
  return m.by_kind(value, truth).number;
}

Id equals(Machine& m, AbstractValue a, AbstractValue b) { return equal_at_depth(m, a, b, 0); }

Id precedes(Machine& m, AbstractValue a, AbstractValue b, bool or_equal) {
  return precedes_at_depth(m, a, b, or_equal, 0);
}

Id equals_as_written(Machine& m, AbstractValue a, AbstractValue b) {
  Graph& graph = m.graph;
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (!m.heap.may_be(one, {Kind::die, Kind::list, Kind::keys, Kind::values, Kind::items}))
      continue;
    const Id is_something = graph.negate(m.heap.is(other, kNone));
    const Id is_a_slip = graph.select(m.heap.is_of(other, Kind::word), is_die_of_words(m, one),
                                      m.heap.is_of(one, Kind::die));
    m.fault_if(graph.both(is_a_slip, is_something), advice::kDieCompared);
    m.fault_if(graph.both(m.heap.is_of(one, Kind::list), m.heap.is_of(other, Kind::number)),
               advice::kListAgainstNumber);
    m.fault_if(graph.both(m.heap.is_of(one, {Kind::keys, Kind::values, Kind::items}), is_something),
               "a dict's keys, values or items cannot be compared; put list(...) around them");
  }
  return equals(m, a, b);
}

Id is_same(Machine& m, AbstractValue a, AbstractValue b) {
  Graph& graph = m.graph;
  if (a.atom == kNone) return m.heap.is(b, kNone);
  if (b.atom == kNone) return m.heap.is(a, kNone);
  return flag_by_kinds(m, a, b, [&](Kind first, AbstractValue x, Kind second, AbstractValue y) {
    constexpr Kinds kWithIdentity = {Kind::none, Kind::record, Kind::list, Kind::dict};
    if (kWithIdentity.has(first) || kWithIdentity.has(second)) {
      return first == second ? same_atom(m, x, y) : Graph::kFalse;
    }
    const Id x_is_flag = m.heap.is(x, kFlag);
    const Id y_is_flag = m.heap.is(y, kFlag);
    m.fault_if(graph.negate(graph.either(x_is_flag, y_is_flag)),
               "'is' is for None, records and lists; compare with == or !=");
    return m.flag_if(graph.both(x_is_flag, y_is_flag),
                     [&] { return graph.equal(x.number, y.number); });
  });
}

Id count_of(Machine& m, AbstractValue list, AbstractValue item) {
  constexpr Kinds kSeveral = {Kind::list, Kind::range};
  if (m.heap.may_be(item, kSeveral)) {
    Graph& graph = m.graph;
    const Id others = count_if(
        m, list, [&](AbstractValue x) { return graph.negate(m.heap.is_of(x, Kind::number)); });
    const Id has_only_numbers = graph.both(graph.equal(others, Graph::kFalse),
                                           graph.less(Graph::kFalse, length_of(m, list)));
    m.fault_if(graph.both(m.heap.is_of(item, kSeveral), has_only_numbers),
               advice::kListAmongNumbers);
  }
  return count_if(m, list, [&](AbstractValue x) { return equals(m, x, item); });
}

Id contains(Machine& m, AbstractValue container, AbstractValue item) {
  const auto search = [&](Kind kind, AbstractValue part) {
    if (kind == Kind::dict || kind == Kind::keys) {
      return entry_in(m, part, item).found;
    }
    if (kind == Kind::range) {
      return m.flag_if(m.heap.is_of(item, Kind::number),
                       [&] { return range_contains(m, part, item.number); });
    }
    if (kSequences.has(kind)) return m.graph.less(Graph::kFalse, count_of(m, part, item));
    if (kind != Kind::word) {
      return m.graph.less(Graph::kFalse,
                          count_if(m, part, [&](AbstractValue x) { return equals(m, x, item); }));
    }
    const AbstractValue piece = m.require(item, Kind::word, "only a word can be in a word");
    m.fault_if(
        m.heap.test(part, [&](Atom word) { return is_a_cell(m.heap.sheets, m.heap.text(word)); }),
        advice::kInsideOneWord);
    const AbstractValue found = m.heap.pick(part, [&](Atom word) {
      return m.heap.pick(piece, [&](Atom letters) {
        return m.whole(m.heap.text(word).find(m.heap.text(letters)) != std::string::npos);
      });
    });
    return found.number;
  };
  return m
      .by_kind(
          container,
          [&](Kind kind, AbstractValue part) { return AbstractValue::flag(search(kind, part)); })
      .number;
}

}  // namespace killdice::language::compiler
