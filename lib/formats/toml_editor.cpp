#include "formats/toml_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/entries.hpp"
#include "formats/text.hpp"
#include "formats/toml_spelling.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

constexpr std::string_view kLineEnds = "\r\n";

/// The first line end from `at` on; empty if there is none.
std::string_view next_line_end(std::string_view text, std::size_t at) {
  text.remove_prefix(std::min(text.find_first_of(kLineEnds, at), text.size()));
  return text.substr(0, text.starts_with(kLineEnds) ? 2 : 1);
}

/// The comments among the items of a list, each on a line of its own.
std::string comments_in(std::string_view list, std::string_view line_end) {
  std::string comments;
  for (std::size_t at = list.find('#'); at != kNone; at = list.find('#')) {
    list.remove_prefix(at);
    const std::string_view comment = list.substr(0, list.find_first_of(kLineEnds));
    comments.append(comment).append(line_end);
    list.remove_prefix(comment.size());
  }
  return comments;
}

}  // namespace

TomlEditor::TomlEditor(std::string text, std::string_view origin)
    : text_(std::move(text)),
      origin_(origin),
      line_end_(next_line_end(text_, 0)),
      document_(text_, origin) {
  if (line_end_.empty()) line_end_ = "\n";
}

const Entry* TomlEditor::find(const Sought& is_it) const {
  const std::vector<Entry>& entries = document_.entries();
  const auto found = std::find_if(entries.rbegin(), entries.rend(), is_it);
  return found != entries.rend() ? &*found : nullptr;
}

void TomlEditor::set(const Sought& is_it, const std::string& name, const std::string& value) {
  if (const Entry* entry = find(is_it)) return replace(*entry, value);
  add(is_it, name, value);
}

std::size_t TomlEditor::offset_of(Document::Position position) const {
  std::size_t at = 0;
  for (std::size_t line = 1; line < position.line; ++line) {
    const std::string_view end = next_line_end(text_, at);
    at = end.data() - text_.data() + end.size();
  }
  return after_characters(text_, at, position.column - 1);
}

std::size_t TomlEditor::end_of_line(const Entry& entry) const {
  return next_line_end(text_, offset_of(document_.position(entry.end))).data() - text_.data();
}

void TomlEditor::replace(const Entry& entry, const std::string& value) {
  const Document::Position first = document_.position(entry.start);
  const std::size_t start = offset_of(first);
  const std::size_t size = offset_of(document_.position(entry.end)) - start;
  const std::string comments =
      entry.shape == Entry::Shape::list ? comments_in(text_.substr(start, size), line_end_) : "";
  text_.replace(start, size, value);
  text_.insert(offset_of({first.line, 1}), comments);
  document_ = Document(text_, origin_);
}

/// TOML has many ways to write a section, and each allows another way to add to it. The neatest are
/// tried first, and the parser says which holds.
void TomlEditor::add(const Sought& is_it, const std::string& name, const std::string& value) {
  const std::size_t dot = name.find('.');
  const std::string line = as_key(name.substr(dot + 1)) + " = " + value;
  const auto fits_under = [&](const Entry& entry, const std::string& text) {
    return try_to_insert(end_of_line(entry), "\n" + text, is_it);
  };
  const Entry* neighbour = find([&](const Entry& entry) {
    if (dot != kNone) return head(entry.name) == head(name);
    return tail(entry.name).empty() && entry.shape != Entry::Shape::table &&
           head(entry.name) != "expect";
  });
  if (neighbour != nullptr) {
    const std::string section = neighbour->name.substr(0, neighbour->name.find('.'));
    if (fits_under(*neighbour, line) || fits_under(*neighbour, as_key(section) + "." + line) ||
        try_to_insert(offset_of(document_.position(neighbour->end)), ", " + line, is_it)) {
      return;
    }
  } else if (dot != kNone) {
    const char* gap = contains(kLineEnds, text_.substr(text_.size() - 1)) ? "\n" : "\n\n";
    const std::string section = fmt::format("{}[{}]\n{}\n", gap, name.substr(0, dot), line);
    if (try_to_insert(text_.size(), section, is_it)) return;
  }
  // A whole name in quotes clashes with no section.
  if (fits_under(document_.entries().front(), in_quotes(name) + " = " + value)) return;
  throw model::InputError(
      fmt::format("{}: there is no room for {}; add it by hand", origin_, shown(name)));
}

bool TomlEditor::try_to_insert(std::size_t at, std::string more, const Sought& is_it) {
  replace_all(more, "\n", line_end_);
  std::string text = std::string(text_).insert(at, more);
  try {
    Document document(text, origin_);
    if (std::none_of(document.entries().begin(), document.entries().end(), is_it)) return false;
    document_ = std::move(document);
  } catch (const model::InputError&) {
    return false;
  }
  text_ = std::move(text);
  return true;
}

}  // namespace killdice::formats
