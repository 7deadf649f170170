#include "language/interpreter/script.hpp"

#include <algorithm>

#include "language/checks/walks.hpp"
#include "language/interpreter/builder.hpp"
#include "model/key.hpp"

namespace killdice::language {
namespace {

/// A statement is a step, and so is each further handful of the expressions in it.
constexpr int kExprsInStep = 8;
constexpr int kSlotsInStep = 32;

int height_of(const Block& block) {
  int height = 0;
  for (const Statement& statement : block) {
    for_each_child(statement, [&](const Expr& expr) { height = std::max(height, expr.height); });
    if (const auto* loop = statement.as<While>()) height = std::max(height, height_of(loop->body));
    if (const auto* loop = statement.as<For>()) height = std::max(height, height_of(loop->body));
    if (const auto* choice = statement.as<If>()) {
      for (const If::Branch& branch : choice->branches)
        height = std::max(height, height_of(branch.body));
      height = std::max(height, height_of(choice->otherwise));
    }
  }
  return height + 1;
}

int count_exprs(const Expr& expr) {
  int count = 0;
  for_each_expr(expr, [&](const Expr&) { ++count; });
  return count;
}

}  // namespace

int cost_of(const Expr& expr) { return 1 + count_exprs(expr) / kExprsInStep; }

int cost_of(const Block& block) {
  int cost = 0;
  for (const Statement& statement : block) {
    // Adding a `print` makes no other job, so it may not move a limit or the size of a block.
    if (statement.as<Print>() != nullptr || statement.as<Pass>() != nullptr) continue;
    int exprs = 0;
    for_each_child(statement, [&](const Expr& expr) { exprs += count_exprs(expr); });
    cost += 1 + exprs / kExprsInStep;
    const auto* choice = statement.as<If>();
    if (choice == nullptr) continue;
    int longest = cost_of(choice->otherwise);
    for (const If::Branch& branch : choice->branches)
      longest = std::max(longest, cost_of(branch.body));
    cost += longest;
  }
  return cost;
}

Script::Script(const Program& its_program, Observed observed) : program(its_program) {
  static constexpr Position kStart{};
  heap.at = &kStart;
  heap.in_top_level = true;
  Builder(*this, observed).build();
}

void Builder::build() {
  const Program& program = script_.program;
  find_shapes();
  for (std::size_t place = 0; place < program.functions.size(); ++place) {
    auto& [last, count] = defs_[program.functions[place].name];
    last = static_cast<int>(place);
    ++count;
  }
  script_.routines.resize(program.functions.size());  // calls point at them
  for (const Statement& statement : program.top_level)
    script_.top_level.push_back(&step(statement));
  for (std::size_t place = 0; place < program.functions.size(); ++place) {
    script_.routines[place] = routine(program.functions[place]);
  }
  script_.play = &call_of_play();
}

void Builder::add_shape(const std::vector<std::string>& names) {
  const auto [entry, is_new] = script_.shapes.emplace(names, Shape{names, {}});
  if (!is_new) return;
  Shape& shape = entry->second;
  for (const std::string& name : names) {
    const FieldKey key{name, static_cast<int>(fields_.size()) + 1, &shape,
                       static_cast<int>(shape.numbers.size())};
    shape.numbers.push_back(fields_.emplace(name, key).first->second.number);
    shape.keys.push_back(model::key_of(name));
  }
}

void Builder::find_shapes() {
  std::vector<std::vector<std::string>> all;
  for_each_expr(script_.program, Reach::all, [&](const Expr& expr) {
    const Call* call = as_call(expr, Builtin::record);
    if (call == nullptr) return;
    all.emplace_back().reserve(call->arguments.size());
    for (const Argument& argument : call->arguments) all.back().push_back(argument.keyword);
  });
  for (const SheetInRules& read : script_.program.sheets) all.push_back(read.fields);
  for (const std::vector<std::string>& names : all) add_shape(names);
  if (!script_.program.has_upgrades) return;
  for (std::vector<std::string>& names : all) {
    if (std::count(names.begin(), names.end(), kUpgradesField) == 0)
      names.emplace_back(kUpgradesField);
    add_shape(names);
  }
}

Routine Builder::routine(const Function& function) {
  in_replaced_function_ = function.replaced;
  Routine made{&function, static_cast<int>(function.locals.size())};
  std::span<const Statement> body = function.body;
  const Return* last = body.empty() || is_observed_ ? nullptr : body.back().as<Return>();
  if (last != nullptr && last->value) {
    made.answer = operand(*last->value);
    body = body.first(body.size() - 1);
  }
  made.body = is_observed_ ? observed(function, steps(body)) : steps(body);
  made.cost = 1 + cost_of(function.body) + made.frame_size / kSlotsInStep;
  made.height = height_of(function.body);
  return made;
}

}  // namespace killdice::language
