#include "language/compiler/evaluator/machine.hpp"

#include <algorithm>
#include <limits>

namespace killdice::language::compiler {
namespace {

/// The cause of a step that is the condition of a branch.
constexpr JumpTarget kNoJump = std::numeric_limits<JumpTarget>::max();

// These keep the compiler's own time and memory in bounds, for each operation that the form may
// have. They count what is thrown away too.
constexpr std::int64_t kMostCompilingSteps = 50;
constexpr std::int64_t kMostNodesMade = 15;
constexpr std::int64_t kMostNodesSeen = 300;
constexpr std::int64_t kMostStored = 30;

}  // namespace

AbstractValue Machine::settle(AbstractValue value) {
  if (value.atom == kContents) return value;
  if (value.number != kNoId) value.number = facts.settle(value.number);
  if (!value.is_choice()) return value;
  value.code = facts.settle(value.code);
  const Interval codes = graph.range(value.code);
  const auto all = heap.atoms(value);
  const auto is_possible = [&](Atom atom) {
    return heap.code(atom) >= codes.low && heap.code(atom) <= codes.high;
  };
  if (std::all_of(all.begin(), all.end(), is_possible)) return value;
  std::vector<Atom> possible;
  std::copy_if(all.begin(), all.end(), std::back_inserter(possible), is_possible);
  return possible.empty() ? value : heap.choice(possible, value.code, value.number);
}

void Machine::fault_if(Id failed, std::string_view message) {
  failed = facts.settle(failed);
  if (failed == Graph::kFalse) return;
  std::vector<ir::FaultSite>& faults = graph.details().faults;
  faults.push_back({at, std::string(message)});
  graph.check(graph.both(guard(), failed), static_cast<int>(faults.size()) - 1);
  if (failed == Graph::kTrue) throw PathEnds();
  facts.assume(failed, false);
}

void Machine::fail(std::string_view message) {
  fault_if(Graph::kTrue, message);
  throw PathEnds();
}

AbstractValue Machine::require(AbstractValue value, Kinds kinds, std::string_view message) {
  if (heap.is_only(value, kinds)) return value;
  fault_if(graph.negate(heap.is_of(value, kinds)), message);
  return settle(heap.narrow(value, kinds));
}

void Machine::allow(std::int64_t operations) {
  most_operations = operations;
  // One step on a long list can make a great many.
  graph.most_nodes = 2 * kMostNodesMade * operations;
  graph.makes_left = kMostNodesSeen * operations;
}

void Machine::spend() {
  ++steps_;
  check_effort();
}

void Machine::check_effort() const {
  if (steps_ > kMostCompilingSteps * most_operations ||
      nodes_seen > kMostNodesSeen * most_operations ||
      graph.size() > kMostNodesMade * most_operations ||
      std::max<std::int64_t>(heap.slots_stored(), heap.cell_count()) >
          kMostStored * most_operations) {
    decline_as_too_large(at);
  }
}

void decline_as_too_large(Position at) {
  throw Declined{at,
                 "these rules come to more than 200,000 operations once their loops are written "
                 "out; keep a count of things that are alike, in place of a long list of them",
                 false};
}

Machine::Mark Machine::mark() const {
  return {heap.mark(),     facts.mark(),     path_.size(), jumps_.size(),
          targets_.size(), barriers_.size(), graph.mark()};
}

void Machine::unwind(const Mark& mark) {
  heap.roll_back(mark.heap);
  facts.roll_back(mark.facts);
  path_.resize(mark.path);
  jumped_ = false;
}

void Machine::roll_back(const Mark& mark) {
  unwind(mark);
  jumps_.resize(mark.jumps);
  targets_.resize(mark.targets);
  barriers_.resize(mark.barriers);
  graph.roll_back(mark.graph);
}

void Machine::pass(Id flag, JumpTarget cause) {
  path_.push_back({flag, graph.both(guard(), flag), cause});
  facts.assume(flag);
}

Id Machine::passed_since(const Mark& mark) {
  Id all = Graph::kTrue;
  for (std::size_t i = mark.path; i < path_.size(); ++i) all = graph.both(all, path_[i].flag);
  return all;
}

/// Whether any trial comes out at its end.
bool Machine::play_side(Id flag, Action side, Heap::Changes& changes) {
  const Mark start = mark();
  pass(flag, kNoJump);
  try {
    side();
  } catch (const PathEnds&) {
    jumped_ = true;
  }
  const bool comes_out = !jumped_;
  if (comes_out) changes = heap.changes_since(start.heap);
  unwind(start);
  return comes_out;
}

void Machine::branch(Id flag, Action yes, Action no) {
  flag = facts.settle(flag);
  if (graph.is_constant(flag)) return flag == Graph::kTrue ? yes() : no();
  const Mark start = mark();
  Heap::Changes if_yes;
  Heap::Changes if_no;
  const bool yes_comes_out = play_side(flag, yes, if_yes);
  const bool no_comes_out = play_side(graph.negate(flag), no, if_no);
  if (yes_comes_out && no_comes_out) {
    heap.apply(heap.merge(flag, std::move(if_yes), if_no));
  } else if (yes_comes_out || no_comes_out) {
    heap.apply(yes_comes_out ? if_yes : if_no);
    facts.assume(flag, yes_comes_out);
  } else {
    if (jumps_.size() == start.jumps) throw PathEnds();
    jumped_ = true;
    return;
  }
  pass_jumps_since(start);
}

void Machine::when(Id flag, Action yes) {
  branch(flag, yes, [] {});
}

AbstractValue Machine::choose(Id flag, Callback<AbstractValue()> yes,
                              Callback<AbstractValue()> no) {
  flag = facts.settle(flag);
  if (graph.is_constant(flag)) return flag == Graph::kTrue ? yes() : no();
  AbstractValue if_yes;
  AbstractValue if_no;
  branch(
      flag, [&] { if_yes = yes(); }, [&] { if_no = no(); });
  return heap.merge(flag, if_yes, if_no);
}

Id Machine::flag_if(Id flag, Callback<Id()> then) {
  return choose(
             flag, [&] { return AbstractValue::flag(then()); },
             [] { return AbstractValue::flag(Graph::kFalse); })
      .number;
}

AbstractValue Machine::by_kind(AbstractValue value,
                               Callback<AbstractValue(Kind, AbstractValue)> use) {
  const Kind first = heap.kind(heap.atoms(value).front());
  if (heap.is_only(value, first)) return use(first, value);
  return choose(
      heap.is_of(value, first), [&] { return use(first, settle(heap.narrow(value, first))); },
      [&] { return by_kind(heap.narrow(value, ~Kinds(first)), use); });
}

AbstractValue Machine::by_atom(AbstractValue value, Callback<AbstractValue(Atom)> use) {
  if (!value.is_choice()) return use(value.atom);
  std::vector<std::pair<int, AbstractValue>> cases;
  for (const Atom atom : heap.atoms(value)) {
    spend();
    when(heap.is(value, atom), [&] { cases.emplace_back(heap.code(atom), use(atom)); });
  }
  if (cases.empty()) throw PathEnds();
  return heap.pick(value.code, cases);
}

/// The conditions on a jump's way. Those may be left out that only say that the trial made no
/// earlier jump, if the caller gives earlier jumps the right of way.
Id Machine::condition_of(const Jump& jump, std::size_t from, JumpTarget ignored_below) {
  Id all = Graph::kTrue;
  for (std::size_t i = from; i < jump.path.size(); ++i) {
    if (jump.path[i].cause >= ignored_below) all = graph.both(all, jump.path[i].flag);
  }
  return all;
}

void Machine::pass_jumps_since(const Mark& mark) {
  if (jumps_.size() == mark.jumps) return;
  Id any = Graph::kFalse;
  JumpTarget innermost = 0;
  for (std::size_t i = mark.jumps; i < jumps_.size(); ++i) {
    any = graph.either(any, condition_of(jumps_[i], mark.path, static_cast<int>(targets_.size())));
    innermost = std::max(innermost, jumps_[i].target);
  }
  pass(graph.negate(any), innermost);
}

void Machine::jump(JumpTarget target) {
  if (!barriers_.empty() && target < barriers_.back()->round) {
    Barrier& barrier = *barriers_.back();
    barrier.ways.insert(target);
    heap.write(barrier.way_out, whole(target));
    heap.write(barrier.again, AbstractValue::flag(Graph::kFalse));
    target = barrier.round;
  }
  const Mark& start = targets_[target];
  if (path_.size() == start.path && jumps_.size() == start.jumps) {
    jumps_.push_back({target, false});
  } else {
    steps_ += static_cast<std::int64_t>(path_.size() + heap.mark() - start.heap);
    jumps_.push_back({target, true, path_, heap.changes_since(start.heap)});
  }
  jumped_ = true;
}

void Machine::with_target(Callback<void(JumpTarget)> body) {
  const Mark start = mark();
  const auto target = static_cast<JumpTarget>(targets_.size());
  targets_.push_back(start);
  try {
    body(target);
  } catch (const PathEnds&) {
    jumped_ = true;
  }
  targets_.pop_back();

  const auto lands_here = [&](const Jump& jump) { return jump.target == target; };
  const auto first = jumps_.begin() + static_cast<std::ptrdiff_t>(start.jumps);
  if (std::none_of(first, jumps_.end(), lands_here)) {
    if (jumped_ && first == jumps_.end()) throw PathEnds();
    return;
  }
  if (!first->noted) {
    jumps_.pop_back();
    jumped_ = false;
    return;
  }

  bool has_state = !jumped_;
  Heap::Changes merged = has_state ? heap.changes_since(start.heap) : Heap::Changes();
  unwind(start);
  for (std::size_t i = jumps_.size(); i-- > start.jumps;) {
    Jump& jump = jumps_[i];
    if (!lands_here(jump)) continue;
    merged = std::exchange(has_state, true) ? heap.merge(condition_of(jump, start.path, target + 1),
                                                         std::move(jump.changes), merged)
                                            : std::move(jump.changes);
    spend();
  }
  heap.apply(merged);
  jumps_.erase(std::remove_if(first, jumps_.end(), lands_here), jumps_.end());
  pass_jumps_since(start);
}

void Machine::play_round(Barrier& barrier, Action body) {
  path_.push_back({Graph::kTrue, Graph::kTrue, kNoJump});
  barrier.round = static_cast<JumpTarget>(targets_.size());
  barriers_.push_back(&barrier);
  try {
    with_target([&](JumpTarget) { body(); });
  } catch (const PathEnds&) {
    jumped_ = true;
  }
  barriers_.pop_back();
}

}  // namespace killdice::language::compiler
