#include "formats/document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/tidy_toml.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

/// Dotted names repeat their sections' names, so a small file could otherwise fill the memory.
constexpr std::size_t kMostNameBytes = 400;

/// The bytes of the value that valid TOML starts with.
std::size_t value_size(std::string_view text) {
  std::size_t depth = 0;
  std::size_t size = 0;
  while (size < text.size()) {
    const std::string_view rest = text.substr(size);
    const std::string_view mark = rest.substr(0, 1);
    if (depth == 0 && contains("\n#,]}", mark)) break;
    if (contains("[{", mark)) ++depth;
    if (contains("]}", mark)) --depth;
    const std::size_t more =
        contains("\"'", mark) ? toml_string_size(rest) : (mark == "#" ? rest.find('\n') : 1);
    size += std::min(more, rest.size());
  }
  return trim(text.substr(0, size)).size();
}

/// Makes entries of what toml++ has parsed, and goes back to the text for what that forgets.
class EntryMaker {
 public:
  explicit EntryMaker(std::string_view text) : text_(text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (!is_continuation(text[at])) characters_.push_back(static_cast<std::uint32_t>(at));
      if (text[at] == '\n') lines_.push_back(characters_.size());
    }
  }

  /// toml++ keeps keys in the order of the alphabet, so they are put back in the file's.
  std::vector<Entry> entries_of(const toml::table& table) const {
    std::vector<Entry> entries;
    flatten(table, "", entries);
    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
      return std::tie(a.line, a.column) < std::tie(b.line, b.column);
    });
    return entries;
  }

 private:
  void flatten(const toml::table& table, const std::string& prefix,
               std::vector<Entry>& entries) const {
    for (const auto& [key, node] : table) {
      std::string name = (prefix + std::string(key.str())).substr(0, kMostNameBytes);
      const toml::table* inner = node.as_table();
      if (inner != nullptr && !inner->empty()) {
        flatten(*inner, name + ".", entries);
      } else {
        entries.push_back(to_entry(node, std::move(name), key.source().begin));
      }
    }
  }

  Entry to_entry(const toml::node& node, std::string name, const toml::source_position& key) const {
    Entry entry{std::move(name), key.line, key.column};
    const toml::source_position& value = node.source().begin;
    entry.start = characters_.at(lines_.at(value.line - 1) + value.column - 1);
    entry.end = entry.start + value_size(text_.substr(entry.start));
    if (const toml::array* list = node.as_array()) {
      entry.shape = Entry::Shape::list;
      for (const toml::node& item : *list) {
        entry.items.push_back(to_entry(item, "", item.source().begin));
      }
    } else if (const toml::table* table = node.as_table()) {
      entry.shape = Entry::Shape::table;
      entry.items = entries_of(*table);
    } else if (const auto* text = node.as_string()) {
      entry.text = text->get();
    } else {
      entry.text = text_.substr(entry.start, entry.end - entry.start);
      if (!read_numeral(entry.text)) entry.number = in_decimal(node);
    }
    return entry;
  }

  static std::string in_decimal(const toml::node& node) {
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    const auto* decimal = node.as_floating_point();
    return decimal != nullptr ? fmt::format("{}", decimal->get()) : "";
  }

  std::string_view text_;
  /// The offset of each character, and the index among those of each line's first.
  std::vector<std::uint32_t> characters_;
  std::vector<std::size_t> lines_ = {0};
};

/// Nothing if the text is not TOML.
std::optional<toml::table> parse_strictly(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

model::Problem with_fix(const std::string& fault) {
  if (contains(fault, "redefine") && contains(fault, "dotted key"))
    return {
        fault +
        "; give each name once, and put quotes round one with a dot, as in \"ours.points\" = 800"};
  if (contains(fault, "redefine")) return {fault + "; give each name and each [section] once"};
  if (contains(fault, "escape")) return {fault + "; write a backslash as \\\\"};
  return {fault, {model::Advice::Action::follow_example}};
}

}  // namespace

Document::Document(std::string_view bytes, std::string_view origin) : origin_(origin) {
  std::string storage;
  std::string text(decode(bytes, origin, kMostScenarioBytes, storage));
  replace_all(text, "\r\n", "\n");
  replace_all(text, "\r", "\n");
  if (std::optional<TidyToml> untouched = outline_toml(text)) {
    if (const std::optional<toml::table> table = parse_strictly(text)) {
      entries_ = EntryMaker(text).entries_of(*table);
      tidy_ = std::move(*untouched);
      return;
    }
  }
  tidy_ = tidy_toml(text, origin);
  try {
    entries_ = EntryMaker(tidy_.text).entries_of(toml::parse(std::string_view(tidy_.text)));
  } catch (const toml::parse_error& error) {
    std::string_view fault = error.description();
    if (fault.starts_with("Error while parsing")) fault.remove_prefix(fault.find(": ") + 2);
    const toml::source_position& start = error.source().begin;
    throw model::InputError(
        with_fix(std::string(fault))
            .after(fmt::format("{}:{}: ", origin, tidy_.place(start.line, start.column))));
  }
}

std::string Document::place(const Entry& entry) const {
  return origin_ + ":" + tidy_.place(entry.line, entry.column);
}

}  // namespace killdice::formats
