#include "language/checks/flow.hpp"

#include <algorithm>
#include <map>

#include "language/checks/walks.hpp"

namespace killdice::language {
namespace {

/// Past these a value is not followed, so that the work grows no faster than the file.
constexpr std::size_t kMostGivens = 64;
constexpr std::size_t kMostOrigins = 200;
constexpr std::int64_t kMostLinks = 1'000'000;
constexpr std::int64_t kMostOriginsInAll = 2'000'000;
constexpr int kNoLine = -1;

}  // namespace

class DataFlow::Finder {
 public:
  Finder(const Program& program, DataFlow& flow)
      : program_(program),
        flow_(flow),
        globals_(program.globals.size()),
        results_(program.functions.size()) {
    for (const Function& function : program.functions) frames_.emplace_back(function.locals.size());
    frames_.emplace_back(program.top_level_locals.size());
    for (const std::string& field : program.outside_fields)
      fields_[field].settings.push_back({{nullptr}, kNoLine});
  }

  void find() {
    function_ = program_.functions.size();
    block(program_.top_level, kNoLine);
    top_level_end_ = static_cast<int>(lines_.size());
    for (function_ = 0; function_ < program_.functions.size(); ++function_)
      block(program_.functions[function_].body, kNoLine);
    for (const Holder& holder : globals_) link(holder, true);
    for (const std::vector<Holder>& frame : frames_) {
      for (const Holder& holder : frame) link(holder, false);
    }
    for (const Holder& holder : results_) link(holder, false);
    for (const auto& [name, holder] : fields_) link(holder, false);
    spread_tests();
  }

 private:
  /// Statements are numbered as they are written, so each one's insides are a run of numbers.
  struct Line {
    const Statement* statement;
    int parent;
    /// One past its own insides, and one past the block that it stands in.
    int end = 0;
    int block_end = 0;
  };

  struct Setting {
    GivenValue given;
    int line;
  };

  struct Reading {
    const Expr* expr;
    int line;
    bool in_print;
  };

  /// A variable, the fields of one name, or a function's result.
  struct Holder {
    std::vector<Setting> settings;
    std::vector<Reading> readings;
  };

  void block(const Block& statements, int parent) {
    std::vector<int> own;
    for (const Statement& one : statements) {
      const int line = line_ = static_cast<int>(lines_.size());
      own.push_back(line);
      lines_.push_back({&one, parent});
      statement(one);
      if (const auto* choice = one.as<If>()) {
        for (const If::Branch& branch : choice->branches) block(branch.body, line);
        block(choice->otherwise, line);
      }
      if (const auto* loop = one.as<While>()) block(loop->body, line);
      if (const auto* loop = one.as<For>()) block(loop->body, line);
      lines_[line].end = static_cast<int>(lines_.size());
    }
    for (const int line : own) lines_[line].block_end = static_cast<int>(lines_.size());
  }

  void statement(const Statement& one) {
    if (const auto* assign = one.as<Assign>()) {
      read(*assign->value);
      for (const ExprPtr& target : assign->targets) give(*target, assign->value.get(), 0, &one);
    } else if (const auto* loop = one.as<For>()) {
      read(*loop->items);
      give(*loop->target, loop->items.get(), 1, &one);
    } else if (const auto* declare = one.as<Declare>()) {
      read(*declare->call);
      give(*declare->target, declare->call.get(), 0, &one);
    } else if (const auto* define = one.as<Define>()) {
      defaults(define->function);
    } else {
      for_each_child(one, [&](const Expr& child) { read(child); });
    }
    if (const auto* update = one.as<Update>(); update != nullptr && !update->target->as<Index>())
      give(*update->target, update->value.get(), 0, &one);
    if (const auto* back = one.as<Return>(); back != nullptr && back->value)
      results_[function_].settings.push_back({{back->value.get()}, kNoLine});
    if (one.as<If>() != nullptr || one.as<While>() != nullptr)
      for_each_child(one, [&](const Expr& condition) { tests_.push_back(&condition); });
    if (const auto* check = one.as<Assert>()) tests_.push_back(check->condition.get());
  }

  void defaults(int function) {
    const std::vector<FunctionParameter>& parameters = program_.functions[function].parameters;
    for (std::size_t slot = 0; slot < parameters.size(); ++slot) {
      if (!parameters[slot].default_value) continue;
      read(*parameters[slot].default_value);
      frames_[function][slot].settings.push_back({{parameters[slot].default_value.get()}, kNoLine});
    }
  }

  Holder& variable(const Name& name) {
    return (name.scope == Scope::global ? globals_ : frames_[function_])[name.slot];
  }

