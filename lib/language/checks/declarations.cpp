// What a file declares: its `play`, its parameters, its results, its tallies and its records'
// fields.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "language/checks/checks.hpp"
#include "language/checks/spelling.hpp"
#include "language/checks/walks.hpp"
#include "language/limits.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

void find_play(Program& program) {
  const std::vector<Function>& functions = program.functions;
  const auto play = std::find_if(functions.begin(), functions.end(), [](const Function& function) {
    return function.name == "play" && !function.replaced;
  });
  if (play == functions.end()) {
    for (const Function& function : functions) {
      if (nearest_or("play", {function.name}, "").empty() && function.name != "main") continue;
      throw Mistake(function.at,
                    fmt::format("the file has no 'def play():', which plays one trial; if "
                                "'{}' does that, call it play",
                                function.name));
    }
    throw Mistake(Position{},
                  "the file has no 'def play():'; add one, with the steps of one trial "
                  "indented under it, ending in return result(win=...)");
  }
  program.play = static_cast<int>(play - functions.begin());
  if (!play->parameters.empty() && !play->parameters[0].default_value) {
    throw Mistake(play->parameters[0].at,
                  fmt::format("play takes nothing in its brackets; write {} = "
                              "param(...) at the top of the file instead",
                              play->parameters[0].name));
  }
}

void find_parameters(Program& program) {
  for (Statement& statement : program.top_level) {
    auto* declare = statement.as<Declare>();
    if (declare == nullptr) continue;
    const Name& name = *declare->target->as<Name>();
    const auto same = [&](const ParameterName& earlier) { return earlier.global == name.slot; };
    std::vector<ParameterName>& parameters = program.parameters;
    declare->parameter = static_cast<int>(std::find_if(parameters.begin(), parameters.end(), same) -
                                          parameters.begin());
    if (declare->parameter == kMostParameters) {
      throw Mistake(statement.at,
                    fmt::format("a file may have {} parameters, and this is one more; "
                                "make some of them plain numbers",
                                kMostParameters));
    }
    parameters.resize(std::max<std::size_t>(parameters.size(), declare->parameter + 1));
    parameters[declare->parameter] = {name.text, statement.at, name.slot};
  }
}

void check_parameters_stand_alone(const Program& program) {
  std::set<int> globals;
  for (const ParameterName& parameter : program.parameters) globals.insert(parameter.global);
  for (const Statement& statement : program.top_level) {
    const auto* declare = statement.as<Declare>();
    if (declare == nullptr) continue;
    const Call& call = *declare->call->as<Call>();
    const auto check = [&](const Expr& expr) {
      const auto* name = expr.as<Name>();
      if (name == nullptr || name->scope != Scope::global || !globals.contains(name->slot)) return;
      throw Mistake(
          expr.at, call.builtin == Builtin::army
                       ? fmt::format("an army's list and points are parameters already, and cannot "
                                     "depend on the parameter '{}'; write them out here",
                                     name->text)
                       : fmt::format("a param cannot depend on the parameter '{}'; write a number "
                                     "here, and tie the two together with an assert",
                                     name->text));
    };
    for (const Argument& argument : call.arguments) {
      if (call.builtin == Builtin::param || argument.parameter == 1 || argument.parameter == 2)
        for_each_expr(*argument.value, check);
    }
  }
}

/// Points each argument of a call of `result` at its place among the results.
void match_results(const Program& program, Expr& expr) {
  for_each_child(expr, [&](Expr& child) { match_results(program, child); });
  auto* call = expr.as<Call>();
  if (call == nullptr || call->builtin != Builtin::result) return;
  std::vector<std::string> names;
  names.reserve(program.results.size());
  for (const ResultName& result : program.results) names.push_back(result.name);
  const std::string rule = fmt::format(
      "every result(...) names the same things as the one on line {}", program.results[0].at.line);
  for (Argument& argument : call->arguments) {
    const auto found = std::find(names.begin(), names.end(), argument.keyword);
    if (found == names.end()) {
      throw Mistake(argument.at,
                    fmt::format("{}, which has no '{}'; {}", rule, argument.keyword,
                                nearest_or(argument.keyword, names, "add it there too")));
    }
    argument.parameter = static_cast<int>(found - names.begin());
  }
  for (std::size_t place = 0; place < names.size(); ++place) {
    if (call->argument(static_cast<int>(place)) != nullptr) continue;
    throw Mistake(expr.at, fmt::format("{}; add {}=... here", rule, names[place]));
  }
}

const Expr& first_result(const Program& program) {
  const Function& play = program.functions[program.play];
  const Expr* first = nullptr;
  const auto look = [&](const Expr& expr) {
    if (first == nullptr && as_call(expr, Builtin::result) != nullptr) first = &expr;
  };
  for_each_expr(play.body, look);
  for_each_expr(program, Reach::in_force, look);
  const Statement* last_return = nullptr;
  for_each_statement(play.body, [&](const Statement& statement) {
    if (statement.as<Return>() != nullptr) last_return = &statement;
  });
  if (first != nullptr && last_return != nullptr) return *first;
  if (last_return != nullptr) {
    throw Mistake(last_return->at,
                  "play must name what it counts; write return result(win=...), with "
                  "a name for each value");
  }
  throw Mistake(
      play.at,
      "play never returns a result; end it with a line such as return result(win=men > 0)");
}

