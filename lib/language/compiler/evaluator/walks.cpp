// Walking lists, ranges and generators. A list is walked slot by slot, each under its flag.
#include <algorithm>

#include "language/checks/walks.hpp"
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/dice.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"
#include "language/compiler/evaluator/pools.hpp"

namespace killdice::language::compiler {

Source Evaluator::source_of(const Expr& expr) {
  if (!is_lazy(expr)) return source_of(expr, evaluate(expr));
  if (const auto* comprehension = expr.as<Comprehension>()) {
    Source source = {.form = Source::Form::generator, .generator = comprehension};
    source.inner.push_back(source_of(*comprehension->clauses.front().items));
    return source;
  }
  const Call& call = *expr.as<Call>();
  Source source = {
      .form = call.builtin == Builtin::zip ? Source::Form::zip : Source::Form::enumerate,
      .numbers = {Graph::kFalse, Graph::kTrue, kNoId}};
  for (const Argument& argument : call.arguments) {
    if (call.builtin == Builtin::zip && argument.parameter != kFurther) {
      source.strict = condition(*argument.value);
    } else if (call.builtin == Builtin::enumerate && argument.parameter == 1) {
      source.numbers.start = integer_of(m_, evaluate(*argument.value));
    } else {
      source.inner.push_back(source_of(*argument.value));
    }
  }
  m_.at = expr.at;
  if (call.builtin != Builtin::reversed) return source;
  Source turned = std::move(source.inner.front());
  if (turned.form == Source::Form::range) {
    const Progression all = turned.numbers;
    turned.numbers = {all.at(graph_, graph_.plus(all.length, -1)),
                      graph_.subtract(Graph::kFalse, all.step), all.length};
  }
  turned.backwards = true;
  return turned;
}

Source Evaluator::source_of(const Expr& expr, AbstractValue object) {
  m_.at = expr.at;
  Source source = source_of(object);
  source.are_fresh_rolls = as_call(expr, Builtin::rolls) != nullptr;
  return source;
}

Source Evaluator::source_of(AbstractValue object) {
  object = m_.require(object, kWalkable, "this is not a list, a tuple, a dict or a range");
  if (heap_.is_only(object, Kind::range)) {
    return {.form = Source::Form::range, .numbers = progression_of(m_, object)};
  }
  Source source = {.object = object};
  {
    const Scoped noting(heap_.reads, &source.watched);
    source.contents = items_of(m_, object);
  }
  if (heap_.reads != nullptr) {
    heap_.reads->insert(heap_.reads->end(), source.watched.begin(), source.watched.end());
  }
  return source;
}

/// The items as they are now, with a fault if their number has changed.
const Contents& Evaluator::look_again(const Source& source) {
  const bool is_unchanged =
      std::all_of(source.watched.begin(), source.watched.end(),
                  [&](auto& cell) { return heap_.read(cell.first) == cell.second; });
  const Contents& before = heap_.open(source.contents);
  if (is_unchanged) return before;
  if (source.object.atom == kUnborn) {
    m_.decline("this loop changes what a generator in its zip reads; make the generator a list");
  }
  const Contents& now = view(m_, source.object);
  m_.fault_if(graph_.negate(graph_.equal(now.length, before.length)),
              "the loop has changed the length of what it walks; walk a copy, as in list(...)");
  return now;
}

void Evaluator::walk_items(const Source& source, const LoopSite& site, Visit visit) {
  const int place = site.must_unroll ? kNoId : heap_.peek(source.contents).pool;
  if (place != kNoId && source.are_fresh_rolls) {
    const Pool& rolls = heap_.pool(place);
    return repeat_count(m_, site, rolls.size, [&](Id) {
      visit(face_shown(heap_, rolls.die, draw_face(heap_, rolls.die, graph_.region(), m_.guard())));
    });
  }
  if (place != kNoId && heap_.pool(place).is_sorted && heap_.pool(place).most > kMostLaidOut) {
    Pool& pool = heap_.pool(place);
    const int faces = heap_.faces(pool.die).count();
    for (int step = 0; step < faces && !m_.has_jumped(); ++step) {
      const int face = source.backwards ? step : faces - 1 - step;
      repeat_count(m_, site, dice_showing(heap_, pool, face, face + 1),
                   [&](Id) { visit(face_shown(heap_, pool.die, m_.constant(face))); });
    }
    return;
  }

  const Contents& list = heap_.open(source.contents);
  const std::size_t size = list.slots.size();
  const auto is_alike = [](const Slot& a, const Slot& b) { return a.present == b.present; };
  for (std::size_t step = 0; step < size && !m_.has_jumped(); ++step) {
    m_.spend();
    const std::size_t i = source.backwards ? size - 1 - step : step;
    m_.when(list.slots[i].present, [&] {
      m_.at = site.at;
      const Contents& now = look_again(source);
      const bool is_in_place =
          &now == &list || std::equal(now.slots.begin(), now.slots.end(), list.slots.begin(),
                                      list.slots.end(), is_alike);
      const AbstractValue item =
          is_in_place ? now.slots[i].value : item_at(heap_, now, places_of(graph_, list)[i]);
      if (item.atom == kUnborn) throw PathEnds();
      visit(m_.settle(item));
    });
  }
  m_.at = site.at;
  if (!m_.has_jumped()) look_again(source);
}

void Evaluator::walk_clauses(const Comprehension& comprehension, std::size_t clause,
                             const Source& source, const LoopSite& site, Action each) {
  const Clause& own = comprehension.clauses[clause];
  walk(source, site, [&](AbstractValue item) {
    assign(*own.target, item);
    Id passes = Graph::kTrue;
    for (const ExprPtr& test : own.conditions) {
      passes = m_.flag_if(passes, [&] { return condition(*test); });
    }
    m_.when(passes, [&] {
      if (clause + 1 == comprehension.clauses.size()) return each();
      walk_clauses(comprehension, clause + 1, source_of(*comprehension.clauses[clause + 1].items),
                   site, each);
    });
  });
}

void Evaluator::walk(const Source& source, const LoopSite& site, Visit visit) {
  const Scoped deeper(depth_, depth_ + 1);
  switch (source.form) {
    case Source::Form::items:
      return walk_items(source, site, visit);
    case Source::Form::zip:
      return walk_zip(source, site, visit);
    case Source::Form::range:
      return repeat_count(m_, site, source.numbers.length,
                          [&](Id place) { visit(item_of(source, place)); });
    case Source::Form::generator:
      return walk_clauses(*source.generator, 0, source.inner.front(), site,
                          [&] { visit(evaluate(*source.generator->element)); });
    case Source::Form::enumerate:
      break;
  }
  // Where the items fill dense slots, the counter is a constant in each.
  const auto extent = extent_of(source);
  if (extent && extent->second && source.inner.front().form == Source::Form::items &&
      extent->first != kNoId && graph_.range(extent->first).high <= kMostLaidOut) {
    Source numbers = {.form = Source::Form::range, .numbers = source.numbers};
    numbers.numbers.length = m_.constant(kMostItems);
    return walk_zip({.form = Source::Form::zip, .inner = {numbers, source.inner.front()}}, site,
                    visit);
  }
  const Cell counter = heap_.make_cells(1);
  heap_.write(counter, AbstractValue::whole(source.numbers.start));
  walk(source.inner.front(), site, [&](AbstractValue item) {
    const AbstractValue number = heap_.read(counter);
    heap_.write(counter, AbstractValue::whole(graph_.plus(number.number, 1)));
    visit(make_sequence(m_, Kind::tuple, {number, item}));
  });
  heap_.write(counter, {});
}

AbstractValue Evaluator::gather(const Source& source) {
  if (source.form == Source::Form::items) {
    const bool is_plain =
        source.watched.size() == 1 && heap_.read(source.watched[0].first) == source.contents;
    const AbstractValue now = is_plain ? source.contents : heap_.store(look_again(source));
    return source.backwards ? reversed(heap_, heap_.open(now)) : now;
  }
  const Machine::Mark start = m_.mark();
  LoopSite site = site_here();
  site.must_unroll = true;
  std::vector<Slot> slots;
  walk(source, site, [&](AbstractValue item) { slots.push_back({m_.passed_since(start), item}); });
  if (const auto extent = extent_of(source)) {
    return heap_.store(std::move(slots), extent->first, extent->second);
  }
  // A filter leaves no more than there was.
  const bool is_filter =
      source.form == Source::Form::generator && source.generator->clauses.size() == 1;
  const auto before = is_filter ? extent_of(source.inner.front()) : std::nullopt;
  const AbstractValue kept = heap_.store(std::move(slots));
  if (!before) return kept;
  Contents bounded = heap_.peek(kept);
  bounded.length = graph_.minimum(bounded.length, m_.constant(graph_.range(before->first).high));
  return heap_.store(std::move(bounded));
}

}  // namespace killdice::language::compiler
