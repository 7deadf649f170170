#include "formats/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/formula_tokens.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "formats/vocabulary.hpp"
#include "language/expression/read.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using language::Meaning;
using model::InputError;

/// Without its quotes, unless they belong to words at either end of it.
std::string_view checked_text(std::string_view text) {
  const std::string_view inside = unquote(text);
  const bool has_more_quotes = inside.size() < trim(text).size() &&
                               contains(inside, trim(text).substr(0, quote_at(trim(text))));
  text = has_more_quotes ? trim(text) : inside;
  if (text.empty()) throw InputError("the expression is empty; give a metric, or a test of some");
  if (text.size() <= kMostTestBytes) return text;
  throw InputError(fmt::format("the expression is longer than the limit of {} bytes; shorten it",
                               kMostTestBytes));
}

/// One comparison of a *simple test*, which is the kind's metrics compared with whole numbers and
/// joined by `and`, or one of them alone. Each side is as typed, with any minus in front.
struct Sides {
  std::string_view metric;
  std::string_view value;
};

/// None, if the tokens are not those of a simple test.
std::vector<Sides> sides_of_simple_test(const model::Kind& kind, std::string_view text,
                                        const language::Tokens& tokens) {
  using Place = language::Tokens::const_iterator;
  const auto between = [&](Place first, Place last) {
    const auto offset = [&](Place token) {
      return after_characters(text, 0, token->at.column - 1);
    };
    return trim(text.substr(0, offset(last)).substr(offset(first)));
  };
  const auto line_end = tokens.end() - 1;
  if (line_end->type != language::TokenType::newline) return {};
  std::vector<Sides> all;
  for (auto first = tokens.begin(); first < line_end;) {
    const auto last = std::find_if(first, line_end, [](const auto& one) { return one.is("and"); });
    const auto relation = std::find_if(first, last, is_relation);
    const Sides sides = {between(first, relation),
                         relation != last ? between(relation + 1, last) : ""};
    const std::size_t start = std::min(sides.metric.find_first_not_of("- "), sides.metric.size());
    const auto metric = match_metric(kind, sides.metric.substr(start));
    const bool is_alone = all.empty() && last == line_end;
    if (!metric || (!is_alone && contains(lower_case(sides.metric), " and "))) return {};
    if (relation != last ? !read_compared(kind.metrics[*metric], sides.value) : !is_alone)
      return {};
    all.push_back(sides);
    first = last + 1;
  }
  return all;
}

/// In a simple test, a name is the whole of its side, and is a metric before it is a parameter.
/// Elsewhere it is one word if the text can be read so, and else the longest phrase. So `hit and
/// run or x` joins three metrics, even beside one called `hit_and_run`.
model::Expression read_formula(const Vocabulary& vocabulary, std::string_view text,
                               bool is_simple) {
  const auto read = [&](NameSpan span) {
    return language::read_expression(
        vocabulary.kind(), text, tokenize_formula(vocabulary, text, span),
        {[&](const std::string& name) { return vocabulary.find(name, is_simple); },
         [&](const std::string& name) { return vocabulary.unknown(name); }});
  };
  if (is_simple) return read(NameSpan::phrase);
  try {
    return read(NameSpan::word);
  } catch (const InputError&) {
    return read(NameSpan::phrase_unless_joined);
  }
}

/// Ends the identity of a simple test in which a hyphen is a minus. Jobs are known by their
/// identities, so these words must never change.
constexpr std::string_view kWithItsMinus = " with its minus";

/// A minus in front is marked in the identity only of a metric that `is_unnamed`.
model::Expression read_metric(const Vocabulary& vocabulary, std::string_view text,
                              bool is_unnamed = false) {
  const model::Kind& kind = vocabulary.kind();
  const std::vector<Sides> all =
      sides_of_simple_test(kind, text, tokenize_formula(vocabulary, text, NameSpan::phrase));
  const bool has_minus = std::any_of(
      all.begin(), all.end(), [](const Sides& sides) { return sides.metric.starts_with('-'); });
  const bool has_more = !has_minus && std::any_of(all.begin(), all.end(), [&](const Sides& sides) {
    return vocabulary.subtracts(sides.metric);
  });
  for (const Sides& sides : all) {
    if (has_minus || !hides_a_flag(vocabulary, sides.value)) continue;
    const bool is_yes = read_flag(sides.value).value_or(false);
    throw InputError(
        fmt::format("{} may mean {}, or the result or parameter of that name; write {} for the "
                    "first, or ({}) for the second",
                    shown(sides.value), is_yes ? "yes" : "no", is_yes ? 1 : 0, sides.value));
  }
  model::Expression expression =
      read_formula(vocabulary, text, !all.empty() && !has_minus && !has_more);
  if (has_more || (has_minus && is_unnamed)) expression.identity += kWithItsMinus;
  if (expression.metrics.empty()) {
    throw InputError(
        fmt::format("{} names no metric, so it is the same in every trial; use one, as in '{}>=1'",
                    shown(text), kind.metrics[0].name));
  }
  expression.name = expression.text = text;
  expression.identity.insert(0, text);
  return expression;
}

