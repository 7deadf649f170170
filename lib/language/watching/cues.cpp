#include "language/watching/cues.hpp"

#include <algorithm>

#include "language/checks/walks.hpp"
#include "language/syntax/spelt_out.hpp"
#include "model/display.hpp"

namespace killdice::language {
namespace {

bool is_a_throw(const Expr& expr) {
  const auto* call = expr.as<Call>();
  // A choice tells of itself.
  return call != nullptr && call->has(trait::throws_dice) && call->builtin != Builtin::choose;
}

template <class Test>
bool has_part(const Expr& expr, const Test& test) {
  bool found = false;
  for_each_expr(expr, [&](const Expr& part) { found = found || test(part); });
  return found;
}

void find_throwers(const Program& program, std::vector<Cues::OfFunction>& functions) {
  std::vector<std::vector<std::size_t>> callers(functions.size());
  std::vector<std::size_t> waiting;
  for (std::size_t place = 0; place < functions.size(); ++place) {
    if (program.functions[place].replaced) continue;
    for_each_expr(program.functions[place].body, [&](const Expr& expr) {
      functions[place].throws |= is_a_throw(expr);
      if (as_call(expr, Builtin::choose) != nullptr) waiting.push_back(place);
      if (const Call* call = as_call(expr, Builtin::none)) callers[call->function].push_back(place);
    });
    if (functions[place].throws) waiting.push_back(place);
  }
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    if (std::exchange(functions[waiting[next]].leads_to_dice, true)) continue;
    waiting.insert(waiting.end(), callers[waiting[next]].begin(), callers[waiting[next]].end());
  }
}

/// "squads" of `squads[i].men`.
std::string variable_of(const Expr& target) {
  if (const auto* index = target.as<Index>()) return variable_of(*index->object);
  if (const auto* field = target.as<Field>()) return field->name;
  const auto* name = target.as<Name>();
  return name != nullptr ? name->text : "";
}

class CueFinder {
 public:
  CueFinder(Cues& cues, const Function& function, const Cues::OfFunction& own, bool is_play)
      : cues_(cues),
        function_(function),
        is_told_(own.leads_to_dice || is_play),
        is_play_(is_play) {}

  void block(const Block& statements, bool is_in_loop) {
    for (const Statement& statement : statements) {
      if (statement.as<Print>() != nullptr) continue;
      line(statement);
      if (const auto* choice = statement.as<If>()) {
        for (const If::Branch& branch : choice->branches) block(branch.body, is_in_loop);
        block(choice->otherwise, is_in_loop);
      }
      const auto* as_for = statement.as<For>();
      const auto* as_while = statement.as<While>();
      if (as_for == nullptr && as_while == nullptr) continue;
      const Block& body = as_for != nullptr ? as_for->body : as_while->body;
      const bool has_rounds =
          is_told_ && !is_in_loop && (as_for == nullptr || counts_turns(*as_for));
      if (has_rounds && !body.empty()) cues_.statements[body[0].number].loop = &statement;
      block(body, true);
    }
  }

 private:
  bool counts_turns(const For& loop) const {
    const std::string name = model::case_folded(variable_of(*loop.target));
    return is_play_ || name.find("turn") != std::string::npos ||
           name.find("round") != std::string::npos;
  }

  void line(const Statement& statement) {
    Cues::OfStatement& cue = cues_.statements[statement.number];
    for_each_child(statement, [&](const Expr& expr) {
      for_each_expr(expr, [&](const Expr& part) { in_call(part, cue); });
    });
    if (const auto* update = statement.as<Update>()) {
      target(*update->target, nullptr, cue);
    } else if (const auto* assign = statement.as<Assign>()) {
      for (const ExprPtr& each : assign->targets) target(*each, assign->value.get(), cue);
      cue.variable = variable_of(*assign->targets[0]);
    }
    // What a function gives back is told as its answer.
    if (cue.thrown.empty() && (is_play_ || statement.as<Return>() == nullptr))
      for_each_child(statement, [&](const Expr& expr) { label_throws(expr); });
  }

  void in_call(const Expr& expr, Cues::OfStatement& cue) {
    const auto* call = expr.as<Call>();
    if (call == nullptr) return;
    cues_.exprs[expr.number].makes_record =
        call->builtin == Builtin::record || call->builtin == Builtin::copy;
    if (!call->has(trait::changes_list)) return;
    container(*call->argument(0));
    cue.variable = variable_of(*call->argument(0));
  }

  /// A list that a helper builds for itself is nothing to tell of.
  void container(const Expr& object) {
    const auto* name = object.as<Name>();
    cues_.exprs[object.number].is_changed =
        is_told_ || name == nullptr || name->slot < std::ssize(function_.parameters);
  }

  /// `value` is null for `+=` and its like.
  void target(const Expr& set, const Expr* value, Cues::OfStatement& cue) {
    if (const auto* field = set.as<Field>()) {
      cues_.exprs[field->object->number].is_changed = true;
      cues_.exprs[field->object->number].field = &field->name;
    } else if (const auto* index = set.as<Index>()) {
      container(*index->object);
    } else if (const auto* several = set.as<Sequence>()) {
      for (const ExprPtr& item : several->items) target(*item, value, cue);
    } else if (const auto* name = set.as<Name>(); name != nullptr && is_told_) {
      const auto is_itself = [&](const Expr& part) {
        const auto* other = part.as<Name>();
        return other != nullptr && other->scope == name->scope && other->slot == name->slot;
      };
      if (value == nullptr || has_part(*value, is_itself)) {
        cue.changed.push_back(name);
      } else if (has_part(*value, is_a_throw)) {
        cue.thrown.push_back(name);
      }
    }
  }

  /// The throw is told with what counts it, or holds it against something.
  void label_throws(const Expr& expr) {
    if (!has_part(expr, is_a_throw)) return;
    const auto* call = expr.as<Call>();
    const bool is_a_fold = call != nullptr && call->builtin != Builtin::none &&
                           !call->has(trait::changes_list) && !call->has(trait::further_keywords) &&
                           !call->has(trait::lazy);
    if (is_a_fold || expr.as<Compare>() != nullptr || expr.as<Comprehension>() != nullptr) {
      cues_.exprs[expr.number].label = spelt_out(expr) + ":";
    } else {
      for_each_child(expr, [&](const Expr& part) { label_throws(part); });
    }
  }

  Cues& cues_;
  const Function& function_;
  /// Whether its own variables and rounds are.
  bool is_told_;
  bool is_play_;
};

}  // namespace

Cues::Cues(const Program& program)
    : exprs(program.nodes), statements(program.nodes), functions(program.functions.size()) {
  find_throwers(program, functions);
  for (int place = 0; place < std::ssize(functions); ++place) {
    const Function& function = program.functions[place];
    if (!function.replaced)
      CueFinder(*this, function, functions[place], place == program.play)
          .block(function.body, false);
  }
}

}  // namespace killdice::language
