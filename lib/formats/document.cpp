#include "formats/document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <tuple>
#include <utility>

#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "formats/toml_outline.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

/// Dotted names repeat their sections' names, so a small file could otherwise fill the memory.
constexpr std::size_t kMostNameBytes = 400;

std::vector<Entry> entries_of(const toml::table& table);

Entry to_entry(const toml::node& node, std::string name, const toml::source_position& start) {
  Entry entry{std::move(name), start.line, start.column};
  if (const toml::array* list = node.as_array()) {
    entry.shape = Entry::Shape::list;
    for (const toml::node& item : *list) {
      entry.items.push_back(to_entry(item, "", item.source().begin));
    }
  } else if (const toml::table* table = node.as_table()) {
    entry.shape = Entry::Shape::table;
    entry.items = entries_of(*table);
  } else if (const auto* whole = node.as_integer()) {
    entry.text = std::to_string(whole->get());
  } else if (const auto* decimal = node.as_floating_point()) {
    entry.text = fmt::format("{}", decimal->get());
  } else if (const auto* text = node.as_string()) {
    entry.text = text->get();
  } else {
    std::ostringstream flag_or_date;
    node.visit([&](const auto& value) { flag_or_date << value; });
    entry.text = flag_or_date.str();
  }
  return entry;
}

void flatten(const toml::table& table, const std::string& prefix, std::vector<Entry>& entries) {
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

/// toml++ keeps keys in the order of the alphabet, so they are put back in the file's.
std::vector<Entry> entries_of(const toml::table& table) {
  std::vector<Entry> entries;
  flatten(table, "", entries);
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.line, a.column) < std::tie(b.line, b.column);
  });
  return entries;
}

/// Nothing if the text is not TOML.
std::optional<toml::table> parse_strictly(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

model::Problem with_fix(const std::string& fault) {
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
      entries_ = entries_of(*table);
      tidy_ = std::move(*untouched);
      return;
    }
  }
  tidy_ = tidy_toml(text, origin);
  try {
    entries_ = entries_of(toml::parse(std::string_view(tidy_.text)));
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
