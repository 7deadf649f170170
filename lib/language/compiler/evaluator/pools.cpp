// A pool is thrown only as far as it is looked at. To count its dice that show some faces is one
// binomial draw. A later count divides a run of faces that is already counted, by another binomial
// draw, so every look is at the same dice. Only a look at single dice throws them one by one.
//
// The draws are made under the guard of the `pool(…)` itself, wherever the look may be.
//
// `rolls(…)` is a pool that is not sorted when it is laid out.
#include "language/compiler/evaluator/pools.hpp"

#include <algorithm>
#include <numeric>

#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/numbers.hpp"
#include "language/compiler/evaluator/sorting.hpp"

namespace killdice::language::compiler {
namespace {

/// About how many single dice cost as much as one binomial draw.
constexpr int kDiceToADraw = 4;
/// A die whose sides depend on the dice is tried with each number of them, up to this many.
constexpr int kMostSidesTried = 200;

[[noreturn]] void decline_large_pool(Position at, bool is_sorted) {
  throw Declined{
      at, is_sorted
              ? "this pool may pass 64 dice, and is more than counted, summed or walked in a "
                "loop; count its faces with .count or .at_least, or hold its size with min(..., 64)"
              : "these rolls may pass 64 dice, and are kept for more than counting or summing; "
                "write rolls(...) in the loop's own line, or hold their number with min(..., 64)"};
}

/// Divides the run that has `face` in it, so that one starts there. The side that `draws_upper`
/// names is drawn, and the other is what is left.
void split_run(Heap& heap, Pool& pool, int face, bool draws_upper) {
  Graph& graph = heap.graph();
  const dice::Distribution& chances = heap.faces(pool.die).chances;
  if (pool.runs.empty()) pool.runs[0] = pool.size;
  if (face == static_cast<int>(chances.size()) || pool.runs.count(face) > 0) return;
  const auto next = pool.runs.upper_bound(face);
  const auto run = std::prev(next);
  const auto middle = chances.begin() + face;
  const double lower = std::accumulate(chances.begin() + run->first, middle, 0.0);
  const double upper = std::accumulate(
      middle, next == pool.runs.end() ? chances.end() : chances.begin() + next->first, 0.0);
  const double drawn_part = draws_upper ? upper : lower;
  std::vector<double>& known = graph.details().chances;
  known.push_back(drawn_part > 0 ? drawn_part / (lower + upper) : 0);
  const Id drawn = graph.draw(Op::binomial, pool.region, pool.guard, run->second,
                              static_cast<int>(known.size()) - 1);
  const Id rest = graph.maximum(graph.subtract(run->second, drawn), Graph::kFalse);
  run->second = draws_upper ? rest : drawn;
  pool.runs[face] = draws_upper ? drawn : rest;
}

Id has_die(Graph& graph, const Pool& pool, int die) {
  return die < pool.least ? Graph::kTrue : graph.less(graph.constant(die), pool.size);
}

void throw_singly(Heap& heap, Pool& pool) {
  Graph& graph = heap.graph();
  for (int die = static_cast<int>(pool.dice.size()); die < pool.most; ++die) {
    const Id is_thrown = has_die(graph, pool, die);
    const Id face = draw_face(heap, pool.die, pool.region, graph.both(pool.guard, is_thrown));
    pool.dice.push_back(graph.select(is_thrown, face, Graph::kFalse));
  }
}

/// Dice that are already counted, in a random order: each is drawn from those that are left.
std::vector<Id> shuffled_faces(Heap& heap, Pool& pool) {
  Graph& graph = heap.graph();
  // For each face but the lowest, how many of the dice that are left have reached it.
  std::vector<Id> reaching;
  for (int face = heap.faces(pool.die).count(); --face > 0;) {
    reaching.push_back(graph.add(reaching.empty() ? Graph::kFalse : reaching.back(),
                                 dice_showing(heap, pool, face, face + 1)));
  }
  std::vector<Id> faces(pool.most, Graph::kFalse);
  for (int die = 0; die < pool.most; ++die) {
    const Id left = graph.maximum(graph.plus(pool.size, -die), Graph::kTrue);
    const Id rank = graph.draw(Op::uniform, pool.region,
                               graph.both(pool.guard, has_die(graph, pool, die)), left, 0);
    for (Id& count : reaching) {
      const Id reaches = graph.less(rank, count);
      faces[die] = graph.add(faces[die], reaches);
      count = graph.subtract(count, reaches);
    }
  }
  return faces;
}

/// The numbers of the dice's faces, in the pool's order.
std::vector<Id> faces_in_order(Heap& heap, Pool& pool) {
  Graph& graph = heap.graph();
  if (pool.runs.empty()) {
    throw_singly(heap, pool);
    std::vector<Id> faces = pool.dice;
    if (pool.is_sorted) sort_descending(heap, faces);
    return faces;
  }
  if (!pool.is_sorted) return shuffled_faces(heap, pool);
  // The die at a place has passed a face if more dice than that place have.
  std::vector<Id> faces(pool.most, Graph::kFalse);
  Id passing = Graph::kFalse;
  for (int face = heap.faces(pool.die).count(); --face > 0;) {
    passing = graph.add(passing, dice_showing(heap, pool, face, face + 1));
    for (int place = 0; place < pool.most; ++place) {
      faces[place] = graph.add(faces[place], graph.less(graph.constant(place), passing));
    }
  }
  return faces;
}

AbstractValue pool_of_fixed_die(Machine& m, Id size, int most, Atom die, bool is_sorted) {
  const auto least = static_cast<int>(m.facts.range(size).low);
  const int pool = m.heap.add_pool(
      {m.heap[die].layout, size, least, most, is_sorted, m.graph.region(), m.guard(), m.at});
  return make_collection(m, Kind::list, m.heap.store(Contents{.length = size, .pool = pool}));
}

AbstractValue pool_of_sides(Machine& m, Id size, int most, Id sides, bool is_sorted) {
  Graph& graph = m.graph;
  if (most > kMostLaidOut) {
    const Interval reach = m.facts.range(sides);
    if (reach.size() > kMostSidesTried) decline_large_pool(m.at, is_sorted);
    std::vector<std::pair<int, AbstractValue>> cases;
    for (auto count = static_cast<int>(reach.low); count <= reach.high; ++count) {
      m.when(graph.equal(sides, m.constant(count)), [&] {
        cases.emplace_back(
            count, pool_of_fixed_die(m, size, most, plain_die(m, {1, count}).atom, is_sorted));
      });
    }
    return m.heap.pick(sides, cases);
  }
  std::vector<Id> faces;
  std::vector<Slot> slots;
  for (int die = 0; die < most; ++die) {
    const Id is_thrown = graph.less(m.constant(die), size);
    const Id face =
        graph.draw(Op::uniform, graph.region(), graph.both(m.guard(), is_thrown), sides, 0);
    faces.push_back(graph.select(is_thrown, face, Graph::kFalse));
    slots.push_back({is_thrown, {}});
  }
  if (is_sorted) sort_descending(m.heap, faces);
  for (int die = 0; die < most; ++die)
    slots[die].value = AbstractValue::whole(graph.plus(faces[die], 1));
  return make_collection(m, Kind::list, m.heap.store(std::move(slots), size, true));
}

}  // namespace

AbstractValue make_pool(Machine& m, AbstractValue size, AbstractValue die, bool is_sorted) {
  Graph& graph = m.graph;
  const Id asked = integer_of(m, size, "a pool needs a whole number of dice");
  die = m.require(die, Kind::die, "a pool needs a die, such as d6");
  m.fault_if(graph.less(m.constant(kMostPoolDice), asked), "a pool may have 10,000 dice at most");
  const Id count = graph.clamp(asked, Graph::kFalse, m.constant(kMostPoolDice));
  const auto most = static_cast<int>(m.facts.range(count).high);
  return m.by_atom(die, [&](Atom atom) {
    if (m.heap[atom].layout != kNoId) return pool_of_fixed_die(m, count, most, atom, is_sorted);
    return pool_of_sides(m, count, most, m.heap.read(atom, 0).number, is_sorted);
  });
}

bool may_be_pool(Heap& heap, AbstractValue value) {
  const auto all = heap.atoms(value);
  return std::any_of(all.begin(), all.end(), [&](Atom atom) {
    return kSequences.has(heap.kind(atom)) && heap.peek(heap.read(atom, 0)).pool != kNoId;
  });
}

AbstractValue laid_out(Heap& heap, Pool& pool) {
  if (pool.contents != kNoId) return {kContents, kNoId, pool.contents};
  if (pool.most > kMostLaidOut) decline_large_pool(pool.at, pool.is_sorted);
  Graph& graph = heap.graph();
  std::vector<Slot> slots;
  for (const Id face : faces_in_order(heap, pool)) {
    slots.push_back(
        {has_die(graph, pool, static_cast<int>(slots.size())), face_shown(heap, pool.die, face)});
  }
  const AbstractValue contents = heap.store(std::move(slots), pool.size, true);
  pool.contents = contents.number;
  return contents;
}

void throw_all_pools(Heap& heap) {
  for (int place = 0; place < heap.pool_count(); ++place) {
    Pool& pool = heap.pool(place);
    if (pool.most <= kMostLaidOut) {
      laid_out(heap, pool);
      continue;
    }
    for (int face = 1; face < heap.faces(pool.die).count(); ++face)
      split_run(heap, pool, face, true);
  }
}

Id dice_showing(Heap& heap, Pool& pool, int first, int end) {
  Graph& graph = heap.graph();
  if (first == 0 && end == heap.faces(pool.die).count()) return pool.size;
  Id count = Graph::kFalse;
  if (!pool.dice.empty()) {
    for (int die = 0; die < pool.most; ++die) {
      const Id face = pool.dice[die];
      const Id reaches =
          first == 0 ? has_die(graph, pool, die) : graph.at_most(graph.constant(first), face);
      count = graph.add(count, graph.both(reaches, graph.less(face, graph.constant(end))));
    }
    return count;
  }
  split_run(heap, pool, first, true);
  split_run(heap, pool, end, false);
  for (auto run = pool.runs.find(first); run != pool.runs.lower_bound(end); ++run) {
    count = graph.add(count, run->second);
  }
  return graph.minimum(count, graph.constant(graph.range(pool.size).high));
}

std::optional<Id> count_faces(Machine& m, Pool& pool, Callback<Id(AbstractValue)> passes) {
  Graph& graph = m.graph;
  const int faces = m.heap.faces(pool.die).count();
  // To ask about a face that no die shows must not be a fault.
  const Machine::Mark start = m.mark();
  std::vector<std::pair<int, Id>> runs;
  bool may_fail = false;
  try {
    for (int face = 0; face < faces; ++face) {
      m.spend();
      const Id flag = passes(face_shown(m.heap, pool.die, m.constant(face)));
      if (runs.empty() || runs.back().second != flag) runs.emplace_back(face, flag);
    }
  } catch (const PathEnds&) {
    may_fail = true;
  }
  if (may_fail || graph.mark().kept != start.graph.kept) {
    m.roll_back(start);
    return std::nullopt;
  }
  const auto draws = static_cast<int>(runs.size()) - 1;
  if (pool.runs.empty() && draws > 2 && pool.most <= std::min(kMostLaidOut, kDiceToADraw * draws)) {
    throw_singly(m.heap, pool);
    Id count = Graph::kFalse;
    for (int die = 0; die < pool.most; ++die) {
      const Id flag = passes(face_shown(m.heap, pool.die, pool.dice[die]));
      count = graph.add(count, graph.both(has_die(graph, pool, die), flag));
    }
    return count;
  }
  Id count = Graph::kFalse;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i].second == Graph::kFalse) continue;
    const int end = i + 1 < runs.size() ? runs[i + 1].first : faces;
    count = graph.add(
        count, graph.multiply(runs[i].second, dice_showing(m.heap, pool, runs[i].first, end)));
  }
  return graph.minimum(count, m.constant(graph.range(pool.size).high));
}

