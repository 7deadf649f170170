// Python's scopes. A name that a function sets anywhere is that function's own throughout; a
// comprehension or a lambda has its own variables; and every other name is the top level's.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "language/advice.hpp"
#include "language/checks/arguments.hpp"
#include "language/checks/checks.hpp"
#include "language/checks/spelling.hpp"
#include "language/syntax/expressions.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

using Slots = std::map<std::string, int>;

/// The visitor hears whether the statement only updates the name, as `+=` does.
void for_each_name_set_in(const Block& block,
                          const std::function<void(const Expr&, bool)>& visitor) {
  for_each_statement(block, [&](const Statement& statement) {
    const auto visit = [&](const Expr& target) {
      visitor(target, statement.as<Update>() != nullptr);
    };
    if (const auto* assign = statement.as<Assign>()) {
      for (const ExprPtr& target : assign->targets) for_each_name_set(*target, visit);
    }
    if (const auto* update = statement.as<Update>()) for_each_name_set(*update->target, visit);
    if (const auto* loop = statement.as<For>()) for_each_name_set(*loop->target, visit);
    if (const auto* declare = statement.as<Declare>()) for_each_name_set(*declare->target, visit);
  });
}

void add_slot(const std::string& name, Slots& slots, std::vector<std::string>& names) {
  if (slots.emplace(name, names.size()).second) names.push_back(name);
}

class Resolver {
 public:
  explicit Resolver(Program& program) : program_(program) {}

  void resolve() {
    find_functions();
    for_each_name_set_in(program_.top_level, [&](const Expr& target, bool updates) {
      const std::string& name = target.as<Name>()->text;
      if (functions_.contains(name)) {
        // A file comes before those that it includes, so the lower one is the house rule.
        const Position def = program_.functions[functions_.at(name)].at;
        if (def.file < target.at.file) {
          throw Mistake(def,
                        fmt::format("'{0}' is a value in the included game, not a function; to "
                                    "change it write {0} = ..., or give this function another name",
                                    name));
        }
        throw Mistake(
            target.at,
            fmt::format("'{}' is also a function's name; give the variable another", name));
      }
      add_slot(name, globals_, program_.globals);
      first_set_.emplace(name, target.at);
      if (!updates) assigned_.insert(name);
    });
    frame_ = &program_.top_level_locals;
    block(program_.top_level);
    for (Function& function : program_.functions) resolve_function(function);
  }

 private:
  void find_functions() {
    for (std::size_t place = 0; place < program_.functions.size(); ++place) {
      const Function& function = program_.functions[place];
      if (std::set<std::string_view>{"param", "include", "print", "result"}.contains(
              function.name)) {
        throw Mistake(function.at,
                      fmt::format("'{}' is the language's own; give this function another name",
                                  function.name));
      }
      const auto [earlier, is_first] = functions_.emplace(function.name, place);
      if (!is_first) program_.functions[earlier->second].replaced = true;
      earlier->second = static_cast<int>(place);
    }
  }

  void resolve_function(Function& function) {
    function_ = &function;
    frame_ = &function.locals;
    scopes_.assign(1, {});
    assigned_.clear();
    already_set_.clear();
    for (const FunctionParameter& parameter : function.parameters) {
      if (!already_set_.insert(parameter.name).second) {
        throw Mistake(parameter.at, fmt::format("'{}' is in this def twice; give one another name",
                                                parameter.name));
      }
      add_slot(parameter.name, scopes_[0], *frame_);
    }
    for_each_name_set_in(function.body, [&](const Expr& target, bool updates) {
      add_slot(target.as<Name>()->text, scopes_[0], *frame_);
      if (!updates) assigned_.insert(target.as<Name>()->text);
    });
    block(function.body);
  }

  void block(Block& statements) {
    for (Statement& one : statements) statement(one);
  }

