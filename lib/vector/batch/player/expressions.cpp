#include "language/syntax/overloaded.hpp"
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/machine/records.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {

const Wide& Player::constant(const Expr& expr) {
  Wide& known = constants_[expr.number];
  if (known.is_unset()) known = importer_.import(notes_[expr].constant);
  return known;
}

const Wide& Player::variable(const Expr& expr, const language::Name& name) {
  constexpr const char* kUnset =
      "this name has no value yet; give it one before this line, whichever way the ifs above go";
  const bool is_local = name.scope == language::Scope::local;
  if (const int cell = notes_[expr].cell; cell != Note::kNoCell)
    m_.blame(expr.at).fault_if(m_.columns.negate(m_.flags_in(frame_->cells, cell)), kUnset);
  const Wide& value = is_local ? m_.read(frame_->cells, name.slot) : global(name.slot);
  if (value.is_unset()) m_.blame(expr.at).fail(kUnset);
  return value;
}

Wide Player::sequence(const Expr& expr, const language::Sequence& sequence) {
  if (!notes_[expr].constant.is_unset()) return constant(expr);
  boost::container::small_vector<Wide, 4> items;
  for (const language::ExprPtr& item : sequence.items) items.push_back(evaluate(*item));
  return make_dense(m_, sequence.is_tuple ? Type::tuple : Type::list, items,
                    static_cast<double>(items.size()));
}

Wide Player::comprehension(const Expr& expr, const language::Comprehension& comprehension) {
  Source source = {Source::Form::generator, &expr};
  source.parts.push_back(source_of(*comprehension.clauses[0].items));
  if (!comprehension.key) {
    Items items = collect(source);
    m_.blame(expr.at);
    return checked_list(m_, std::move(items));
  }
  Wide dict = batch::make_dict(m_);
  const Machine::Saved entered = m_.save();
  const Walk how = {site_of(expr.number), 1, notes_[expr].effects.changes_lists};
  walk_clauses(expr, 0, source.parts[0], how, [&] {
    const Wide key = evaluate(*comprehension.key);
    const Wide value = evaluate(*comprehension.element);
    set_entry(m_.blame(comprehension.key->at), dict, key, value);
  });
  m_.restore(entered);
  return dict;
}

/// Dice are added only by a `+` or a `-` that is written.
Wide Player::sum_as_written(const Expr& expr, BinaryOp op, const Wide& left, const Wide& right) {
  if (!notes_[expr].constant.is_unset()) return constant(expr);
  m_.blame(expr.at);
  if (!(left.types() | right.types()).meets(Type::die)) return calculate(m_, op, left, right);
  return by_type(m_, left, [&](const Wide& a) {
    return by_type(m_, right, [&](const Wide& b) {
      return (a.types() | b.types()).meets(Type::die) ? sum_of_dice(m_, op, a, b)
                                                      : calculate(m_, op, a, b);
    });
  });
}

Wide Player::evaluate_or_none(const language::ExprPtr& expr) {
  return expr ? evaluate(*expr) : Wide::none();
}

Place Player::place_of(const language::ExprPtr& expr) {
  Wide given = evaluate_or_none(expr);
  const bool may_be_negative = given.number().low() < 0;
  return {std::move(given), may_be_negative && has_minus_in_front(expr.get())};
}

Wide Player::evaluate(const Expr& expr) {
  using namespace language;
  ++m_.nodes;
  if (const auto* name = expr.as<Name>()) return variable(expr, *name);
  if (const auto* field = expr.as<Field>()) {
    const int number = notes_[expr].field;
    if (const auto* name = field->object->as<Name>()) {
      const Wide& object = variable(*field->object, *name);
      return read_field(m_.blame(expr.at), object, number);
    }
    const Wide object = evaluate(*field->object);
    return read_field(m_.blame(expr.at), object, number);
  }
  return std::visit(
      Overloaded{
          [&](const Binary& node) {
            const Wide left = evaluate(*node.left);
            const Wide right = evaluate(*node.right);
            if (node.op > BinaryOp::subtract || (is_numeric(left) && is_numeric(right)))
              return calculate(m_.blame(expr.at), node.op, left, right);
            return sum_as_written(expr, node.op, left, right);
          },
          [&](const Call& node) { return call(expr, node); },
          [&](const Compare& node) { return Wide::flag(comparison(expr, node)); },
          [&](const Logical& node) { return logical(node); },
          [&](const Conditional& node) { return conditional(node); },
          [&](const Sequence& node) { return sequence(expr, node); },
          [&](const Comprehension& node) { return comprehension(expr, node); },
          [&](const Unary& node) {
            if (node.op == UnaryOp::not_) return Wide::flag(condition(expr));
            const Wide operand = evaluate(*node.operand);
            return with_sign(m_.blame(expr.at), operand, node.op == UnaryOp::minus);
          },
          [&](const Index& node) {
            const Wide object = evaluate(*node.object);
            const Place place = place_of(node.index);
            m_.blame(expr.at);
            return item_of(object, place);
          },
          [&](const Slice& node) {
            const Wide object = evaluate(*node.object);
            const Place start = place_of(node.start);
            const Place stop = place_of(node.stop);
            const Wide step = evaluate_or_none(node.step);
            return sliced(m_.blame(expr.at), object, start, stop, step);
          },
          [&](const DictLiteral& node) {
            Wide dict = batch::make_dict(m_);
            for (std::size_t i = 0; i < node.keys.size(); ++i) {
              const Wide key = evaluate(*node.keys[i]);
              const Wide value = evaluate(*node.values[i]);
              set_entry(m_.blame(node.keys[i]->at), dict, key, value);
            }
            return dict;
          },
          [&](const auto&) -> Wide { return constant(expr); },
      },
      expr.node);
}

}  // namespace killdice::vector::batch
