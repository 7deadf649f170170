#include <fmt/core.h>

#include "language/compiler/evaluator/changes.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {
namespace {

/// A function that is inside itself more often than this is taken to recur for as long as the dice
/// say.
constexpr int kDeepestRecursion = 12;

/// Whether it neither throws dice nor changes anything.
bool can_ask_twice(const Expr& condition) {
  bool is_plain = true;
  for_each_expr(condition, [&](const Expr& part) {
    const auto* call = part.as<Call>();
    is_plain = is_plain && (call == nullptr || call->builtin == Builtin::len);
  });
  return is_plain;
}

}  // namespace

Evaluator::Evaluator(Machine& machine, const Setup& setup)
    : m_(machine),
      graph_(machine.graph),
      heap_(machine.heap),
      setup_(setup),
      program_(setup.rulebook->program),
      active_(program_.functions.size()) {}

AbstractValue Evaluator::call_function(int function, std::span<const AbstractValue> arguments) {
  const Function& called = program_.functions[function];
  if (active_[function] >= kDeepestRecursion) {
    throw Declined{m_.at, fmt::format("{} calls itself; write it with a `while` loop", called.name),
                   false};
  }
  if (calls_ >= kMostCallDepth) m_.fail("functions call one another more than 100 deep");
  const Scoped inside(active_[function], active_[function] + 1);
  const Scoped deeper(calls_, calls_ + 1);

  const auto slots = static_cast<int>(called.locals.size());
  Frame frame = {function, heap_.make_cells(slots), heap_.make_cells(1), 0};
  const Scoped current(frame_, &frame);
  m_.with_target([&](JumpTarget end) {
    frame.end = end;
    for (std::size_t slot = 0; slot < called.locals.size(); ++slot) {
      AbstractValue value = slot < arguments.size() ? arguments[slot] : AbstractValue();
      if (value.atom == kUnborn) {
        value = slot < called.parameters.size()
                    ? heap_.import(setup_.globals[called.parameters[slot].default_global])
                    : AbstractValue{kUnset};
      }
      heap_.write(frame.cells + static_cast<int>(slot), value);
    }
    execute(called.body);
    if (!m_.has_jumped()) leave_function({kNone});
  });
  const AbstractValue result = heap_.read(frame.result);
  heap_.write(frame.result, {});
  return result;
}

void Evaluator::leave_function(AbstractValue result) {
  for (Cell cell = frame_->cells; cell < frame_->result; ++cell) heap_.write(cell, {});
  heap_.write(frame_->result, result);
  m_.jump(frame_->end);
}

LoopSite Evaluator::site_here() const {
  return {m_.at, frame_->cells, frame_->result - frame_->cells};
}

void Evaluator::execute(const Block& block) {
  const Scoped deeper(depth_, depth_ + 1);
  for (const Statement& statement : block) {
    execute(statement);
    if (m_.has_jumped()) return;
  }
}

void Evaluator::execute(const Statement& statement) {
  m_.at = statement.at;
  m_.spend();
  if (const auto* assignment = statement.as<Assign>()) {
    if (is_lazy(*assignment->value)) {
      const Contents& items = heap_.open(gather(source_of(*assignment->value)));
      return unpack(*assignment->targets.front(), items);
    }
    const AbstractValue value = evaluate(*assignment->value);
    for (const ExprPtr& target : assignment->targets) assign(*target, value);
  } else if (const auto* update = statement.as<Update>()) {
    execute(*update, statement.at);
  } else if (const auto* choice = statement.as<If>()) {
    execute(*choice);
  } else if (const auto* alone = statement.as<Evaluate>()) {
    evaluate(*alone->value);
  } else if (const auto* leaving = statement.as<Return>()) {
    leave_function(evaluate_or_none(leaving->value));
  } else if (statement.as<While>() || statement.as<For>()) {
    execute_loop(statement);
  } else if (statement.as<Break>() || statement.as<Continue>()) {
    m_.jump(statement.as<Break>() ? frame_->loop_end : frame_->round_end);
  } else if (const auto* assertion = statement.as<Assert>()) {
    execute(*assertion, statement.at);
  }
}

void Evaluator::execute(const If& choice) {
  if (choice.branches.size() == 1) {
    return m_.branch(
        condition(*choice.branches[0].condition), [&] { execute(choice.branches[0].body); },
        [&] { execute(choice.otherwise); });
  }
  m_.with_target([&](JumpTarget end) {
    for (const If::Branch& branch : choice.branches) {
      m_.when(condition(*branch.condition), [&] {
        execute(branch.body);
        if (!m_.has_jumped()) m_.jump(end);
      });
      if (m_.has_jumped()) return;
    }
    execute(choice.otherwise);
  });
}