std::optional<Id> total_of(Machine& m, Pool& pool) {
  Graph& graph = m.graph;
  const int faces = m.heap.faces(pool.die).count();
  const auto shown = [&](Id face) { return face_shown(m.heap, pool.die, face); };
  const AbstractValue lowest = shown(Graph::kFalse);
  if (!lowest.is_integer()) return std::nullopt;
  const Interval each =
      hull(graph.range(lowest.number), graph.range(shown(m.constant(faces - 1)).number));
  const Interval bound = apply(Op::multiply, true, hull(each, {0, 0}), {0, 1.0 * pool.most}, {});
  if (bound.size() > kLargestWhole) return std::nullopt;

  // What each die shows above the lowest face, which is nothing for a die that is not thrown.
  Id total = graph.multiply(pool.size, lowest.number);
  const auto excess = [&](Id face) { return graph.subtract(shown(face).number, lowest.number); };
  if (pool.runs.empty() && pool.most <= std::min(kMostLaidOut, kDiceToADraw * faces)) {
    throw_singly(m.heap, pool);
  }
  for (const Id face : pool.dice) total = graph.add(total, excess(face));
  for (int face = faces; pool.dice.empty() && --face > 0;) {
    m.spend();
    const Id showing = dice_showing(m.heap, pool, face, face + 1);
    total = graph.add(total, graph.multiply(showing, excess(m.constant(face))));
  }
  return graph.clamp(total, m.constant(bound.low), m.constant(bound.high));
}

}  // namespace killdice::language::compiler