model::Expression as_test(model::Expression expression) {
  if (expression.yes_no) return expression;
  throw InputError(fmt::format("{} is a number, not a yes or a no; compare it, as in {}",
                               shown(expression.text), shown(expression.text + " >= 1")));
}

void check_new_name(const model::Kind& kind, std::string_view name) {
  const auto is_allowed = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == ' ' || static_cast<signed char>(c) < 0;
  };
  if (fold(name).empty() || is_digit(name[0]) || name.size() > kMostMetricNameBytes ||
      !std::all_of(name.begin(), name.end(), is_allowed)) {
    throw InputError(
        fmt::format("{} cannot name a metric; use up to {} letters, digits and underscores, as in "
                    "'margin: a - b'",
                    shown(name), kMostMetricNameBytes));
  }
  const bool is_column =
      match(name, {"cell", "label", "status", "trials", "given", "reason"}).has_value();
  if (!is_column && !match_metric(kind, name) && !match_parameter(kind, name)) return;
  throw InputError(fmt::format("{} is already {}; give the metric another name", shown(name),
                               is_column ? "a column of the results"
                               : match_metric(kind, name)
                                   ? "a metric of " + with_article(kind)
                                   : "a parameter of " + with_article(kind)));
}

}  // namespace

model::Expression parse_named(const model::Kind& kind, std::string_view name, std::string_view body,
                              const model::Expressions& named) {
  name = trim(name);
  body = checked_text(body);
  check_new_name(kind, name);
  const Vocabulary vocabulary(kind, named);
  if (const auto* same = vocabulary.find(name).value_or(Meaning{}).expression) {
    if (same->body == body) return *same;
    throw InputError(fmt::format("{} already stands for {}; give this metric another name",
                                 same->name, shown(same->body)));
  }
  model::Expression expression = read_metric(vocabulary, body);
  const std::string lead = std::string(name) + ": ";
  expression.name = name;
  expression.body = body;
  expression.text.insert(0, lead);
  expression.identity.insert(0, lead);
  return expression;
}

model::Measure parse_measure(const model::Kind& kind, std::string_view text,
                             const model::Expressions& named) {
  const Vocabulary vocabulary(kind, named);
  // A name stands outside the limit on an expression's length.
  const std::string_view whole = unquote(text);
  if (const std::size_t colon = whole.find(':'); colon < whole.find_first_of("\"'=<>")) {
    return {kind.metrics.size(),
            {parse_named(kind, whole.substr(0, colon), whole.substr(colon + 1), named)}};
  }
  text = checked_text(text);
  const model::Expression* own = vocabulary.find(text).value_or(Meaning{}).expression;
  const std::optional<std::size_t> metric = vocabulary.find_metric(text);
  if ((own == nullptr && !metric) || vocabulary.subtracts(text)) {
    return {kind.metrics.size(), {read_metric(vocabulary, text, /*is_unnamed=*/true)}};
  }
  return own != nullptr ? model::Measure{kind.metrics.size(), {*own}} : model::Measure{*metric};
}

model::Expression parse_test(const model::Kind& kind, std::string_view text,
                             const model::Expressions& named) {
  return as_test(read_metric(Vocabulary(kind, named), checked_text(text)));
}

model::Expression parse_given(const model::Kind& kind, std::string_view text,
                              const model::Expressions& named) {
  model::Expression test = parse_test(kind, text, named);
  test.is_given = true;
  test.identity.insert(0, "given ");
  return test;
}

model::Expression parse_only(const model::Kind& kind, std::string_view text) {
  text = checked_text(text);
  model::Expression test = read_formula(Vocabulary(kind), text, /*is_simple=*/false);
  test.name = test.text = test.identity = text;
  return as_test(std::move(test));
}

}  // namespace killdice::formats