void Evaluator::execute(const Update& update, Position at) {
  const Expr& target = *update.target;
  const auto* index = target.as<Index>();
  const auto* field = target.as<Field>();
  const AbstractValue object = index   ? evaluate(*index->object)
                               : field ? evaluate(*field->object)
                                       : AbstractValue();
  const Place place = index ? place_of(index->index) : Place();
  m_.at = target.at;
  const AbstractValue old = index   ? subscript(m_, object, place)
                            : field ? read_field(m_, object, field->name)
                                    : evaluate(target);

  const bool walks = is_lazy(*update.value);
  const AbstractValue change =
      walks ? make_collection(m_, Kind::list, gather(source_of(*update.value)))
            : evaluate(*update.value);
  m_.at = at;
  const AbstractValue updated = m_.by_kind(old, [&](Kind kind, AbstractValue part) {
    if (kind == Kind::list && update.op == BinaryOp::add) {
      extend(m_, part, view(m_, change));
    } else if (kind == Kind::list && update.op == BinaryOp::multiply) {
      change_contents(m_, part, [&](const Contents& list) {
        return repeated(m_, list, integer_of(m_, change));
      });
    } else {
      return combine(update.op, part, change);
    }
    return part;
  });

  m_.at = target.at;
  if (index) return write_item(m_, object, place, updated);
  if (field) return write_field(m_, object, field->name, updated);
  assign(target, updated);
}

void Evaluator::execute(const Assert& assertion, Position at) {
  const Id failed = m_.facts.settle(graph_.negate(condition(*assertion.condition)));
  if (failed == Graph::kFalse) return;
  std::string message;
  const Expr* given = assertion.message.get();
  if (const auto* text = given ? given->as<Text>() : nullptr) {
    for (const Text::Part& part : text->parts) message += part.before + (part.value ? "..." : "");
  } else if (const auto* literal = given ? given->as<Literal>() : nullptr) {
    if (const auto* word = std::get_if<std::string>(&literal->value)) message = *word;
  }
  constexpr std::size_t kLongestMessage = 300;
  m_.at = at;
  m_.fault_if(failed,
              message.empty() ? "this assert has failed" : printable(message, kLongestMessage));
}

void Evaluator::execute_loop(const Statement& statement) {
  const auto [known, is_new] = live_slots_.try_emplace(frame_->function);
  if (is_new) known->second = live_slots_of(program_.functions[frame_->function]);
  LoopSite site = site_here();
  site.live = &known->second.around.at(&statement).before;

  m_.with_target([&](JumpTarget loop_end) {
    const auto play_round = [&](const Block& body) {
      m_.with_target([&](JumpTarget round_end) {
        const Scoped breaks(frame_->loop_end, loop_end);
        const Scoped continues(frame_->round_end, round_end);
        execute(body);
      });
    };
    if (const auto* loop = statement.as<While>()) {
      const auto test = [&] { return condition(*loop->condition); };
      return repeat_while(m_, site, test, [&] {
        if (can_ask_twice(*loop->condition)) m_.facts.assume(test());
        play_round(loop->body);
      });
    }
    const For& loop = *statement.as<For>();
    walk(source_of(*loop.items), site, [&](AbstractValue item) {
      assign(*loop.target, item);
      play_round(loop.body);
    });
  });
}

void Evaluator::assign(const Expr& target, AbstractValue value) {
  if (const auto* name = target.as<Name>()) return heap_.write(frame_->cells + name->slot, value);
  if (const auto* field = target.as<Field>()) {
    const AbstractValue record = evaluate(*field->object);
    m_.at = target.at;
    return write_field(m_, record, field->name, value);
  }
  if (const auto* index = target.as<Index>()) {
    const AbstractValue object = evaluate(*index->object);
    const Place place = place_of(index->index);
    m_.at = target.at;
    return write_item(m_, object, place, value);
  }
  m_.at = target.at;
  unpack(target, view(m_, value));
}

void Evaluator::unpack(const Expr& target, const Contents& items) {
  constexpr const char* kWrongCount = "the number of values differs from the number of names";
  const Exprs& targets = target.as<Sequence>()->items;
  m_.at = target.at;
  m_.fault_if(
      graph_.negate(graph_.equal(items.length, m_.constant(static_cast<double>(targets.size())))),
      kWrongCount);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const AbstractValue item = item_at(heap_, items, m_.constant(static_cast<double>(i)));
    if (item.atom == kUnborn) m_.fail(kWrongCount);
    assign(*targets[i], m_.settle(item));
  }
}

}  // namespace killdice::language::compiler
