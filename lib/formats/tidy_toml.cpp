#include "formats/tidy_toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

bool is_key_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; }

std::size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

/// Whether TOML takes this for a dotted key as it stands.
bool is_bare_key(std::string_view key) {
  const auto is_bare = [](std::string_view part) {
    return !part.empty() && std::all_of(part.begin(), part.end(), is_key_character);
  };
  const std::vector<std::string_view> parts = split(key, '.');
  const auto is_ascii = [](char c) { return c == '\t' || (c >= ' ' && c <= '~'); };
  return std::all_of(key.begin(), key.end(), is_ascii) &&
         std::all_of(parts.begin(), parts.end(), is_bare);
}

/// Whether this is a number to TOML, whose parser is then left to read it.
bool is_toml_number(std::string_view word) {
  constexpr std::size_t kMostNumberBytes = 100;
  const auto fits = [](char c) { return is_key_character(c) || c == '.' || c == '+'; };
  if (word.size() > kMostNumberBytes || !std::all_of(word.begin(), word.end(), fits)) return false;
  try {
    return toml::parse("number = " + std::string(word))["number"].is_number();
  } catch (const toml::parse_error&) {
    return false;
  }
}

/// Follows TOML's grammar just far enough to know a key from a value.
class Tidier {
 public:
  Tidier(std::string_view text, std::string_view origin) : rest_(text), origin_(origin) {}

  TidyToml run() {
    for (skip_blanks(true); !rest_.empty(); skip_blanks(true)) {
      rest_.starts_with('[') ? header() : assignment(0);
      skip_blanks(false);
      if (!rest_.empty() && !rest_.starts_with('\n')) {
        fail(
            fmt::format("{} is left over; put each setting on a line of its own, and a # before "
                        "a remark",
                        shown(up_to("\n"))));
      }
    }
    return std::move(out_);
  }

 private:
  [[noreturn]] void fail(std::string_view why, const model::Advice& advice = {}) const {
    const std::string& text = out_.text;
    const std::string_view line = std::string_view(text).substr(text.rfind('\n') + 1);
    const std::string place =
        out_.place(1 + std::count(text.begin(), text.end(), '\n'), 1 + count_characters(line));
    throw model::InputError(fmt::format("{}:{}: {}", origin_, place, why), advice);
  }

  std::string_view up_to(std::string_view stops) const {
    return rest_.substr(0, rest_.find_first_of(stops));
  }

  void copy(std::size_t size) {
    out_.text += rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    copy(1);
    return true;
  }

  void add(char c) {
    out_.added.push_back(out_.text.size());
    out_.text += c;
  }

  void check_length(std::size_t size) const {
    if (size <= kMostFieldBytes) return;
    fail(fmt::format("this value is longer than the limit of {} bytes; shorten it",
                     kMostFieldBytes));
  }

  /// Copies `size` bytes as a string.
  void copy_in_quotes(std::size_t size, bool quoted_already = false) {
    check_length(size);
    quoted_already ? out_.text.push_back('"') : add('"');
    for (; size > 0; --size) {
      if (rest_[0] == '"' || rest_[0] == '\\') add('\\');
      copy(1);
    }
    quoted_already ? out_.text.push_back('"') : add('"');
  }

  /// Makes spaces plain and drops comments.
  void skip_blanks(bool over_lines) {
    while (over_lines || !rest_.starts_with('\n')) {
      if (rest_.starts_with('#')) {
        rest_.remove_prefix(up_to("\n").size());
        continue;
      }
      const std::size_t space = space_at(rest_);
      if (space == 0) return;
      out_.text += rest_[0] == '\n' ? '\n' : ' ';
      rest_.remove_prefix(space);
    }
  }

  void count_items(std::size_t more) {
    items_ += more;
    if (items_ <= kMostItems) return;
    fail(fmt::format("the file has more than the limit of {} names and values", kMostItems),
         {model::Advice::Action::use_cells_file});
  }

  void header() {
    copy(1);
    const bool doubled = take('[');
    key(']', "a section's name in brackets, as in [defender]");
    if (doubled && !take(']')) fail("a second ] is missing; write [[expect]]");
  }

