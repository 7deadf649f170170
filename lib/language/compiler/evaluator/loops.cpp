#include "language/compiler/evaluator/loops.hpp"

#include "language/compiler/evaluator/carried.hpp"
#include "language/compiler/evaluator/lists.hpp"

namespace killdice::language::compiler {
namespace {

/// A loop of no more rounds than this is always unrolled.
constexpr int kFewRounds = 6;
/// A longer one is, if no trial leaves it early and it makes no more nodes or rounds than these.
constexpr double kMostNodesUnrolled = 20'000;
constexpr int kMostRoundsUnrolled = 20'000;
/// A loop that cannot be a region is unrolled after all, if it surely ends within these.
constexpr int kMostCountedRoundsForced = 10'000;
constexpr int kMostWhileRoundsForced = 100;
/// How many tries at a region may lengthen a list before unrolling is tried; and, if that fails for
/// a `while`, before the list is taken to grow for ever.
constexpr int kLittleGrowth = 3;
constexpr int kMuchGrowth = 70;
constexpr int kMostTries = 300;
/// Those last resorts for a `while` stop when they have made this many nodes.
constexpr Id kMostNodesInLastResort = 200'000;

constexpr JumpTarget kNoWayOut = -1;

struct Repetition {
  const LoopSite& site;
  bool is_while;
  double most_rounds;
  /// Whether there is another round, asked at the end of each.
  Callback<Id()> test;
  Action round;
};

/// The loop as a region, for trials that make at least one round.
void make_region(Machine& m, const Repetition& loop, int most_growth) {
  Graph& graph = m.graph;
  const LoopSite& site = loop.site;
  const Cell again = m.heap.make_cells(1);
  const Cell way_out = m.heap.make_cells(1);
  const auto is_dead = [&](Cell cell) {
    const int slot = cell - site.frame;
    if (slot < 0 || slot >= site.frame_size) return cell == again;
    return site.live == nullptr || !(*site.live)[slot];
  };
  CarriedState state(m, loop.most_rounds, is_dead);
  graph.details().loops.push_back({site.at, loop.is_while});
  const int detail = static_cast<int>(graph.details().loops.size()) - 1;

  Machine::Mark start = m.mark();
  const Id first_node = graph.size();
  for (int tries = 0, growth = 0;; ++tries) {
    graph.open_loop(m.guard(), detail);
    state.begin_round();
    Machine::Barrier barrier = {0, again, way_out};
    m.play_round(barrier, [&] {
      loop.round();
      if (m.has_jumped()) return;
      const Id more = loop.test();
      m.heap.write(again, AbstractValue::flag(more));
      if (more != Graph::kTrue) m.heap.write(way_out, m.whole(kNoWayOut));
    });
    const bool always_fails = m.has_jumped();
    const Id more = always_fails ? Graph::kFalse : m.heap.read(again).number;
    m.at = site.at;
    if (always_fails || state.end_round(start.heap)) {
      if (!always_fails) state.connect();
      const Id repeat = graph.close_loop(more);
      start.graph = graph.mark();
      m.roll_back(start);
      if (always_fails) throw PathEnds();
      state.finish(repeat);
      const Id way = m.heap.read(way_out).number;
      if (way == kNoId) throw PathEnds();  // it never ends
      m.heap.write(way_out, {});
      for (const JumpTarget target : barrier.ways) {
        if (!m.has_jumped()) m.when(graph.equal(way, m.constant(target)), [&] { m.jump(target); });
      }
      return;
    }
    m.roll_back(start);
    growth += state.has_grown() ? 1 : 0;
    const bool is_costly =
        growth > kLittleGrowth && graph.size() - first_node > kMostNodesInLastResort;
    if (growth > most_growth || is_costly || tries > kMostTries) {
      decline_unbounded_list(m);
    }
  }
}

/// Tries `first`. If that is declined, tries `second`; and if that gives false, declines as the
/// first did.
void try_in_turn(Machine& m, Action first, Callback<bool()> second) {
  const Machine::Mark start = m.mark();
  try {
    first();
  } catch (const Declined& declined) {
    if (!declined.unrolling_may_help) throw;
    m.roll_back(start);
    try {
      if (second()) return;
    } catch (const Declined&) {
      // The first reason is the one that the writer can act on.
    }
    throw declined;
  }
}

/// Whether the loop ran to its end with no say for the dice in how long. If not, it is undone.
bool unroll_fixed_while(Machine& m, Callback<Id()> test, Action round) {
  const Machine::Mark start = m.mark();
  const Id first_node = m.graph.size();
  for (int rounds = 0; rounds < kMostRoundsUnrolled; ++rounds) {
    const Id more = m.facts.settle(test());
    if (more == Graph::kFalse) return true;
    if (more != Graph::kTrue) break;
    round();
    if (m.has_jumped()) return true;
    if (m.has_split_since(start) || m.graph.size() - first_node > kMostNodesUnrolled) break;
  }
  m.roll_back(start);
  return false;
}

bool unroll_any_while(Machine& m, Callback<Id()> test, Action round) {
  bool ends = true;
  const Id first_node = m.graph.size();
  m.with_target([&](JumpTarget end) {
    for (int rounds = 0; !m.has_jumped(); ++rounds) {
      if (rounds > kMostWhileRoundsForced || m.graph.size() - first_node > kMostNodesInLastResort) {
        ends = false;
        return;
      }
      m.when(m.graph.negate(test()), [&] { m.jump(end); });
      if (!m.has_jumped()) round();
    }
  });
  return ends;
}

void unroll_counted(Machine& m, Id count, double most, Callback<void(Id)> round) {
  for (int number = 0; number < most && !m.has_jumped(); ++number) {
    m.spend();
    const Id counter = m.constant(number);
    m.when(m.graph.less(counter, count), [&] { round(counter); });
  }
}

/// Whether it stayed small and no trial left early. If not, it is undone.
bool unroll_fixed_count(Machine& m, double count, Callback<void(Id)> round) {
  if (count > kMostRoundsUnrolled) return false;
  const Machine::Mark start = m.mark();
  const Id first_node = m.graph.size();
  for (int number = 0; number < count && !m.has_jumped(); ++number) {
    m.spend();
    const double left = count - number;
    const double made = m.graph.size() - first_node;
    if (m.has_split_since(start) ? left > 2
                                 : made * count > kMostNodesUnrolled * number && number > 1) {
      m.roll_back(start);
      return false;
    }
    round(m.constant(number));
  }
  return true;
}

}  // namespace

void repeat_while(Machine& m, const LoopSite& site, Callback<Id()> test, Action round) {
  if (unroll_fixed_while(m, test, round)) return;
  const Repetition loop = {site, true, kMostWhileRounds + 1.0, test, round};
  const auto as_region = [&](int most_growth) {
    m.when(test(), [&] { make_region(m, loop, most_growth); });
  };
  try_in_turn(
      m, [&] { as_region(kLittleGrowth); },
      [&] {
        const Machine::Mark start = m.mark();
        if (unroll_any_while(m, test, round)) return true;
        m.roll_back(start);
        as_region(kMuchGrowth);
        return true;
      });
}

void repeat_count(Machine& m, const LoopSite& site, Id count, Callback<void(Id)> round) {
  count = m.facts.settle(count);
  const double most = m.facts.range(count).high;
  if (site.must_unroll && most > kMostItems) {
    m.at = site.at;
    decline_unbounded_list(m);
  }
  if (site.must_unroll || most <= kFewRounds) return unroll_counted(m, count, most, round);
  if (m.graph.is_constant(count) && unroll_fixed_count(m, most, round)) return;

  const Cell counter = m.heap.make_cells(1);
  const auto test = [&] { return m.graph.less(m.heap.read(counter).number, count); };
  const auto counted_round = [&] {
    const Id number = m.heap.read(counter).number;
    m.heap.write(counter, AbstractValue::whole(m.graph.plus(number, 1)));
    m.facts.assume(m.graph.less(number, count));
    round(number);
  };
  const auto as_region = [&] {
    m.heap.write(counter, m.whole(0));
    m.when(test(), [&] {
      make_region(m, {site, false, most, test, counted_round}, kLittleGrowth);
    });
    m.heap.write(counter, {});
  };
  try_in_turn(m, as_region, [&] {
    if (most <= kMostCountedRoundsForced) unroll_counted(m, count, most, round);
    return most <= kMostCountedRoundsForced;
  });
}

}  // namespace killdice::language::compiler
