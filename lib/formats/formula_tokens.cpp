#include "formats/formula_tokens.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "language/limits.hpp"
#include "language/syntax/scanner.hpp"

namespace killdice::formats {
namespace {

using language::Scanner;
using language::Token;
using language::Tokens;
using language::TokenType;

/// As typed, and as the language has it; with nothing there, the lexer reads or explains it. Each
/// stands before any other that it starts with.
constexpr std::pair<std::string_view, std::string_view> kTypedSigns[] = {
    {"=>", ""},  {"=<", ""},  {"==", ""}, {"=", "=="}, {"<>", "!="}, {"≠", "!="},
    {"≤", "<="}, {"≥", ">="}, {"−", "-"}, {"–", "-"},  {"×", "*"},   {"÷", "/"}};
constexpr std::string_view kOperatorWords[] = {"and", "or", "not", "if", "else", "in"};

/// The letters, digits and underscores that the text starts with.
std::string_view word_at(std::string_view text) { return Scanner{text, {}}.take_name(); }

bool is_called(std::string_view after) { return trim(after).starts_with('('); }

/// The lexer asks this first at the start of each token.
class FormulaSpelling {
 public:
  FormulaSpelling(const Vocabulary& vocabulary, NameSpan span, Scanner& scanner, Tokens& tokens)
      : vocabulary_(vocabulary),
        by_phrase_(span != NameSpan::word),
        prefers_joins_(span == NameSpan::phrase_unless_joined),
        scanner_(scanner),
        tokens_(tokens) {}

  bool take_token() {
    const bool wants_value =
        tokens_.empty() || (tokens_.back().type == TokenType::symbol && !tokens_.back().is(")") &&
                            !tokens_.back().is("]"));
    if (by_phrase_ && wants_value && (take_compared() || take_phrase())) return true;
    for (const auto& [typed, sign] : kTypedSigns) {
      if (scanner_.sees(typed)) return !sign.empty() && take(TokenType::symbol, typed.size(), sign);
    }
    return take_words();
  }

 private:
  bool take(TokenType type, std::size_t bytes, std::string_view text, int number = 0) {
    tokens_.push_back({type, scanner_.at, std::string(text), static_cast<double>(number)});
    scanner_.take(bytes);
    return true;
  }

  /// Whether the token so many places back is the first of all, or the first after an `and`.
  bool starts_a_test(std::size_t back) const {
    return tokens_.size() == back ||
           (tokens_.size() > back && tokens_[tokens_.size() - back - 1].is("and"));
  }

  /// The value in `last_stand = ja and …`.
  bool take_compared() {
    if (!starts_a_test(2) || !is_relation(tokens_.back())) return false;
    const Token& name = tokens_[tokens_.size() - 2];
    const auto metric = vocabulary_.find_metric(name.text);
    if (!metric || name.type != TokenType::name) return false;
    const std::string_view text = before_and(scanner_.rest);
    const auto value = read_compared(vocabulary_.kind().metrics[*metric], text);
    return value && !hides_a_flag(vocabulary_, text) &&
           take(TokenType::whole, text.size(), text, *value);
  }

  static std::string_view before_and(std::string_view text) {
    return trim(text.substr(0, lower_case(text).find("and")));
  }

  bool take_phrase() {
    const std::string_view text = scanner_.rest;
    if (text.starts_with('-')) return false;
    std::size_t longest = 0;
    for (Scanner ahead = scanner_; !ahead.done();) {
      if (ahead.take_name().empty()) {
        const std::string_view mark = ahead.take_character();
        if (mark == "-" || space_at(mark) > 0) continue;
      }
      const std::string_view phrase = text.substr(0, text.size() - ahead.rest.size());
      if (is_a_name(phrase, ahead.rest)) longest = phrase.size();
      const std::string_view inside = phrase.substr(std::min(quote_at(text), phrase.size()));
      if (fold(inside).size() > vocabulary_.most_bytes()) break;
    }
    return longest > 0 && take(TokenType::name, longest, text.substr(0, longest));
  }

  bool is_a_name(std::string_view phrase, std::string_view after) const {
    if (!vocabulary_.find(phrase) || vocabulary_.may_subtract(phrase) || is_called(after)) {
      return false;
    }
    if (prefers_joins_ && is_joined_names(phrase)) return false;
    after = trim(after);
    if (read_numeral(phrase) || is_a_quoted_choice(phrase)) {
      // An ending may be called `6`. That is meant only alone, or against a number or a flag.
      const std::string_view value =
          before_and(after.substr(std::min(after.find_first_not_of("=!<>≠≤≥"), after.size())));
      return starts_a_test(0) && (after.empty() ? tokens_.empty() : is_a_value(value));
    }
    // `Turns` is no name in `Turns fougt`.
    const std::string_view next = word_at(after);
    return next.empty() || is_digit(next[0]) || is_syntax(next) || vocabulary_.find(next);
  }