  void give(const Expr& target, const Expr* value, int depth, const Statement* statement) {
    const GivenValue given{value, depth, &target, statement};
    if (const auto* name = target.as<Name>()) {
      variable(*name).settings.push_back({given, statement != nullptr ? line_ : kNoLine});
    } else if (const auto* names = target.as<Sequence>()) {
      unpack(*names, given);
    } else if (const auto* field = target.as<Field>()) {
      fields_[field->name].settings.push_back({given, kNoLine});
      if (given.update() == nullptr) read(*field->object);
    } else {
      read(target);
    }
  }

  void unpack(const Sequence& names, const GivenValue& whole) {
    const auto* listed = whole.value != nullptr ? whole.value->as<Sequence>() : nullptr;
    const auto* call = whole.value != nullptr ? whole.value->as<Call>() : nullptr;
    const Builtin walk = call != nullptr && whole.depth == 1 ? call->builtin : Builtin::none;
    for (std::size_t i = 0; i < names.items.size(); ++i) {
      const auto part = [&](const Expr* value, int depth) {
        give(*names.items[i], value, depth, whole.statement);
      };
      if (listed != nullptr && whole.depth == 0 && i < listed->items.size()) {
        part(listed->items[i].get(), 0);
      } else if (walk == Builtin::enumerate) {
        part(i == 1 ? call->argument(0) : nullptr, 1);
      } else if (walk == Builtin::zip && i < call->arguments.size()) {
        part(call->arguments[i].value.get(), 1);
      } else {
        part(whole.value, whole.depth + 1);
      }
    }
  }

  void read(const Expr& expr) {
    const Reading reading{&expr, line_, lines_[line_].statement->as<Print>() != nullptr};
    note_tests(expr);
    if (const auto* name = expr.as<Name>()) variable(*name).readings.push_back(reading);
    if (const auto* field = expr.as<Field>()) fields_[field->name].readings.push_back(reading);
    if (const auto* call = expr.as<Call>()) pass(*call, reading);
    if (const auto* lambda = expr.as<Lambda>()) {
      give(*lambda->parameter, nullptr, 0, nullptr);
      return read(*lambda->body);
    }
    const auto* comprehension = expr.as<Comprehension>();
    if (comprehension == nullptr)
      return for_each_child(expr, [&](const Expr& child) { read(child); });
    for (const Clause& clause : comprehension->clauses) {
      read(*clause.items);
      give(*clause.target, clause.items.get(), 1, nullptr);
      for (const ExprPtr& condition : clause.conditions) {
        read(*condition);
        tests_.push_back(condition.get());
      }
    }
    if (comprehension->key) read(*comprehension->key);
    read(*comprehension->element);
  }

  void pass(const Call& call, const Reading& reading) {
    if (call.builtin == Builtin::none) {
      results_[call.function].readings.push_back(reading);
      if (function_ == program_.functions.size()) last_top_level_call_ = line_;
    }
    for (const Argument& argument : call.arguments) {
      const Setting setting{{argument.value.get()}, kNoLine};
      if (call.builtin == Builtin::record) fields_[argument.keyword].settings.push_back(setting);
      if (call.builtin == Builtin::none && argument.parameter != kFurther)
        frames_[call.function][argument.parameter].settings.push_back(setting);
    }
  }

  void note_tests(const Expr& expr) {
    if (const auto* choice = expr.as<Conditional>()) tests_.push_back(choice->condition.get());
    if (const auto* unary = expr.as<Unary>(); unary != nullptr && unary->op == UnaryOp::not_)
      tests_.push_back(unary->operand.get());
    if (const auto* logical = expr.as<Logical>(); logical != nullptr && logical->is_and) {
      for (std::size_t i = 0; i + 1 < logical->operands.size(); ++i)
        tests_.push_back(logical->operands[i].get());
    }
    if (const auto* compare = expr.as<Compare>()) {
      const auto* literal = compare->operands[1]->as<Literal>();
      if (literal != nullptr && std::holds_alternative<bool>(literal->value))
        tests_.push_back(compare->operands[0].get());
    }
    const auto* call = expr.as<Call>();
    if (call == nullptr) return;
    for (const Argument& argument : call->arguments) {
      if (call->uses(argument, use::tested)) tests_.push_back(argument.value.get());
      const auto* each = argument.value->as<Comprehension>();
      if (each != nullptr && call->uses(argument, use::each_tested))
        tests_.push_back(each->element.get());
    }
  }

  /// Whether every way to the line `to` passes through the setting on the line `from`.
  bool dominates(int from, int to) const {
    if (from == kNoLine || from >= to) return false;
    const Line& line = lines_[from];
    return to < (line.statement->as<For>() != nullptr ? line.end : line.block_end);
  }

  /// Whether the two are in different branches of the `if` that `from` stands directly under.
  bool excludes(int from, int to) const {
    const int parent = lines_[from].parent;
    return parent != kNoLine && lines_[parent].statement->as<If>() != nullptr &&
           to >= lines_[from].block_end && to < lines_[parent].end;
  }

