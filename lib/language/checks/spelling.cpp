#include "language/checks/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/limits.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/source.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

/// A suggestion may differ in one letter of every so many, up to a few.
constexpr std::size_t kLettersPerSlip = 4;
constexpr std::size_t kMostSlips = 3;
constexpr std::size_t kMostListed = 12;
constexpr std::size_t kShownOfName = 40;

/// Whether so many letters added, dropped, changed or swapped with a neighbour make `a` into `b`.
bool within_slips(std::string_view a, std::string_view b, std::size_t slips) {
  while (!a.empty() && !b.empty() && a[0] == b[0]) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size() <= slips;
  if (slips-- == 0) return false;
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return (swapped && within_slips(a.substr(2), b.substr(2), slips)) ||
         within_slips(a.substr(1), b.substr(1), slips) || within_slips(a.substr(1), b, slips) ||
         within_slips(a, b.substr(1), slips);
}

}  // namespace

std::string nearest_or(std::string_view text, const std::vector<std::string>& names,
                       std::string_view otherwise) {
  const std::string lower = lower_case(text.substr(0, kMostNameBytes));
  const std::size_t allowed = std::min((lower.size() + 1) / kLettersPerSlip, kMostSlips);
  for (std::size_t slips = 0; slips <= allowed; ++slips) {
    for (const std::string& name : names) {
      if (name == text || !within_slips(lower, lower_case(name), slips)) continue;
      return fmt::format("did you mean '{}'?", printable(name, kShownOfName));
    }
  }
  return std::string(otherwise);
}

std::string quoted_list(const std::vector<std::string>& names, std::string_view conjunction) {
  std::vector<std::string> quoted;
  for (const std::string& name : names) {
    if (quoted.size() == kMostListed) {
      quoted.push_back(fmt::format("{} more", names.size() - kMostListed));
      break;
    }
    quoted.push_back(fmt::format("'{}'", printable(name, kShownOfName)));
  }
  return model::list_of(quoted, conjunction);
}

}  // namespace killdice::language