  /// In the order of evaluation, so that a name that is read before it is set shows.
  void statement(Statement& one) {
    if (auto* assign = one.as<Assign>()) {
      expr(*assign->value);
      for (const ExprPtr& each : assign->targets) target(*each);
    } else if (auto* declare = one.as<Declare>()) {
      expr(*declare->call);
      target(*declare->target);
    } else if (auto* loop = one.as<For>()) {
      expr(*loop->items);
      target(*loop->target);
      block(loop->body);
    } else if (auto* choice = one.as<If>()) {
      for (If::Branch& branch : choice->branches) {
        expr(*branch.condition);
        block(branch.body);
      }
      block(choice->otherwise);
    } else if (auto* define = one.as<Define>()) {
      defaults(define->function);
    } else {
      if (auto* update = one.as<Update>()) check_is_set_before(*update->target);
      for_each_child(one, [&](Expr& child) { expr(child); });
      if (auto* repeat = one.as<While>()) block(repeat->body);
    }
  }

  void defaults(int place) {
    Function& function = program_.functions[place];
    for (FunctionParameter& parameter : function.parameters) {
      if (!parameter.default_value) continue;
      expr(*parameter.default_value);
      parameter.default_global = static_cast<int>(program_.globals.size());
      program_.globals.push_back(fmt::format("{}({})", function.name, parameter.name));
    }
    defined_[function.name] = place;
  }

  /// `hits += 1` with no `hits =` above it.
  void check_is_set_before(const Expr& target) const {
    const auto* name = target.as<Name>();
    if (name == nullptr || already_set_.contains(name->text)) return;
    if (function_ != nullptr && globals_.contains(name->text)) return;  // `variable` says more
    if (assigned_.contains(name->text)) return;  // further down a loop, perhaps
    throw Mistake(target.at,
                  fmt::format("'{0}' has no value to change yet; {1}", name->text,
                              nearest_or(name->text, known_names(),
                                         fmt::format("start it above with {} = 0", name->text))));
  }

  void target(Expr& set) {
    if (auto* name = set.as<Name>()) {
      if (scopes_.size() == (function_ != nullptr ? 1U : 0U)) already_set_.insert(name->text);
      variable(*name, set.at);
    } else if (auto* sequence = set.as<Sequence>()) {
      for (const ExprPtr& item : sequence->items) target(*item);
    } else {
      expr(set);
    }
  }

  void expr(Expr& one) {
    if (auto* name = one.as<Name>()) return variable(*name, one.at);
    if (auto* comprehension = one.as<Comprehension>()) return clauses(*comprehension);
    if (auto* lambda = one.as<Lambda>()) {
      add_slot(lambda->parameter->as<Name>()->text, scopes_.emplace_back(), *frame_);
    }
    if (auto* call = one.as<Call>()) callee(*call, one.at);
    if (const auto* binary = one.as<Binary>()) check_is_no_remark(*binary, one.at);
    for_each_child(one, [&](Expr& child) { expr(child); });
    if (one.as<Lambda>() != nullptr) scopes_.pop_back();
  }

  /// `men = 8 // riflemen`.
  void check_is_no_remark(const Binary& binary, Position at) const {
    const auto* name = binary.right->as<Name>();
    if (binary.op != BinaryOp::floor_divide || name == nullptr || scope_of(name->text) != nullptr ||
        !nearest_or(name->text, known_names(), "").empty())
      return;
    throw Mistake(at, fmt::format("// divides, and nothing here is called '{}'; if it is a remark, "
                                  "start it with #, or else give it a value first",
                                  name->text));
  }

  void clauses(Comprehension& comprehension) {
    expr(*comprehension.clauses[0].items);
    scopes_.emplace_back();
    for (const Clause& clause : comprehension.clauses) {
      for_each_name_set(*clause.target, [&](const Expr& set) {
        add_slot(set.as<Name>()->text, scopes_.back(), *frame_);
      });
    }
    for (const Clause& clause : comprehension.clauses) {
      if (&clause != comprehension.clauses.data()) expr(*clause.items);
      target(*clause.target);
      for (const ExprPtr& condition : clause.conditions) expr(*condition);
    }
    if (comprehension.key) expr(*comprehension.key);
    expr(*comprehension.element);
    scopes_.pop_back();
  }

