// The built-in functions that walk a list. What they keep from item to item is in cells, so the
// walk may be unrolled or a loop region.
#include "language/compiler/evaluator/comparisons.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/pools.hpp"
#include "language/compiler/evaluator/sorting.hpp"

namespace killdice::language::compiler {
namespace {

/// A cell for the length of a fold.
class Accumulator {
 public:
  Accumulator(Heap& heap, AbstractValue first) : heap_(heap), cell_(heap.make_cells(1)) {
    set(first);
  }

  AbstractValue get() const { return heap_.read(cell_); }
  void set(AbstractValue value) const { heap_.write(cell_, value); }
  /// Its last value. The cell is forgotten, so that no branch around has to merge it.
  AbstractValue take() const {
    const AbstractValue last = get();
    set({});
    return last;
  }

 private:
  Heap& heap_;
  Cell cell_;
};

}  // namespace

AbstractValue Evaluator::sum(const Source& items, AbstractValue start) {
  const Position at = m_.at;
  if (items.form == Source::Form::items && may_be_pool(heap_, items.object)) {
    if (items.object.is_choice()) {
      return m_.by_atom(items.object,
                        [&](Atom atom) { return sum(source_of(AbstractValue{atom}), start); });
    }
    Pool& pool = heap_.pool(heap_.peek(items.contents).pool);
    if (const auto total = start.is_integer() ? total_of(m_, pool) : std::nullopt) {
      return combine(BinaryOp::add, start, AbstractValue::whole(*total));
    }
  }
  const Accumulator total(heap_, start);
  walk(items, site_here(), [&](AbstractValue item) {
    m_.at = at;
    total.set(combine(BinaryOp::add, m_.settle(total.get()), item));
  });
  return total.take();
}

AbstractValue Evaluator::first_where(const Source& items, Callback<Id(AbstractValue)> stops,
                                     Callback<AbstractValue(AbstractValue)> answer,
                                     Callback<AbstractValue()> otherwise) {
  const Position at = m_.at;
  const Accumulator found(heap_, {});
  m_.with_target([&](JumpTarget end) {
    walk(items, site_here(), [&](AbstractValue item) {
      m_.at = at;
      m_.when(stops(item), [&] {
        found.set(answer(item));
        m_.jump(end);
      });
    });
    m_.at = at;
    if (!m_.has_jumped()) found.set(otherwise());
  });
  return found.take();
}

AbstractValue Evaluator::key_of(const Lambda* key, AbstractValue item) {
  if (key == nullptr) return item;
  const Scoped here(m_.at, m_.at);
  assign(*key->parameter, item);
  return evaluate(*key->body);
}

AbstractValue Evaluator::extreme(const Arguments& arguments, bool greatest) {
  const Position at = m_.at;
  const Accumulator has_any(heap_, AbstractValue::flag(Graph::kFalse));
  const Accumulator best(heap_, {kUnset});
  const Accumulator best_key(heap_, {kUnset});
  const auto so_far = [&](AbstractValue value) { return heap_.narrow(value, ~Kinds(Kind::unset)); };
  const auto consider = [&](AbstractValue item) {
    m_.at = at;
    const AbstractValue key = key_of(arguments.key, item);
    const auto compare_with_best = [&] {
      const AbstractValue leader = so_far(best_key.get());
      const Id wins = greatest ? precedes(m_, leader, key) : precedes(m_, key, leader);
      AbstractValue winner = heap_.merge(wins, key, leader);
      if (heap_.is_only(key, Kind::number) && heap_.is_only(leader, Kind::number)) {
        winner.number = greatest ? graph_.maximum(key.number, leader.number)
                                 : graph_.minimum(key.number, leader.number);
      }
      best_key.set(winner);
      best.set(arguments.key ? heap_.merge(wins, item, so_far(best.get())) : winner);
    };
    m_.branch(has_any.get().number, compare_with_best, [&] {
      best.set(item);
      best_key.set(key);
    });
    has_any.set(AbstractValue::flag(Graph::kTrue));
  };
  if (arguments.items) walk(*arguments.items, site_here(), consider);
  m_.at = at;
  best_key.take();
  const AbstractValue found = best.take();
  return m_.choose(
      has_any.take().number, [&] { return so_far(found); },
      [&] {
        if (!arguments.has(2)) m_.fail("there is nothing to choose from; give it a default=...");
        return arguments.at(2);
      });
}

AbstractValue Evaluator::sorted(const Contents& list, const Lambda* key, AbstractValue reverse) {
  const Id descending = truth_of(m_, reverse);
  Contents keyed = {{}, list.length, list.dense};
  for (const Slot& slot : list.slots) {
    m_.when(slot.present, [&] {
      keyed.slots.push_back({slot.present, slot.value, key_of(key, slot.value)});
    });
  }
  return m_.choose(
      descending, [&] { return sorted_by_keys(m_, keyed, true); },
      [&] { return sorted_by_keys(m_, keyed, false); });
}

}  // namespace killdice::language::compiler
