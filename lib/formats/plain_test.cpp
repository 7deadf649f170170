#include "formats/plain_test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "language/limits.hpp"

namespace killdice::formats {
namespace {

/// As typed, and as the language has it. Each stands before any other that it starts with.
using Spelling = std::pair<std::string_view, std::string_view>;
constexpr Spelling kRelations[] = {{"==", "=="}, {"!=", "!="}, {"<>", "!="}, {"<=", "<="},
                                   {">=", ">="}, {"≠", "!="},  {"≤", "<="},  {"≥", ">="},
                                   {"=", "=="},  {"<", "<"},   {">", ">"}};
/// The first two are left for the language to explain.
constexpr Spelling kOtherSigns[] = {{"=>", "=>"}, {"=<", "=<"}, {"−", "-"},  {"–", "-"},
                                    {"×", "*"},   {"÷", "/"},   {"\n", " "}, {"\r", " "}};
constexpr std::string_view kOwnWords[] = {"and", "or",  "not",   "if",    "else", "in",  "abs",
                                          "min", "max", "round", "floor", "ceil", "int", "sqrt"};

const Spelling* sign_at(std::string_view text, std::span<const Spelling> signs) {
  const auto found = std::find_if(signs.begin(), signs.end(), [&](const Spelling& sign) {
    return text.starts_with(sign.first);
  });
  return found != signs.end() ? &*found : nullptr;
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

std::optional<int> read_bound(const model::Metric& metric, std::string_view text) {
  if (const auto flag = read_flag(text); flag && metric.is_yes_no()) return *flag ? 1 : 0;
  const std::optional<Numeral> numeral = read_numeral(text);
  const bool plain = numeral && !numeral->percent && numeral->doubtful_mark == 0;
  const auto number = plain ? numeral->in_units(0) : std::nullopt;
  if (!number) return std::nullopt;
  return static_cast<int>(
      std::clamp<Wide>(*number, -language::kLargestWhole, language::kLargestWhole));
}

/// Adds one comparison, or with `may_be_lone` a metric. Returns false if the text is neither.
bool add_comparison(const model::Kind& kind, std::string_view text, bool may_be_lone,
                    PlainTest& test) {
  std::size_t at = 0;
  while (at < text.size() && sign_at(text.substr(at), kRelations) == nullptr) ++at;
  const std::string_view name = trim(text.substr(0, at));
  const std::optional<std::size_t> metric =
      match_metric(kind, name.substr(std::min(name.find_first_not_of("- "), name.size())));
  if (!metric) return false;
  test.names.push_back(name);
  test.expression += fmt::format("m{}", *metric);
  const Spelling* relation = sign_at(text.substr(at), kRelations);
  if (relation == nullptr) return may_be_lone;
  const auto bound =
      read_bound(kind.metrics[*metric], trim(text.substr(at + relation->first.size())));
  test.expression += fmt::format(" {} {}", relation->second, bound.value_or(0));
  return bound.has_value();
}

}  // namespace

std::optional<PlainTest> read_plain_test(const model::Kind& kind, std::string_view text) {
  constexpr std::string_view kAnd = "and";
  if (PlainTest whole; add_comparison(kind, text, true, whole)) return whole;
  PlainTest test;
  for (;;) {
    const std::size_t end = find_word(text, kAnd);
    if (!add_comparison(kind, text.substr(0, end), false, test)) return std::nullopt;
    if (end == kNone) return test;
    test.expression += " and ";
    text.remove_prefix(end + kAnd.size());
  }
}

std::string with_plain_operators(const model::Kind& kind, std::string_view text) {
  const auto is_in_a_name = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  std::string plain;
  bool in_quotes = false;
  while (!text.empty()) {
    const Spelling* sign = sign_at(text, kOtherSigns);
    if (sign == nullptr) sign = sign_at(text, kRelations);
    const std::size_t letters =
        std::find_if_not(text.begin(), text.end(), is_in_a_name) - text.begin();
    std::string_view piece = text.substr(0, std::max<std::size_t>(letters, 1));
    if (quote_at(text) > 0) in_quotes = !in_quotes;
    const std::string lower = lower_case(piece);
    const bool is_own_word = std::count(std::begin(kOwnWords), std::end(kOwnWords), lower) > 0 &&
                             !kind.find_metric(piece) && !kind.find_parameter(piece);
    if (!in_quotes && sign != nullptr) {
      piece = sign->first;
      plain += sign->second;
    } else {
      plain += !in_quotes && is_own_word ? std::string_view(lower) : piece;
    }
    text.remove_prefix(piece.size());
  }
  return plain;
}

}  // namespace killdice::formats
