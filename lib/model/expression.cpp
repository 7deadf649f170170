#include "model/expression.hpp"

namespace killdice::model {

Metric Expression::as_metric() const {
  const char* const plain = yes_no ? "The trial fits this test." : "Worked out in each trial.";
  return {name,
          yes_no ? MetricType::yes_no : MetricType::number,
          name,
          "",
          body.empty() ? plain : body,
          bounds};
}

const Expression* given_in(const Expressions& expressions) {
  return !expressions.empty() && expressions.back().is_given ? &expressions.back() : nullptr;
}

std::size_t find_or_add(Expressions& expressions, const Expression& expression) {
  for (std::size_t index = 0; index < expressions.size(); ++index) {
    if (expressions[index].name == expression.name) return index;
  }
  expressions.push_back(expression);
  return expressions.size() - 1;
}

}  // namespace killdice::model
