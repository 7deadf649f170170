#include <fmt/core.h>

#include <algorithm>

#include "language/expression/translator.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {

ir::Id ExpressionTranslator::compare(const Compare& chain, Id guard) {
  Id holds = ir::Graph::kTrue;
  Operand left = operand_of(*chain.operands.front(), guard);
  for (std::size_t link = 0; link < chain.ops.size(); ++link) {
    const CompareOp op = chain.ops[link];
    const Expr& next = *chain.operands[link + 1];
    const Id reached = graph_.both(guard, holds);
    if (op == CompareOp::in || op == CompareOp::not_in) {
      if (link + 1 < chain.ops.size()) throw Mistake(next.at, "put 'and' after this list");
      const Id found = is_among(left, next, reached);
      return graph_.both(holds, op == CompareOp::in ? found : graph_.negate(found));
    }
    if (op == CompareOp::is || op == CompareOp::is_not) {
      throw Mistake(next.at, "write == or != to compare");
    }
    const Operand right = operand_of(next, reached);
    Id one = ir::kNoId;
    if (op == CompareOp::equal || op == CompareOp::not_equal) {
      one = equal(left, right, reached);
    } else {
      const Id a = as_number(left, reached).id;
      const Id b = as_number(right, reached).id;
      one = op == CompareOp::less || op == CompareOp::at_least ? graph_.less(a, b)
                                                               : graph_.less(b, a);
    }
    const bool is_opposite =
        op == CompareOp::not_equal || op == CompareOp::at_least || op == CompareOp::at_most;
    holds = graph_.both(holds, is_opposite ? graph_.negate(one) : one);
    left = right;
  }
  return holds;
}

ir::Id ExpressionTranslator::is_among(const Operand& item, const Expr& items, Id guard) {
  const auto* list = items.as<Sequence>();
  if (list == nullptr || list->items.empty()) {
    throw Mistake(items.at, "'in' needs a list after it, such as [1, 3, 5]");
  }
  Id found = ir::Graph::kFalse;
  for (const ExprPtr& each : list->items) {
    found = graph_.either(found, equal(item, operand_of(*each, guard), guard));
  }
  return found;
}

ir::Id ExpressionTranslator::equal(const Operand& a, const Operand& b, Id guard) {
  if (a.parameter != nullptr && b.spelt) return is_word(a, b);
  if (b.parameter != nullptr && a.spelt) return is_word(b, a);
  if (!a.number && !b.number && a.parameter != nullptr) return graph_.equal(a.word, b.word);
  if (!a.number || !b.number) {
    const Id first = as_number(a, guard).id;  // one of these says what is wrong
    return graph_.equal(first, as_number(b, guard).id);
  }
  // A parameter that may be a word is, as a word, equal to no number.
  const auto word = [&](const Operand& one) {
    return one.parameter != nullptr ? one.word : graph_.constant(ExpressionCode::kNoWord);
  };
  return graph_.both(graph_.equal(word(a), word(b)), graph_.equal(a.number->id, b.number->id));
}

ir::Id ExpressionTranslator::is_word(const Operand& holder, const Operand& word) {
  const std::vector<std::string>& choices = holder.parameter->domain.words;
  const std::string spelt = word.spelt.value_or("");
  if (std::find(choices.begin(), choices.end(), spelt) == choices.end()) {
    throw Mistake(word.at, fmt::format("{} is never '{}'; give {}", holder.parameter->name,
                                       printable(spelt, std::string::npos),
                                       model::describe_allowed(*holder.parameter)));
  }
  return graph_.equal(holder.word, graph_.constant(code_.number_of(spelt)));
}

}  // namespace killdice::language