  /// The innermost scope that has the name, or null.
  const Slots* scope_of(const std::string& name) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      if (scope->contains(name)) return &*scope;
    }
    return globals_.contains(name) ? &globals_ : nullptr;
  }

  std::vector<std::string> known_names() const {
    std::vector<std::string> names;
    for (const Slots& scope : scopes_) {
      for (const auto& [name, slot] : scope) names.push_back(name);
    }
    for (const auto& [name, slot] : globals_) names.push_back(name);
    return names;
  }

  void variable(Name& name, Position at) {
    const Slots* scope = scope_of(name.text);
    if (scope == nullptr) refuse_variable(name.text, at);
    name.scope = scope == &globals_ ? Scope::global : Scope::local;
    name.slot = scope->at(name.text);
    if (function_ != nullptr && scope == scopes_.data() && globals_.contains(name.text) &&
        !already_set_.contains(name.text)) {
      throw Mistake(
          at, fmt::format("'{0}' is set at the top level, on line {1}, so a function cannot "
                          "change it; copy it first, as in {0}_now = {0}, and change the copy",
                          name.text, first_set_.at(name.text).line));
    }
  }

  [[noreturn]] void refuse_variable(const std::string& name, Position at) const {
    if (functions_.contains(name)) {
      throw Mistake(
          at,
          fmt::format("'{0}' is a function; put round brackets after it, as in {0}(...)", name));
    }
    for (const Function& other : program_.functions) {
      const bool has_it =
          std::find(other.locals.begin(), other.locals.end(), name) != other.locals.end();
      if (&other == function_ || !has_it || function_ == nullptr) continue;
      const std::string hint = fmt::format(
          "the one in {} is that function's own, so pass it in or return it", other.name);
      throw Mistake(at, fmt::format("nothing here is called '{}'; {}", name,
                                    nearest_or(name, known_names(), hint)));
    }
    if (const Signature* builtin = find_function(name);
        builtin != nullptr && nearest_or(name, known_names(), "").empty()) {
      throw Mistake(at, fmt::format("'{}' is a function; put round brackets after it, as in {}",
                                    name, builtin->example));
    }
    throw Mistake(at, unknown_variable(name, known_names()));
  }

  void callee(Call& call, Position at) {
    if (call.is_method) {
      const Signature* method = find_method(call.name);
      if (method == nullptr) throw Mistake(at, unknown_method(call.name));
      return match_arguments(call, at, *method);
    }
    const Signature* builtin = find_function(call.name);
    if (const Slots* scope = scope_of(call.name)) {
      if (scope == &globals_ && first_set_.at(call.name).file < at.file) {
        throw Mistake(
            first_set_.at(call.name),
            fmt::format(
                "this hides the function {}, which is called at {}; give the variable another name",
                call.name, place_of(program_.sources, at)));
      }
      throw Mistake(at,
                    builtin != nullptr || functions_.contains(call.name)
                        ? fmt::format("the function {0} is hidden here by a variable called '{0}'; "
                                      "give the variable another name",
                                      call.name)
                        : fmt::format("'{}' is a variable, not a function; use [ ] to pick an "
                                      "item, or * to multiply",
                                      call.name));
    }
    if (functions_.contains(call.name) &&
        (function_ != nullptr || defined_.contains(call.name) || builtin == nullptr)) {
      return own_function(call, at);
    }
    if (builtin != nullptr && builtin->builtin == Builtin::choose) spell_out_by(call);
    if (builtin != nullptr) return match_arguments(call, at, *builtin);
    std::vector<std::string> own;
    own.reserve(functions_.size());
    for (const auto& [name, place] : functions_) own.push_back(name);
    throw Mistake(at, unknown_function(call.name, std::move(own)));
  }

  /// A `by` that names a variable stands for the list of fields that the top level writes out.
  void spell_out_by(Call& choice) const {
    for (Argument& argument : choice.arguments) {
      const Name* name = argument.keyword == "by" ? argument.value->as<Name>() : nullptr;
      if (name == nullptr || scope_of(name->text) == nullptr) continue;
      int settings = 0;
      for_each_name_set_in(program_.top_level, [&](const Expr& target, bool) {
        settings += target.as<Name>()->text == name->text ? 1 : 0;
      });
      const Sequence* written = nullptr;
      for (const Statement& line : program_.top_level) {
        const auto* assign = line.as<Assign>();
        const Name* set = assign != nullptr ? assign->targets[0]->as<Name>() : nullptr;
        if (set != nullptr && set->text == name->text) written = assign->value->as<Sequence>();
      }
      if (written == nullptr || settings > 1 || scope_of(name->text) != &globals_)
        throw Mistake(argument.value->at, advice::kByIsAFunction);
      Sequence fields{false, {}};
      for (const ExprPtr& item : written->items) {
        if (word_of(*item) == nullptr) throw Mistake(item->at, advice::kByIsAFunction);
        fields.items.push_back(make_expr(item->at, Literal{*word_of(*item)}));
      }
      argument.value = make_expr(argument.value->at, std::move(fields));
    }
  }

  void own_function(Call& call, Position at) {
    if (function_ == nullptr && !defined_.contains(call.name)) {
      throw Mistake(at, fmt::format("{} is used here before its def; move the def above this line",
                                    call.name));
    }
    call.function = (function_ == nullptr ? defined_ : functions_).at(call.name);
    // A replaced function may well have been written for another that was replaced with it. Only
    // the top level can still call it, and that matches the arguments as it goes.
    if (function_ != nullptr && function_->replaced) return;
    const Function& called = program_.functions[call.function];
    try {
      const std::vector<int> places = match_arguments(call, at, called);
      for (std::size_t i = 0; i < places.size(); ++i) call.arguments[i].parameter = places[i];
    } catch (const Mistake&) {
      if (function_ != nullptr && function_ < &called && called.at.file != at.file)
        refuse_house_rule(call, at, called);
      throw;
    }
  }

  /// The call was written before the def, so it is the def that must fit. If the call did not fit
  /// the def that it was written for either, that is the mistake.
  [[noreturn]] void refuse_house_rule(const Call& call, Position at, const Function& rule) const {
    const Function* earlier = nullptr;
    for (const Function& other : program_.functions) {
      if (&other < &rule && other.name == rule.name) earlier = &other;
    }
    std::string advice = "make its brackets fit that call, or give it another name";
    if (earlier != nullptr) {
      match_arguments(call, at, *earlier);
      std::string names;
      for (const FunctionParameter& parameter : earlier->parameters) {
        names +=
            (names.empty() ? "" : ", ") + parameter.name + (parameter.default_value ? "=..." : "");
      }
      advice = fmt::format(
          "begin it as the one that it replaces, def {}({}):, and give anything more a default",
          rule.name, names);
    }
    throw Mistake(rule.at, fmt::format("this {} does not fit its call at {}; {}", rule.name,
                                       place_of(program_.sources, at), advice));
  }

  Program& program_;
  Slots globals_;
  std::map<std::string, Position> first_set_;
  /// The last def of each name, and the last that the top level has come to.
  Slots functions_;
  Slots defined_;

  /// Null in the top level.
  const Function* function_ = nullptr;
  std::vector<std::string>* frame_ = nullptr;
  std::vector<Slots> scopes_;
  /// The names that it gives a value anywhere, and those that it has so far.
  std::set<std::string> assigned_;
  std::set<std::string> already_set_;
};

}  // namespace

void resolve_names(Program& program) { Resolver(program).resolve(); }

}  // namespace killdice::language
