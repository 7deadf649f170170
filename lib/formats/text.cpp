#include "formats/text.hpp"

#include <span>

namespace killdice::formats {
namespace {

constexpr std::string_view kSpaces[] = {" ",      "\t",     "\r",     "\n",     "\u00A0",
                                        "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};
constexpr std::string_view kQuotes[] = {"\"", "'", "“", "”", "„", "‘", "’", "‚", "«", "»"};
constexpr std::size_t kMostShownBytes = 60;

using Marks = std::span<const std::string_view>;

std::size_t mark_at_start(std::string_view text, Marks marks) {
  for (const std::string_view mark : marks) {
    if (text.starts_with(mark)) return mark.size();
  }
  return 0;
}

std::size_t mark_at_end(std::string_view text, Marks marks) {
  for (const std::string_view mark : marks) {
    if (text.ends_with(mark)) return mark.size();
  }
  return 0;
}

/// Printable ASCII, which settles most bytes without a look at the lists.
bool is_plain(char c) { return c > ' ' && c <= '~'; }

}  // namespace

std::size_t space_at(std::string_view text) {
  return text.empty() || is_plain(text.front()) ? 0 : mark_at_start(text, kSpaces);
}

std::size_t quote_at(std::string_view text) {
  return text.empty() || is_digit(text.front()) ? 0 : mark_at_start(text, kQuotes);
}

std::size_t after_characters(std::string_view text, std::size_t at, std::size_t count) {
  for (; count > 0 && at < text.size(); --count) {
    for (++at; at < text.size() && is_continuation(text[at]);) ++at;
  }
  return at;
}

std::string_view trim(std::string_view text) {
  while (const std::size_t size = space_at(text)) text.remove_prefix(size);
  while (!text.empty() && !is_plain(text.back())) {
    const std::size_t size = mark_at_end(text, kSpaces);
    if (size == 0) break;
    text.remove_suffix(size);
  }
  return text;
}

std::string_view unquote(std::string_view text) {
  text = trim(text);
  const std::size_t opening = quote_at(text);
  if (opening == 0) return text;
  const std::size_t closing = mark_at_end(text.substr(opening), kQuotes);
  return closing == 0 ? text : trim(text.substr(opening, text.size() - opening - closing));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::size_t found = text.find(from);
  if (found == std::string::npos) return;
  std::string replaced;
  std::size_t start = 0;
  for (; found != std::string::npos; found = text.find(from, start)) {
    replaced.append(text, start, found - start).append(to);
    start = found + from.size();
  }
  text = replaced.append(text, start);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '[') ++depth;
    if (text[i] == ']') --depth;
    if (text[i] != separator || depth > 0) continue;
    pieces.push_back(trim(text.substr(start, i - start)));
    start = i + 1;
  }
  pieces.push_back(trim(text.substr(start)));
  return pieces;
}

std::string shown(std::string_view text) {
  std::size_t size = text.size();
  if (size > kMostShownBytes) {
    size = kMostShownBytes;
    while (size > 0 && is_continuation(text[size])) --size;
  }
  std::string quoted = "'";
  for (const char c : text.substr(0, size)) quoted += is_control(c) ? ' ' : c;
  return quoted + (size < text.size() ? "...'" : "'");
}

}  // namespace killdice::formats
