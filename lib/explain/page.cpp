#include "explain/page.hpp"

namespace killdice::explain {
namespace {

constexpr std::size_t kStep = 2;
constexpr std::size_t kPageColumns = 100;

/// Where to fold words that overrun their room: after an item of a list, or else at a space.
std::size_t folding_point(std::string_view words, std::size_t room) {
  const std::size_t item_end = words.rfind("; ", room - 1);
  if (item_end != std::string_view::npos && item_end > room / 2) return item_end + 1;
  return words.rfind(' ', room);
}

}  // namespace

void Page::fold(int depth, std::string_view words) {
  std::size_t indent = depth * kStep;
  while (indent + words.size() > kPageColumns) {
    const std::size_t space = folding_point(words, kPageColumns - indent);
    if (space == std::string_view::npos) break;
    text_.append(indent, ' ').append(words.substr(0, space)) += '\n';
    words.remove_prefix(space + 1);
    indent = (depth + 2) * kStep;
  }
  text_.append(indent, ' ').append(words) += '\n';
}

std::string throw_of(reference::Chance chance) {
  return fmt::format("d100 {} against {}%", chance.roll, chance.needed);
}

void append(std::string& list, std::string_view separator, std::string_view item) {
  if (!list.empty()) list += separator;
  list += item;
}

}  // namespace killdice::explain
