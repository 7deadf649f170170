#include "language/checks/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/limits.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/source.hpp"
#include "model/edit_distance.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

/// A suggestion may differ in one letter of every so many, up to a few.
constexpr std::size_t kLettersPerSlip = 4;
constexpr std::size_t kMostSlips = 3;
constexpr std::size_t kMostListed = 12;
constexpr std::size_t kShownOfName = 40;

}  // namespace

std::string nearest_or(std::string_view text, const std::vector<std::string>& names,
                       std::string_view otherwise) {
  const std::string lower = lower_case(text.substr(0, kMostNameBytes));
  std::size_t fewest = std::min((lower.size() + 1) / kLettersPerSlip, kMostSlips) + 1;
  const std::string* nearest = nullptr;
  for (const std::string& name : names) {
    if (name == text || fewest == 0) continue;
    const std::size_t slips = model::edit_distance(lower, lower_case(name), fewest - 1);
    if (slips < fewest) nearest = &name;
    fewest = std::min(fewest, slips);
  }
  if (nearest == nullptr) return std::string(otherwise);
  return fmt::format("did you mean '{}'?", printable(*nearest, kShownOfName));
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
