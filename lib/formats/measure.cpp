#include "formats/measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/labels.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/plain_test.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "language/expression/read.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::formats {
namespace {

using language::Meaning;
using model::InputError;

/// What the names in one expression may stand for.
class Vocabulary {
 public:
  Vocabulary(const model::Kind& kind, const model::Expressions& named, bool has_metrics = true)
      : kind_(kind), named_(named), has_metrics_(has_metrics) {
    for (const model::Metric& metric : kind.metrics) metrics_.push_back(metric.name);
    for (const model::Expression& own : named) metrics_.push_back(own.name);
  }

  /// A rules file may give a result the name of a parameter. The result is then meant.
  std::optional<Meaning> find(const std::string& name) const {
    const auto metric = has_metrics_ ? match(name, metrics_) : std::nullopt;
    const auto parameter = match_parameter(kind_, name);
    if (parameter && (!metric || (metrics_[*metric] != name && kind_.find_parameter(name)))) {
      return Meaning{Meaning::Sort::parameter, *parameter};
    }
    if (metric && *metric < kind_.metrics.size()) return Meaning{Meaning::Sort::metric, *metric};
    if (metric)
      return Meaning{Meaning::Sort::expression, 0, &named_[*metric - kind_.metrics.size()]};
    if (const auto flag = match(name, {"no", "yes", "false", "true"})) {
      return Meaning{Meaning::Sort::flag, *flag % 2};
    }
    return std::nullopt;
  }

  std::string unknown(const std::string& name) const {
    if (!has_metrics_ && match(name, metrics_)) {
      return name + " is a metric, and this is settled before any trial; name only parameters";
    }
    std::vector<std::string> all = has_metrics_ ? metrics_ : std::vector<std::string>{};
    for (const model::Parameter& parameter : kind_.parameters) all.push_back(parameter.name);
    const std::string near = suggest(name, all);
    if (!has_metrics_) {
      return fmt::format("unknown parameter {}; {}", shown(name),
                         near.empty() ? "check its spelling" : near);
    }
    return fmt::format("unknown metric {}; {}{} has {}", shown(name),
                       near.empty() ? "" : near + " In all, ", with_article(kind_),
                       model::list_of(metrics_, "and"));
  }

  /// Whether text that matches a name is a subtraction, as `hits - saved` is beside `hits_saved`.
  /// Without a space it could be either, and is refused.
  bool is_a_subtraction(std::string_view text) const {
    const std::vector<std::string_view> terms = split(text, '-');
    const auto is_a_term = [&](std::string_view term) {
      return find(std::string(term)) || read_numeral(term);
    };
    if (terms.size() < 2 || !std::all_of(terms.begin(), terms.end(), is_a_term)) return false;
    if (contains(text, " -") || contains(text, "- ")) return true;
    const std::optional<std::size_t> metric = match(text, metrics_);
    std::string spaced(text);
    replace_all(spaced, "-", " - ");
    throw InputError(fmt::format("{} could be a name or a subtraction; write {} or {}", shown(text),
                                 shown(metrics_.at(metric.value_or(0))), shown(spaced)));
  }

  /// Labels are looked for only in what cannot be read as it stands.
  model::Expression read(std::string_view text) const {
    try {
      return read_names(text);
    } catch (const InputError&) {
      const std::string with_names = with_names_for_labels(kind_, named_, text);
      if (with_names == text) throw;
      return read_names(with_names);
    }
  }

 private:
  model::Expression read_names(std::string_view text) const {
    return language::read_expression(kind_, with_plain_operators(kind_, text),
                                     {[this](const std::string& name) { return find(name); },
                                      [this](const std::string& name) { return unknown(name); }});
  }

