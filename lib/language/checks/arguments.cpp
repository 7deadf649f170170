#include "language/checks/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "language/advice.hpp"
#include "language/checks/spelling.hpp"
#include "language/syntax/expressions.hpp"
#include "language/syntax/mistake.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

struct Callee {
  std::vector<std::string> parameters;
  std::size_t needed = 0;
  std::size_t positional = 0;
  /// Whether it takes any number of further arguments, by place or by keyword.
  bool further_places = false;
  bool further_keywords = false;
  /// How a call is written, to end a message with.
  std::string usage{};
};

[[noreturn]] void refuse_extra(const Call& call, const Argument& argument, const Callee& callee) {
  const std::size_t most = callee.positional - (call.is_method ? 1 : 0);
  if (callee.further_keywords && most == 0) {
    throw Mistake(argument.at,
                  fmt::format("each value in {}(...) needs a name; {}", call.name, callee.usage));
  }
  throw Mistake(argument.at,
                fmt::format("{} takes {}{}, and this is one too many; {}", call.name,
                            most == 0 ? "no values" : model::count_of(most, "value"),
                            callee.positional < callee.parameters.size() ? " without a name" : "",
                            callee.usage));
}

std::vector<int> match_to(const Call& call, Position at, const Callee& callee) {
  std::map<std::string_view, int> by_name;
  for (const std::string& name : callee.parameters) by_name.emplace(name, by_name.size());
  std::vector<int> places;
  std::vector<bool> given(callee.parameters.size());
  std::set<std::string_view> keywords;
  for (const Argument& argument : call.arguments) {
    int place = kFurther;
    if (argument.keyword.empty()) {
      if (places.size() < callee.positional) {
        place = static_cast<int>(places.size());
      } else if (!callee.further_places) {
        refuse_extra(call, argument, callee);
      }
    } else if (!callee.further_keywords) {
      const auto found = by_name.find(argument.keyword);
      if (found == by_name.end()) {
        throw Mistake(argument.at,
                      fmt::format("{} takes nothing called '{}'; {}", call.name, argument.keyword,
                                  nearest_or(argument.keyword, callee.parameters, callee.usage)));
      }
      place = found->second;
    } else if (const auto found = by_name.find(argument.keyword);
               found != by_name.end() && found->second >= static_cast<int>(callee.positional)) {
      place = found->second;
    }
    const bool repeated = !argument.keyword.empty() && !keywords.insert(argument.keyword).second;
    if (repeated || (place != kFurther && given[place])) {
      throw Mistake(argument.at,
                    fmt::format("'{}' is given twice; take one out", argument.keyword));
    }
    if (place != kFurther) given[place] = true;
    places.push_back(place);
  }
  for (std::size_t place = 0; place < callee.needed; ++place) {
    if (given[place]) continue;
    const bool is_named = keywords.contains(callee.parameters[place]);
    throw Mistake(
        at, fmt::format("{} needs a value for '{}'{}; {}", call.name, callee.parameters[place],
                        is_named ? ", without its name" : "", callee.usage));
  }
  return places;
}

Callee callee_of(const Signature& signature) {
  Callee callee{{},
                static_cast<std::size_t>(signature.needed),
                static_cast<std::size_t>(signature.positional)};
  for (std::string_view names = signature.parameters; !names.empty();) {
    const std::string_view name = names.substr(0, names.find(' '));
    callee.parameters.emplace_back(name);
    names.remove_prefix(std::min(names.size(), name.size() + 1));
  }
  callee.further_places = signature.has(trait::further_places);
  callee.further_keywords = signature.has(trait::further_keywords);
  callee.usage = fmt::format("write it as in {}", signature.example);
  return callee;
}

/// Makes `max(a, b)` into `max((a, b))`.
void gather_candidates(Call& call, Position at) {
  const auto has_keyword = [](const Argument& argument) { return !argument.keyword.empty(); };
  const auto end = std::find_if(call.arguments.begin(), call.arguments.end(), has_keyword);
  if (end - call.arguments.begin() < 2) return;
  Sequence tuple{true, {}};
  for (auto argument = call.arguments.begin(); argument != end; ++argument) {
    tuple.items.push_back(std::move(argument->value));
  }
  call.arguments[0].value = make_expr(at, std::move(tuple));
  call.arguments.erase(call.arguments.begin() + 1, end);
}

