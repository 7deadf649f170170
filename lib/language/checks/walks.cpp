#include "language/checks/walks.hpp"

namespace killdice::language {

void for_each_statement(const Program& program, Reach reach,
                        const std::function<void(const Statement&)>& visit) {
  for_each_statement(program.top_level, visit);
  for (const Function& function : program.functions) {
    if (reach == Reach::all || !function.replaced) for_each_statement(function.body, visit);
  }
}

void for_each_expr(const Program& program, Reach reach,
                   const std::function<void(const Expr&)>& visit) {
  for_each_statement(program, reach, [&](const Statement& statement) {
    for_each_child(statement, [&](const Expr& expr) { for_each_expr(expr, visit); });
    const auto* define = statement.as<Define>();
    if (define == nullptr) return;
    for (const FunctionParameter& parameter : program.functions[define->function].parameters) {
      if (parameter.default_value) for_each_expr(*parameter.default_value, visit);
    }
  });
}

Position place_of_global(const Program& program, int global) {
  Position at;
  for_each_expr(program.top_level, [&](const Expr& expr) {
    const auto* name = expr.as<Name>();
    if (name != nullptr && name->scope == Scope::global && name->slot == global) at = expr.at;
  });
  return at;
}

const Call* as_call(const Expr& expr, Builtin builtin) {
  const auto* call = expr.as<Call>();
  return call != nullptr && call->builtin == builtin ? call : nullptr;
}

bool is_walked(const Call& call, const Argument& argument) {
  return is_lazy(*argument.value) ||
         (call.uses(argument, use::walked) && !call.uses(argument, use::whole));
}

bool is_fresh(const Expr& value) {
  if (const auto* call = value.as<Call>()) return call->has(trait::fresh);
  return value.as<Sequence>() != nullptr || value.as<DictLiteral>() != nullptr ||
         value.as<Comprehension>() != nullptr || value.as<Slice>() != nullptr ||
         value.as<Binary>() != nullptr || value.as<Literal>() != nullptr;
}

}  // namespace killdice::language