  const model::Kind& kind_;
  const model::Expressions& named_;
  bool has_metrics_;
  std::vector<std::string> metrics_;
};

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

/// Ends the identity of text that release 1.1.0 read without its minus. The counts that were saved
/// for that are not those of this.
constexpr std::string_view kWithItsMinus = " with its minus";

bool has_a_minus_in_front(const PlainTest& test) {
  return std::any_of(test.names.begin(), test.names.end(),
                     [](std::string_view name) { return name.starts_with('-'); });
}

/// Whether it can only have been meant as one name.
bool is_one_name(std::string_view text) {
  const auto is_sign = [](char c) { return contains("+*/%<>=!()[],", std::string_view(&c, 1)); };
  const auto has = [lower = " " + lower_case(text)](const char* word) {
    return contains(lower, word);
  };
  return std::none_of(text.begin(), text.end(), is_sign) && !has(" -") && !has(" and ") &&
         !has(" or ") && !has(" not ") && !has(" if ") && !has("≥") && !has("≤") && !has("≠");
}

model::Expression read_either_way(const model::Kind& kind, std::string_view text,
                                  const model::Expressions& named) {
  const Vocabulary vocabulary(kind, named);
  const std::optional<PlainTest> plain = read_plain_test(kind, text);
  if (plain && !has_a_minus_in_front(*plain)) {
    const auto subtracts = [&](std::string_view name) { return vocabulary.is_a_subtraction(name); };
    if (std::any_of(plain->names.begin(), plain->names.end(), subtracts)) {
      model::Expression expression = vocabulary.read(text);
      expression.identity += kWithItsMinus;
      return expression;
    }
    const auto by_index = [](const std::string& name) {
      return Meaning{Meaning::Sort::metric, std::stoul(name.substr(1))};
    };
    return language::read_expression(kind, plain->expression, {by_index, {}});
  }
  try {
    return vocabulary.read(text);
  } catch (const InputError&) {
    if (!is_one_name(text) || vocabulary.find(std::string(text))) throw;
    throw InputError(vocabulary.unknown(std::string(text)));
  }
}

model::Expression read_metric(const model::Kind& kind, std::string_view text,
                              const model::Expressions& named) {
  model::Expression expression = read_either_way(kind, text, named);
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

const model::Expression* find_named(std::string_view name, const model::Expressions& named) {
  const auto found = std::find_if(named.begin(), named.end(), [&](const model::Expression& own) {
    return !own.body.empty() && fold(own.name) == fold(name);
  });
  return found != named.end() ? &*found : nullptr;
}

}  // namespace

model::Expression parse_named(const model::Kind& kind, std::string_view name, std::string_view body,
                              const model::Expressions& named) {
  name = trim(name);
  body = checked_text(body);
  check_new_name(kind, name);
  if (const model::Expression* same = find_named(name, named)) {
    if (same->body == body) return *same;
    throw InputError(fmt::format("{} already stands for {}; give this metric another name",
                                 same->name, shown(same->body)));
  }
  model::Expression expression = read_metric(kind, body, named);
  const std::string lead = std::string(name) + ": ";
  expression.name = name;
  expression.body = body;
  expression.text.insert(0, lead);
  expression.identity.insert(0, lead);
  return expression;
}

model::Measure parse_measure(const model::Kind& kind, std::string_view text,
                             const model::Expressions& named) {
  const auto is_a_name = [&] { return !Vocabulary(kind, named).is_a_subtraction(unquote(text)); };
  if (const auto own = match_metric(kind, text); own && is_a_name()) return {*own};
  // A name stands outside the limit on an expression's length.
  const std::string_view whole = unquote(text);
  const std::size_t colon = whole.find(':');
  const bool has_name = colon < whole.find_first_of("\"'=<>") && !read_plain_test(kind, whole);
  if (has_name) {
    return {kind.metrics.size(),
            {parse_named(kind, whole.substr(0, colon), whole.substr(colon + 1), named)}};
  }
  text = checked_text(text);
  if (const model::Expression* known = find_named(text, named); known != nullptr && is_a_name()) {
    return {kind.metrics.size(), {*known}};
  }
  if (const auto own = kind.find_metric(with_names_for_labels(kind, named, text))) return {*own};
  model::Expression expression = read_metric(kind, text, named);
  if (const auto plain = read_plain_test(kind, text); plain && has_a_minus_in_front(*plain)) {
    expression.identity += kWithItsMinus;
  }
  return {kind.metrics.size(), {std::move(expression)}};
}

model::Expression parse_test(const model::Kind& kind, std::string_view text,
                             const model::Expressions& named) {
  return as_test(read_metric(kind, checked_text(text), named));
}

model::Expression parse_given(const model::Kind& kind, std::string_view text,
                              const model::Expressions& named) {
  model::Expression test = as_test(read_metric(kind, checked_text(text), named));
  test.is_given = true;
  test.identity.insert(0, "given ");
  return test;
}

model::Expression parse_only(const model::Kind& kind, std::string_view text) {
  text = checked_text(text);
  model::Expression test = Vocabulary(kind, {}, false).read(text);
  test.name = test.text = test.identity = text;
  return as_test(std::move(test));
}

}  // namespace killdice::formats