void find_results(Program& program) {
  const Expr& first = first_result(program);
  for (const Argument& argument : first.as<Call>()->arguments) {
    if (program.results.size() == kMostResults) {
      throw Mistake(argument.at,
                    fmt::format("a file may have {} results, and this is one more; leave some out",
                                kMostResults));
    }
    const auto endings = std::find(program.globals.begin(), program.globals.end(), "endings");
    if (argument.keyword == "ending" && endings != program.globals.end()) {
      program.ending = static_cast<int>(program.results.size());
      program.endings_global = static_cast<int>(endings - program.globals.begin());
    }
    program.results.push_back({argument.keyword, argument.at});
  }
  if (program.results.empty()) {
    throw Mistake(first.at, "a result needs something to count, as in result(win=men > 0)");
  }
  for_each_statement(program, Reach::in_force, [&](const Statement& statement) {
    for_each_child(statement, [&](Expr& expr) { match_results(program, expr); });
  });
}

}  // namespace

void find_armies(Program& program) {
  for (Statement& statement : program.top_level) {
    auto* assign = statement.as<Assign>();
    const Call* army = assign != nullptr ? as_call(*assign->value, Builtin::army) : nullptr;
    if (army == nullptr || assign->targets.size() > 1 || assign->targets[0]->as<Name>() == nullptr)
      continue;
    const auto has_upgrades = [](const Argument& given) { return given.keyword == kUpgradesField; };
    if (std::any_of(army->arguments.begin(), army->arguments.end(), has_upgrades)) {
      program.has_upgrades = true;
      program.outside_fields.insert(kUpgradesField);
    }
    statement.node = Declare{std::move(assign->targets[0]), std::move(assign->value)};
  }
}

void find_logged(Program& program) {
  const auto place_in = [](std::vector<std::string>& names, const std::string& name, Position at) {
    const auto place = std::find(names.begin(), names.end(), name) - names.begin();
    if (place == kMostLogged)
      throw Mistake(at, "a file may have 100 tallies, and track 100 names; use by= for the rest");
    if (place == std::ssize(names)) names.push_back(name);
    return static_cast<int>(place);
  };
  for_each_statement(program, Reach::in_force, [&](const Statement& statement) {
    const auto* line = statement.as<Evaluate>();
    auto* const call = line != nullptr ? line->value->as<Call>() : nullptr;
    if (call == nullptr || !call->has(trait::logs)) return;
    if (call->builtin == Builtin::track) {
      if (call->arguments.size() == 1)
        throw Mistake(statement.at, "track needs something to follow, as in track(turn, lead=men)");
      if (const auto* step = call->argument(0)->as<Name>();
          step != nullptr && program.tracked.empty())
        program.step_name = step->text;
      for (const Argument& argument : call->arguments) {
        if (argument.parameter == kFurther)
          place_in(program.tracked, argument.keyword, argument.at);
      }
      return;
    }
    const std::string* name = word_of(*call->argument(0));
    if (name == nullptr || name->empty() || printable(*name, kMostNameBytes) != *name) {
      throw Mistake(call->argument(0)->at,
                    "a tally's name is a few words in quotes, written here; for one that varies, "
                    "add by=, as in tally(\"men killed\", men, by=unit.name)");
    }
    call->function = place_in(program.tallied, *name, statement.at);
  });
}

void find_declarations(Program& program) {
  find_play(program);
  find_parameters(program);
  check_parameters_stand_alone(program);
  find_results(program);
}

void check_fields(const Program& program) {
  std::set<std::string> fields = program.outside_fields;
  for_each_expr(program, Reach::all, [&](const Expr& expr) {
    const Call* record = as_call(expr, Builtin::record);
    if (record == nullptr) return;
    for (const Argument& argument : record->arguments) {
      // by=["men"] has become a record that only reads its fields, at the place of their names.
      const Position& at = argument.value->at;
      if (at.line != argument.at.line || at.column != argument.at.column)
        fields.insert(argument.keyword);
    }
  });
  for_each_expr(program, Reach::in_force, [&](const Expr& expr) {
    const auto* field = expr.as<Field>();
    if (field == nullptr || fields.contains(field->name)) return;
    std::string advice = fmt::format("add {}=... where the record is made", field->name);
    for (const SheetInRules& read : program.sheets) {
      advice +=
          fmt::format("; {} has {}", program.globals[read.global], quoted_list(read.fields, "and"));
    }
    if (const Signature* method = find_method(field->name)) {
      advice = fmt::format("the function needs round brackets, as in {}", method->example);
    }
    throw Mistake(expr.at,
                  fmt::format("no record has a field '{}'; {}", field->name,
                              nearest_or(field->name, {fields.begin(), fields.end()}, advice)));
  });
}

}  // namespace killdice::language