/// `record(men=item.men)` for `["men"]`.
ExprPtr record_of_fields(const Sequence& names, const Name& item, Position at) {
  Call record;
  record.name = "record";
  for (const ExprPtr& name : names.items) {
    const std::string* field = word_of(*name);
    if (field == nullptr) throw Mistake(name->at, advice::kByIsAFunction);
    record.arguments.push_back(
        {*field, name->at, make_expr(name->at, Field{make_expr(name->at, item), *field})});
  }
  if (record.arguments.empty()) throw Mistake(at, advice::kByIsAFunction);
  return make_expr(at, std::move(record));
}

/// Makes `key=size` and `by=["men"]` into lambdas, and drops `key=None`.
void settle_key(Call& call, const std::string& keyword) {
  const auto is_key = [&](const Argument& argument) { return argument.keyword == keyword; };
  const auto key = std::find_if(call.arguments.begin(), call.arguments.end(), is_key);
  if (key == call.arguments.end() || key->value->as<Lambda>() != nullptr) return;
  const auto* literal = key->value->as<Literal>();
  if (literal != nullptr && std::holds_alternative<std::monostate>(literal->value)) {
    call.arguments.erase(key);
    return;
  }
  const Position at = key->value->at;
  const Name item{"(item)"};  // no file can spell it
  if (const auto* names = key->value->as<Sequence>(); names != nullptr && keyword == "by") {
    key->value = make_expr(at, Lambda{make_expr(at, item), record_of_fields(*names, item, at)});
    return;
  }
  Call applied;
  if (const auto* name = key->value->as<Name>()) {
    applied.name = name->text;
  } else if (auto* method = key->value->as<Field>();
             method != nullptr && find_method(method->name) != nullptr) {
    applied.name = method->name;  // key=COSTS.get
    applied.is_method = true;
    applied.arguments.push_back({"", at, std::move(method->object)});
  } else if (keyword == "by") {
    throw Mistake(at, advice::kByIsAFunction);
  } else {
    throw Mistake(at, keyword == "key" ? "a key is a function's name or a lambda, as in key=lambda "
                                         "unit: unit.men"
                                       : "legal is the name of a function that takes the list");
  }
  applied.arguments.push_back({"", at, make_expr(at, item)});
  key->value = make_expr(at, Lambda{make_expr(at, item), make_expr(at, std::move(applied))});
}

}  // namespace

std::vector<int> match_arguments(const Call& call, Position at, const Function& function) {
  Callee callee{{}, 0, function.parameters.size()};
  for (const FunctionParameter& parameter : function.parameters) {
    callee.parameters.push_back(parameter.name);
    callee.needed += parameter.default_value ? 0 : 1;
  }
  callee.usage =
      fmt::format("its def on line {} takes {}", function.at.line,
                  callee.parameters.empty() ? "nothing" : quoted_list(callee.parameters, "and"));
  return match_to(call, at, callee);
}

void match_arguments(Call& call, Position at, const Signature& signature) {
  const Builtin builtin = signature.builtin;
  if (signature.has(trait::gathers)) gather_candidates(call, at);
  const Callee callee = callee_of(signature);
  if (const int key = signature.parameter_for(use::key); key != kFurther)
    settle_key(call, callee.parameters[key]);
  if (builtin == Builtin::roll && call.arguments.size() > 1) {
    throw Mistake(call.arguments[1].at,
                  "roll throws one die, or a total such as roll(3d6); for "
                  "several dice write pool(3, d6)");
  }
  const std::vector<int> places = match_to(call, at, callee);
  for (std::size_t i = 0; i < places.size(); ++i) call.arguments[i].parameter = places[i];
  if (builtin == Builtin::range && places.size() == 1) call.arguments[0].parameter = 1;
  if (builtin == Builtin::range && call.argument(1) == nullptr) {
    throw Mistake(at, "range needs a value for 'stop'; write it as in range(1, 7)");
  }
  call.builtin = builtin;
}

}  // namespace killdice::language
