#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using model::Relation;

/// Each stands before any other that it starts with.
constexpr std::pair<std::string_view, Relation> kRelations[] = {
    {"==", Relation::equal},   {"!=", Relation::not_equal}, {"<>", Relation::not_equal},
    {"<=", Relation::at_most}, {">=", Relation::at_least},  {"≠", Relation::not_equal},
    {"≤", Relation::at_most},  {"≥", Relation::at_least},   {"=", Relation::equal},
    {"<", Relation::less},     {">", Relation::greater}};

/// The text on either side of the first relation.
struct Sides {
  std::string_view left;
  Relation relation;
  std::string_view right;
};

std::optional<Sides> find_relation(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    for (const auto& [sign, relation] : kRelations) {
      if (!text.substr(i).starts_with(sign)) continue;
      return Sides{trim(text.substr(0, i)), relation, trim(text.substr(i + sign.size()))};
    }
  }
  return std::nullopt;
}

/// The place of `word`, in any letter case, where it is not part of a longer name.
std::size_t find_word(std::string_view text, std::string_view word) {
  const std::string padded = " " + lower_case(text) + " ";
  const auto joins = [](char c) { return is_letter(c) || c == '_'; };
  for (std::size_t at = padded.find(word); at != kNone; at = padded.find(word, at + 1)) {
    if (!joins(padded[at - 1]) && !joins(padded[at + word.size()])) return at - 1;
  }
  return kNone;
}

std::int64_t read_bound(const model::Metric& metric, std::string_view text) {
  if (const auto flag = read_flag(text); flag && metric.is_yes_no()) return *flag ? 1 : 0;
  const std::optional<Numeral> numeral = read_numeral(text);
  const bool plain = numeral && !numeral->percent && numeral->doubtful_mark == 0;
  const auto number = plain ? numeral->in_units(0) : std::nullopt;
  if (number && *number >= INT64_MIN && *number <= INT64_MAX) {
    return static_cast<std::int64_t>(*number);
  }
  throw InputError(
      fmt::format("{} is compared with {}; it is {} in each trial, so give a whole "
                  "number, and join comparisons with 'and'",
                  metric.name, shown(text), metric.is_yes_no() ? "1 or 0" : "counted"));
}

model::Comparison read_comparison(const model::Kind& kind, std::string_view text) {
  const std::optional<Sides> sides = find_relation(text);
  if (!sides || sides->left.empty() || read_numeral(sides->left)) {
    throw InputError(
        fmt::format("{} is not a comparison; write a metric, one of == != < <= > >= and a whole "
                    "number, all in quotes, as in '{}>=1'",
                    shown(trim(text)), kind.metrics[0].name));
  }
  const std::size_t metric = parse_metric(kind, sides->left);
  return {metric, sides->relation, read_bound(kind.metrics[metric], sides->right)};
}

}  // namespace

model::Test parse_test(const model::Kind& kind, std::string_view text) {
  constexpr std::string_view kAnd = "and";
  text = unquote(text);
  if (text.size() > kMostTestBytes) {
    throw InputError(
        fmt::format("the test is longer than the limit of {} bytes; shorten it", kMostTestBytes));
  }
  if (find_word(text, "or") != kNone || contains(text, "|")) {
    throw InputError(
        fmt::format("{} has an 'or', but only 'and' joins comparisons; ask for each side by itself",
                    shown(text)));
  }
  model::Test test{std::string(text), {}};
  for (std::size_t end = 0; end != kNone;) {
    end = find_word(text, kAnd);
    test.comparisons.push_back(read_comparison(kind, text.substr(0, end)));
    if (end != kNone) text.remove_prefix(end + kAnd.size());
  }
  return test;
}

model::Measure parse_measure(const model::Kind& kind, std::string_view text) {
  if (!find_relation(text)) return {parse_metric(kind, text)};
  return {kind.metrics.size(), {parse_test(kind, text)}};
}

}  // namespace killdice::formats
