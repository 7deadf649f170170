// A function that ends without a `return` gives None, which a test takes for False.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/slips/experiments.hpp"
#include "language/slips/extent.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

bool is_flag(const Expr& expr, bool wanted) {
  const auto* literal = expr.as<Literal>();
  const bool* flag = literal != nullptr ? std::get_if<bool>(&literal->value) : nullptr;
  return flag != nullptr && *flag == wanted;
}

/// Whether a `break` in the block leaves the loop that the block belongs to.
bool breaks_out(const Block& block) {
  return std::any_of(block.begin(), block.end(), [](const Statement& one) {
    const auto* choice = one.as<If>();
    if (choice == nullptr) return one.as<Break>() != nullptr;
    return breaks_out(choice->otherwise) ||
           std::any_of(choice->branches.begin(), choice->branches.end(),
                       [](const If::Branch& branch) { return breaks_out(branch.body); });
  });
}

bool may_run_off(const Block& block) {
  return std::all_of(block.begin(), block.end(), [](const Statement& one) {
    if (const auto* loop = one.as<While>()) {
      const bool is_endless = is_flag(*loop->condition, true) || number_of(*loop->condition);
      return !is_endless || breaks_out(loop->body);
    }
    if (const auto* check = one.as<Assert>()) return !is_flag(*check->condition, false);
    const auto* choice = one.as<If>();
    if (choice == nullptr) return one.as<Return>() == nullptr;
    return may_run_off(choice->otherwise) ||
           std::any_of(choice->branches.begin(), choice->branches.end(),
                       [](const If::Branch& branch) { return may_run_off(branch.body); });
  });
}

enum class Doubt : std::uint8_t { none, if_it_runs_off, sure };

/// `replaces_whole_rule` is whether an earlier def of its name always gave an answer.
Doubt doubt_about(const Function& function, bool replaces_whole_rule, const InferredTypes& types) {
  std::vector<const Expr*> answers;
  for_each_statement(function.body, [&](const Statement& one) {
    if (const auto* back = one.as<Return>(); back != nullptr && back->value)
      answers.push_back(back->value.get());
  });
  const auto all = [&](const auto& test) {
    return std::all_of(answers.begin(), answers.end(), test);
  };
  if (answers.empty()) return Doubt::none;
  if (all([](const Expr* answer) { return is_flag(*answer, false); })) return Doubt::sure;
  // A search gives what it finds or else nothing, and so does a function that picks a record.
  const Statement& last = function.body.back();
  const bool is_search = last.as<For>() != nullptr || last.as<While>() != nullptr;
  const bool gives_numbers =
      all([&](const Expr* answer) { return types.of(*answer).only(TypeSet::numeric); });
  if (!replaces_whole_rule && (is_search || !gives_numbers)) return Doubt::none;
  // Several `if`s may cover every case between them.
  return answers.size() == 1 && !is_search ? Doubt::sure : Doubt::if_it_runs_off;
}

[[noreturn]] void refuse_missing_return(const Function& function) {
  throw Mistake(function.at,
                fmt::format("{} can reach its end with no return, and then gives no answer, which "
                            "a test takes for False; end it with a return for the other cases, or "
                            "with return False or return 0 if that is meant",
                            function.name));
}

}  // namespace

void check_returns(const Evidence& evidence) {
  const Program& program = evidence.program;
  std::set<int> tested;
  for_each_expr(program, Reach::in_force, [&](const Expr& expr) {
    const Call* call = as_call(expr, Builtin::none);
    if (call != nullptr && evidence.flow.is_tested(expr)) tested.insert(call->function);
    if (as_call(expr, Builtin::result) == nullptr) return;
    for_each_child(expr, [&](const Expr& counted) {
      if (const Call* rule = as_call(counted, Builtin::none)) tested.insert(rule->function);
    });
  });
  std::set<std::string> whole_rules;
  for (const Function& function : program.functions) {
    if (function.replaced && !may_run_off(function.body)) whole_rules.insert(function.name);
  }
  std::vector<int> doubtful;
  for (const int place : tested) {
    const Function& function = program.functions[place];
    if (function.replaced || !may_run_off(function.body)) continue;
    const Doubt doubt = doubt_about(function, whole_rules.contains(function.name), evidence.types);
    if (doubt == Doubt::sure) refuse_missing_return(function);
    if (doubt == Doubt::if_it_runs_off) doubtful.push_back(place);
  }
  if (const std::optional<std::size_t> found = find_running_off(evidence.rulebook, doubtful))
    refuse_missing_return(program.functions[doubtful[*found]]);
}

}  // namespace killdice::language