  /// The outermost loop that repeats the line and starts after `after`, or kNoLine.
  int loop_around(int line, int after) const {
    int loop = kNoLine;
    for (int at = line; at > after; at = lines_[at].parent) {
      const Statement& one = *lines_[at].statement;
      if (one.as<While>() != nullptr || (one.as<For>() != nullptr && at != line)) loop = at;
    }
    return loop;
  }

  /// A function sees a global as the top level leaves it, or as it was at any call from there.
  std::vector<GivenValue> reaching(const Holder& holder, int line, bool is_global) const {
    const bool from_outside = is_global && line >= top_level_end_;
    int sure = kNoLine;
    for (const Setting& setting : holder.settings) {
      const bool is_passed = from_outside ? lines_[setting.line].parent == kNoLine &&
                                                setting.given.statement->as<For>() == nullptr
                                          : dominates(setting.line, line);
      if (is_passed) sure = std::max(sure, setting.line);
    }
    const int loop = from_outside ? kNoLine : loop_around(line, sure);
    std::vector<GivenValue> found;
    for (const auto& [given, at] : holder.settings) {
      const bool is_since = at >= sure && at < line && (at == kNoLine || !excludes(at, line));
      const bool comes_round = loop != kNoLine && at >= loop && at < lines_[loop].end;
      if (is_since || comes_round || (from_outside && at <= last_top_level_call_))
        found.push_back(given);
    }
    return found;
  }

  void link(const Holder& holder, bool is_global) {
    const std::int64_t links =
        static_cast<std::int64_t>(holder.settings.size()) * std::ssize(holder.readings);
    const bool is_followed = holder.settings.size() <= kMostGivens && links_ + links <= kMostLinks;
    if (is_followed) links_ += links;
    if (!is_followed) {
      for (const Setting& setting : holder.settings) flow_.used_.insert(setting.given.target);
    }
    if (holder.readings.size() == 1) flow_.only_reads_.insert(holder.readings[0].expr);
    for (const Reading& reading : holder.readings) {
      std::vector<GivenValue>& sources = flow_.sources_[reading.expr];
      if (is_followed) sources = reaching(holder, reading.line, is_global);
      for (const GivenValue& given : sources)
        (reading.in_print ? flow_.printed_ : flow_.used_).insert(given.target);
      if (sources.empty()) sources.emplace_back();
    }
  }

  void spread_tests() {
    while (!tests_.empty()) {
      const Expr& expr = *tests_.back();
      tests_.pop_back();
      if (!flow_.tested_.insert(&expr).second) continue;
      if (expr.as<Logical>() != nullptr || expr.as<Conditional>() != nullptr)
        for_each_child(expr, [&](const Expr& child) { tests_.push_back(&child); });
      for (const GivenValue& given : flow_.sources(expr)) {
        if (given.is_plain()) tests_.push_back(given.value);
      }
    }
  }

  const Program& program_;
  DataFlow& flow_;
  std::vector<Holder> globals_;
  std::vector<Holder> results_;
  /// One for each function, and then the top level's.
  std::vector<std::vector<Holder>> frames_;
  std::map<std::string, Holder> fields_;
  std::vector<Line> lines_;
  std::vector<const Expr*> tests_;
  std::int64_t links_ = 0;
  int top_level_end_ = 0;
  int last_top_level_call_ = kNoLine;

  /// The place in `frames_` of the code that is being read, and its line.
  std::size_t function_ = 0;
  int line_ = 0;
};

DataFlow::DataFlow(const Program& program) { Finder(program, *this).find(); }

const std::vector<GivenValue>& DataFlow::sources(const Expr& read) const {
  static const std::vector<GivenValue> none;
  const auto found = sources_.find(&read);
  return found != sources_.end() ? found->second : none;
}

std::vector<GivenValue> DataFlow::origins(const Expr& expr) const {
  std::vector<GivenValue> found;
  std::vector<GivenValue> pending{{&expr}};
  std::unordered_set<const Expr*> seen;
  for (std::size_t next = 0; next < pending.size(); ++next) {
    if (pending.size() > kMostOrigins || ++origins_followed_ > kMostOriginsInAll)
      return {GivenValue{}};
    const GivenValue given = pending[next];
    if (given.is_plain() && !seen.insert(given.value).second) continue;
    if (const auto* choice = given.is_plain() ? given.value->as<Conditional>() : nullptr) {
      pending.insert(pending.end(), {{choice->then.get()}, {choice->otherwise.get()}});
    } else if (given.is_plain() && !sources(*given.value).empty()) {
      const std::vector<GivenValue>& further = sources(*given.value);
      pending.insert(pending.end(), further.begin(), further.end());
    } else {
      found.push_back(given);
    }
  }
  if (found.empty()) found.emplace_back();
  return found;
}

}  // namespace killdice::language
