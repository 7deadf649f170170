#include "language/syntax/indentation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "language/syntax/mistake.hpp"
#include "language/syntax/slips.hpp"

namespace killdice::language {
namespace {

int width_of(Scanner space, int tab) {
  int width = 0;
  for (; !space.done(); space.take_character()) {
    if (space.next() == '\t') width += tab - width % tab;
    if (is_space(space.next())) ++width;
  }
  return width;
}

/// The depth of a line that is this far in, if it can stand there.
std::optional<int> depth_at(const std::vector<int>& columns, int width, bool after_colon) {
  if (after_colon) {
    return width > columns.back() ? std::optional<int>(columns.size()) : std::nullopt;
  }
  const auto found = std::find(columns.begin(), columns.end(), width);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

std::string indentation_mistake(const std::vector<int>& columns, int width, const Token* colon) {
  if (colon != nullptr) {
    return fmt::format(
        "line {} ends in a colon, so the lines that belong to it must be indented further; put "
        "four more spaces in front of this one",
        colon->at.line);
  }
  if (width > columns.back()) {
    return fmt::format(
        "this line is indented too far; line it up with the one above, which is {} spaces in",
        columns.back());
  }
  const auto above = std::upper_bound(columns.begin(), columns.end(), width);
  return fmt::format(
      "this line is {} spaces in, which lines up with no line above; make it {} or {}", width,
      *(above - 1), *above);
}

}  // namespace

void Indentation::start_line(Scanner& scanner, Tokens& tokens) {
  Scanner space = scanner;
  while (is_space(scanner.next()) || is_invisible(scanner.next()) || scanner.sees("\t")) {
    scanner.take_character();
  }
  if (scanner.done() || scanner.sees("\n") || scanner.sees("#")) return;
  // Another language's comment need not line up with anything.
  for (const std::string_view mark : {"//", "/*", "<!--", ";", "%"}) {
    if (scanner.sees(mark)) throw Mistake(scanner.at, foreign_comment(mark));
  }
  space.rest.remove_suffix(scanner.rest.size());

  const bool after_colon = tokens.size() >= 2 && tokens[tokens.size() - 2].is(":");
  std::optional<int> depth;
  std::string first_mistake;
  for (Measure& measure : measures_) {
    if (!measure.sound) continue;
    const int width = width_of(space, measure.tab);
    const std::optional<int> found = depth_at(measure.columns, width, after_colon);
    measure.sound = found.has_value();
    if (!found) {
      if (!first_mistake.empty()) continue;
      first_mistake = indentation_mistake(measure.columns, width,
                                          after_colon ? &tokens[tokens.size() - 2] : nullptr);
      continue;
    }
    if (depth && *depth != *found) {
      throw Mistake(scanner.at,
                    "tabs and spaces are mixed, so it is not clear which block this "
                    "line is in; indent with spaces alone");
    }
    depth = found;
    measure.columns.resize(*found + 1, width);
  }
  if (!depth) throw Mistake(scanner.at, first_mistake);
  for (; depth_ < *depth; ++depth_) tokens.push_back({TokenType::indent, scanner.at});
  for (; depth_ > *depth; --depth_) tokens.push_back({TokenType::dedent, scanner.at});
}

void Indentation::finish(Position at, Tokens& tokens) const {
  tokens.insert(tokens.end(), depth_, {TokenType::dedent, at});
}

}  // namespace killdice::language
