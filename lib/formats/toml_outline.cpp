// A lexer that sizes TOML up before it is parsed. toml++ recurses once for each dotted part of a
// key and has no limit on their number, nor on the number of values. It also takes it on trust that
// the text between strings is ASCII and that a header starts with a key.
#include "formats/tidy_toml.hpp"

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "formats/text.hpp"

namespace killdice::formats {
namespace {

constexpr std::string_view kPunctuation = "=,[]{}#\n";
/// What keys, numbers and dates are made of, besides letters and digits.
constexpr std::string_view kWordMarks = "_-+:. \t";

class Outliner {
 public:
  explicit Outliner(std::string_view text) : rest_(text), out_{std::string(text)} {}

  std::optional<TidyToml> run() {
    while (!rest_.empty()) {
      if (!read_word() || !read_punctuation() || items_ > kMostItems) return std::nullopt;
    }
    return std::move(out_);
  }

 private:
  /// Passes a key or a single value, which may be empty, with the strings that are part of it.
  bool read_word() {
    std::size_t size = 0;
    std::size_t parts = 1;
    while (size < rest_.size() && kPunctuation.find(rest_[size]) == kNone) {
      const char c = rest_[size];
      const bool is_string = c == '"' || c == '\'';
      if (!is_string && !is_letter(c) && !is_digit(c) && kWordMarks.find(c) == kNone) return false;
      const std::size_t more = is_string ? toml_string_size(rest_.substr(size)) : 1;
      if (more > kMostFieldBytes) return false;
      size += more;
      parts += c == '.' ? 1 : 0;
    }
    const std::string_view word = trim(rest_.substr(0, size));
    const std::size_t start = out_.text.size() - rest_.size() + (word.data() - rest_.data());
    rest_.remove_prefix(size);
    if (word.empty()) return !in_header_;
    const bool is_key = in_header_ || rest_.starts_with('=');
    items_ += is_key ? parts : 1;
    if (!is_key) return parts <= kMostKeyParts;
    out_.keys.emplace_back(start, start + word.size());
    return parts <= kMostKeyParts && word.size() <= kMostKeyBytes &&
           !contains("+:.", word.substr(0, 1));
  }

  bool read_punctuation() {
    if (rest_.empty()) return true;
    const char mark = rest_[0];
    std::size_t size = 1;
    in_header_ = mark == '[' && !in_value_;
    if (in_header_) {
      size = rest_.starts_with("[[") ? 2 : 1;
    } else if (mark == '#') {
      size = std::min(rest_.find('\n'), rest_.size());
    } else if (mark == '[' || mark == '{') {
      ++depth_;
      ++items_;
    } else if (mark == ']' || mark == '}') {
      depth_ -= depth_ > 0 ? 1 : 0;
    }
    in_value_ = mark == '=' || (in_value_ && (mark != '\n' || depth_ > 0));
    rest_.remove_prefix(size);
    return depth_ <= kMostNesting && !(in_header_ && rest_.empty());
  }

  std::string_view rest_;
  TidyToml out_;
  std::size_t items_ = 0;
  std::size_t depth_ = 0;
  bool in_header_ = false;
  bool in_value_ = false;
};

}  // namespace

std::size_t toml_string_size(std::string_view text) {
  const char quote = text[0];
  const std::string fence(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
  for (std::size_t i = fence.size(); i < text.size(); ++i) {
    if (text[i] == '\n' && fence.size() == 1) break;
    if (text.substr(i).starts_with(fence)) {
      return fence.size() == 1 ? i + 1 : std::min(text.find_first_not_of(quote, i), text.size());
    }
    if (text[i] == '\\' && quote == '"') ++i;
  }
  return kNone;
}

std::optional<TidyToml> outline_toml(std::string_view text) { return Outliner(text).run(); }

}  // namespace killdice::formats
