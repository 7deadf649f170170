// Effects and constants.
#include "vector/batch/player/notes.hpp"

#include <algorithm>

#include "language/checks/walks.hpp"
#include "language/errors.hpp"
#include "language/interpreter/builder.hpp"
#include "language/limits.hpp"
#include "language/syntax/overloaded.hpp"
#include "language/values/dice.hpp"
#include "language/values/lists.hpp"

namespace killdice::vector::batch {
namespace {

using namespace language;

constexpr std::size_t kMostVariables = 2000;
constexpr int kLargestSize = 1'000'000;
constexpr Effects kAnything = {true, true, true, true, kLargestSize};

void operator|=(Effects& all, const Effects& more) {
  all.acts |= more.acts;
  all.changes_lists |= more.changes_lists;
  all.loops |= more.loops;
  all.repeats |= more.repeats;
  all.size = std::min(all.size + more.size, kLargestSize);
}

/// Then `+=` with it is a fault on a list.
bool is_surely_number(const Expr& expr) {
  if (const auto* binary = expr.as<Binary>()) {
    if (binary->op == BinaryOp::multiply)
      return is_surely_number(*binary->left) && is_surely_number(*binary->right);
    return binary->op != BinaryOp::add || is_surely_number(*binary->left) ||
           is_surely_number(*binary->right);
  }
  const auto* call = expr.as<Call>();
  if (call == nullptr) return expr.as<Literal>() || expr.as<Compare>() || expr.as<Unary>();
  const Gives gives = call->signature().gives;
  return gives == Gives::flag || gives == Gives::number || gives == Gives::count;
}

Effects effects_of_setting(const Expr& target) {
  Effects effects;
  for_each_expr(target, [&](const Expr& part) {
    effects.acts |= part.as<Field>() != nullptr || part.as<Index>() != nullptr;
    effects.changes_lists |= part.as<Index>() != nullptr;  // it may add to a dict
  });
  return effects;
}

bool has_generator(const Expr& walked) {
  if (!is_lazy(walked)) return false;
  bool found = walked.as<Comprehension>() != nullptr;
  for_each_child(walked, [&](const Expr& part) { found |= has_generator(part); });
  return found;
}

}  // namespace

Notes::Notes(const Rulebook& rulebook, bool keeps_a_log)
    : rulebook_(rulebook),
      keeps_a_log_(keeps_a_log),
      nodes_(rulebook.program.nodes),
      functions_(rulebook.program.functions.size()),
      progress_(functions_.size()) {
  static constexpr Position kStart{};
  heap_.at = &kStart;
  heap_.in_top_level = true;
  for (const auto& [names, shape] : rulebook.script->shapes) {
    for (std::size_t i = 0; i < names.size(); ++i) field_numbers_[names[i]] = shape.numbers[i];
  }
  for (waiting_ = {rulebook.program.play}; !waiting_.empty();) {
    const int function = waiting_.back();
    waiting_.pop_back();
    effects_of(function);
  }
}

void Notes::refuse(Position at, const std::string& message) const {
  throw Refusal(message_at(rulebook_.program.sources, at, message), "reference");
}

const Effects& Notes::effects_of(int function) {
  if (progress_[function] == Progress::done) return functions_[function].effects;
  if (progress_[function] == Progress::under_way) return kAnything;
  if (height_ > kMostHeight) {
    waiting_.push_back(function);
    return kAnything;
  }
  const language::Function& own = rulebook_.program.functions[function];
  if (own.locals.size() > kMostVariables)
    refuse(own.at, "this function has more than 2,000 variables; keep them in a list");
  const int height = rulebook_.script->routines[function].height;
  progress_[function] = Progress::under_way;
  height_ += height;
  functions_[function].effects = note(own.body);
  height_ -= height;
  note_variables(function);
  progress_[function] = Progress::done;
  return functions_[function].effects;
}

Effects Notes::note_call(const Expr& expr, const Call& call) {
  if (call.builtin == Builtin::none) return effects_of(call.function);
  if (call.builtin == Builtin::zip && has_generator(expr)) {
    refuse(expr.at,
           "the vector engine cannot take this generator in a zip; put square brackets around it, "
           "to make a list");
  }
  if (call.builtin == Builtin::record) {
    std::vector<std::string> names;
    names.reserve(call.arguments.size());
    for (const Argument& argument : call.arguments) names.push_back(argument.keyword);
    nodes_[expr.number].shape = &rulebook_.script->shapes.at(names);
  }
  const bool changes = call.has(trait::changes_list);
  return {.acts = changes || call.has(trait::throws_dice) || call.has(trait::logs),
          .changes_lists = changes,
          .repeats = call.builtin == Builtin::range};
}

Value Notes::constant_of(const Expr& expr) {
  if (const Value die = written_die(heap_, expr); !die.is_unset()) return die;
  if (const auto* sequence = expr.as<Sequence>(); sequence != nullptr && sequence->is_tuple) {
    const auto varies = [&](const ExprPtr& item) { return (*this)[*item].constant.is_unset(); };
    if (std::any_of(sequence->items.begin(), sequence->items.end(), varies)) return Value::unset();
    List& tuple = new_list(heap_, static_cast<int>(sequence->items.size()));
    for (const ExprPtr& item : sequence->items) push(heap_, tuple, (*this)[*item].constant);
    return Value::of(Type::tuple, &tuple);
  }
  const auto* literal = expr.as<Literal>();
  if (literal == nullptr) return Value::unset();
  return std::visit(Overloaded{
                        [](std::monostate) { return Value::none(); },
                        [](bool flag) { return Value::of_flag(flag); },
                        [](int number) { return Value::of_whole(number); },
                        [](double number) { return Value::of_decimal(number); },
                        [&](const std::string& word) { return rulebook_.script->word(word); },
                    },
                    literal->value);
}

Effects Notes::note(const Expr& expr) {
  if (const auto* call = expr.as<Call>();
      call != nullptr && call->has(trait::logs) && !keeps_a_log_)
    return {};
  Effects effects = {.repeats = expr.as<Comprehension>() != nullptr, .size = 1};
  for_each_child(expr, [&](const Expr& part) { effects |= note(part); });
  if (const auto* call = expr.as<Call>()) effects |= note_call(expr, *call);
  if (const auto* comprehension = expr.as<Comprehension>()) {
    std::size_t parts = 0;
    for (const Clause& clause : comprehension->clauses) {
      effects |= effects_of_setting(*clause.target);
      parts += 1 + clause.conditions.size();
    }
    if (parts > kMostNesting)
      refuse(expr.at, "this has more than 100 fors and ifs; write it as loops");
  }
  Note& own = nodes_[expr.number];
  if (const auto* field = expr.as<Field>()) {
    const auto found = field_numbers_.find(field->name);
    own.field = found != field_numbers_.end() ? found->second : 0;
  }
  own.constant = constant_of(expr);
  return own.effects = effects;
}

Effects Notes::note(const Block& block) {
  Effects all;
  for (const Statement& statement : block) {
    if (statement.as<Print>() != nullptr) continue;
    Effects effects = {.size = 1};
    const auto note_loop = [&](const Block& body, int steps_of_head) {
      effects |= note(body);
      effects.loops = effects.repeats = true;
      nodes_[statement.number].steps = steps_of_head + cost_of(body);
    };
    if (const auto* assertion = statement.as<Assert>()) {
      effects |= note(*assertion->condition);
    } else {
      for_each_child(statement, [&](const Expr& expr) { effects |= note(expr); });
    }
    if (const auto* assign = statement.as<Assign>()) {
      for (const ExprPtr& target : assign->targets) effects |= effects_of_setting(*target);
    } else if (const auto* update = statement.as<Update>()) {
      const bool grows = update->op == BinaryOp::multiply ||
                         (update->op == BinaryOp::add && !is_surely_number(*update->value));
      effects |= {.acts = grows || update->target->as<Name>() == nullptr, .changes_lists = grows};
    } else if (const auto* choice = statement.as<If>()) {
      for (const If::Branch& branch : choice->branches) effects |= note(branch.body);
      effects |= note(choice->otherwise);
    } else if (const auto* as_while = statement.as<While>()) {
      note_loop(as_while->body, cost_of(*as_while->condition));
    } else if (const auto* as_for = statement.as<For>()) {
      effects |= effects_of_setting(*as_for->target);
      note_loop(as_for->body, cost_of(*as_for->target));
    }
    all |= nodes_[statement.number].effects = effects;
  }
  return all;
}

}  // namespace killdice::vector::batch