  /// A key, and the character that ends it.
  void key(char end, std::string_view wanted) {
    skip_blanks(false);
    const std::string_view before = up_to(std::string{end, '\n', '#'});
    const std::string_view name = trim(before);
    const std::size_t parts = 1 + std::count(name.begin(), name.end(), '.');
    if (name.size() > kMostKeyBytes || parts > kMostKeyParts) {
      fail(
          fmt::format("this name is past the limit of {} bytes and {} dotted parts; a parameter's "
                      "has two, as in defender.hmg",
                      kMostKeyBytes, kMostKeyParts));
    }
    if (name.empty() || !rest_.substr(before.size()).starts_with(end)) {
      fail(fmt::format("cannot read {}; write {}", shown(up_to("\n")), wanted));
    }
    count_items(parts);
    const bool as_it_is = is_bare_key(name) || name.find_first_of("\"'") != kNone;
    if (as_it_is) check_quotes_close(name);
    const std::size_t start = out_.text.size();
    as_it_is ? copy(name.size()) : copy_in_quotes(name.size());
    out_.keys.emplace_back(start, out_.text.size());
    skip_blanks(false);
    take(end);
  }

  void check_quotes_close(std::string_view name) const {
    for (std::size_t at = name.find_first_of("\"'"); at != kNone; at = name.find_first_of("\"'")) {
      const std::size_t size = toml_string_size(name.substr(at));
      if (size == kNone) fail("a quote in this name never closes; take it out");
      name.remove_prefix(at + size);
    }
  }

  void assignment(std::size_t depth) {
    key('=', "NAME = VALUE, or a # before a remark");
    skip_blanks(false);
    value(depth);
  }

  void value(std::size_t depth) {
    count_items(1);
    if (rest_.starts_with('[')) return collection(']', depth + 1);
    if (rest_.starts_with('{')) return collection('}', depth + 1);
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      const std::size_t size = toml_string_size(rest_);
      if (size == kNone) fail("this quote never closes; end the text with the same straight quote");
      check_length(size);
      return copy(size);
    }
    const std::string_view stops = depth == 0 ? "\n#" : "\n#,]}";
    if (quote_at(rest_) > 0) return curly_string(stops);
    const std::string_view word = trim(up_to(stops));
    if (word.empty()) fail("a value is missing here; give one, or take the name out");
    is_toml_number(word) ? copy(word.size()) : copy_in_quotes(word.size());
  }

  /// Text that opens with a word processor's quote ends at the first quote that ends the value.
  void curly_string(std::string_view stops) {
    const std::size_t opening = quote_at(rest_);
    for (std::size_t i = opening; i < rest_.size() && rest_[i] != '\n'; ++i) {
      const std::size_t closing = quote_at(rest_.substr(i));
      if (closing == 0) continue;
      const std::size_t next = rest_.find_first_not_of(" \t", i + closing);
      if (next != kNone && stops.find(rest_[next]) == kNone) continue;
      rest_.remove_prefix(opening);
      copy_in_quotes(i - opening, true);
      return rest_.remove_prefix(closing);
    }
    fail("this curly quote never closes; put the text in straight quotes, \"like this\"");
  }

  void collection(char end, std::size_t depth) {
    if (depth > kMostNesting) {
      fail(fmt::format("brackets are nested past the limit of {}; no value needs more than 3",
                       kMostNesting));
    }
    copy(1);
    for (skip_blanks(true); !take(end); skip_blanks(true)) {
      if (rest_.empty()) fail(fmt::format("the file ends inside brackets; add the {}", end));
      end == ']' ? value(depth) : assignment(depth);
      skip_blanks(true);
      if (!take(',') && !rest_.starts_with(end)) {
        fail(fmt::format("a comma or a closing {} is missing before here; add it", end));
      }
    }
  }

  std::string_view rest_;
  std::string_view origin_;
  TidyToml out_;
  std::size_t items_ = 0;
};

}  // namespace

TidyToml::Position TidyToml::position(std::size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  const auto extra = std::lower_bound(added.begin(), added.end(), offset) -
                     std::lower_bound(added.begin(), added.end(), start);
  return {1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
          1 + count_characters(before.substr(start)) - extra};
}

std::string TidyToml::place(std::size_t line, std::size_t column) const {
  std::size_t start = 0;
  for (std::size_t i = 1; i < line; ++i) start = text.find('\n', start) + 1;
  std::size_t end = after_characters(text, start, column - 1);
  for (const auto& [key_start, key_end] : keys) {
    if (end > key_start && end < key_end) end = key_start;
  }
  const Position found = position(end);
  return fmt::format("{}:{}", found.line, found.column);
}

TidyToml tidy_toml(std::string_view text, std::string_view origin) {
  return Tidier(text, origin).run();
}

}  // namespace killdice::formats