  bool is_joined_names(std::string_view phrase) const {
    const std::string lower = lower_case(phrase);
    std::vector<std::string_view> words = split(lower, ' ');
    std::erase(words, "");
    bool wants_name = true;
    for (const std::string_view word : words) {
      if (wants_name && word == "not") continue;
      if (wants_name ? !vocabulary_.find(word) : word != "and" && word != "or") return false;
      wants_name = !wants_name;
    }
    return words.size() > 1 && !wants_name;
  }

  static bool is_a_value(std::string_view text) { return read_numeral(text) || read_flag(text); }

  bool is_a_quoted_choice(std::string_view phrase) const {
    const auto has_it = [&](const model::Parameter& parameter) {
      return match_word(phrase, parameter.domain.words).has_value();
    };
    const std::vector<model::Parameter>& all = vocabulary_.kind().parameters;
    return quote_at(phrase) > 0 && std::any_of(all.begin(), all.end(), has_it);
  }

  /// A keyword, or an operator in capitals that is not the very name of something.
  bool is_syntax(std::string_view word) const {
    const model::Kind& kind = vocabulary_.kind();
    return language::is_keyword(word) ||
           (std::count(std::begin(kOperatorWords), std::end(kOperatorWords), lower_case(word)) >
                0 &&
            !kind.find_metric(word) && !kind.find_parameter(word));
  }

  /// An operator or a function in capitals, or a dotted name. Among phrases it is also the whole of
  /// one that names nothing, so that the message has all of it.
  bool take_words() {
    const std::string_view text = scanner_.rest;
    const std::string_view first = word_at(text);
    if (first.empty() || is_digit(first[0]) || language::is_keyword(first)) return false;
    if (is_syntax(first)) return take(TokenType::symbol, first.size(), lower_case(first));
    if (is_called(text.substr(first.size()))) {
      return take(TokenType::name, first.size(), lower_case(first));
    }
    std::size_t size = first.size();
    while (const std::size_t more = next_part(text.substr(size))) size += more;
    return size > first.size() && take(TokenType::name, size, text.substr(0, size));
  }

  /// The bytes of a joining mark and the word after it, if a name goes on into them.
  std::size_t next_part(std::string_view text) const {
    const std::string_view mark = text.substr(0, after_characters(text, 0, 1));
    const std::string_view word = word_at(text.substr(mark.size()));
    const bool joins_words = space_at(mark) > 0 || quote_at(mark) > 0 ||
                             (mark == "-" && !vocabulary_.find(word) && !read_numeral(word));
    const bool goes_on = mark == "." || (by_phrase_ && joins_words && !is_syntax(word));
    return goes_on && !word.empty() ? mark.size() + word.size() : 0;
  }

  const Vocabulary& vocabulary_;
  bool by_phrase_;
  bool prefers_joins_;
  Scanner& scanner_;
  Tokens& tokens_;
};

}  // namespace

Tokens tokenize_formula(const Vocabulary& vocabulary, std::string_view text, NameSpan span) {
  return language::tokenize_line(text, [&](Scanner& scanner, Tokens& tokens) {
    return FormulaSpelling(vocabulary, span, scanner, tokens).take_token();
  });
}

bool is_relation(const Token& token) {
  return token.is("==") || token.is("!=") || token.is("<") || token.is("<=") || token.is(">") ||
         token.is(">=");
}

std::optional<int> read_compared(const model::Metric& metric, std::string_view text) {
  if (const auto flag = read_flag(text); flag && metric.is_yes_no()) return *flag ? 1 : 0;
  const std::optional<Numeral> numeral = read_numeral(text);
  const bool plain = numeral && !numeral->percent && numeral->doubtful_mark == 0;
  const auto number = plain ? numeral->in_units(0) : std::nullopt;
  if (!number) return std::nullopt;
  return static_cast<int>(
      std::clamp<Wide>(*number, -language::kLargestWhole, language::kLargestWhole));
}

bool hides_a_flag(const Vocabulary& vocabulary, std::string_view text) {
  const auto meaning =
      read_numeral(text) || quote_at(text) > 0 ? std::nullopt : vocabulary.find(text);
  return meaning && meaning->sort != language::Meaning::Sort::flag;
}

}  // namespace killdice::formats
