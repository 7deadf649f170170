#include "service/commands/compare/differing_cells.hpp"

#include <set>

#include "model/name_index.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostListedCells = 500;
constexpr const char* kLacksIt = "–";

std::string cell_text_in(const model::Settings& side, const std::string& name) {
  const std::optional<std::size_t> index = side.kind().find_parameter(name);
  return index ? model::to_text(side.values()[*index]) : kLacksIt;
}

}  // namespace

std::vector<std::string> differing_cells(const model::Settings& a, const model::Settings& b) {
  std::vector<std::string> found;
  std::size_t count = 0;
  const auto for_each_name = [&](const model::Settings& side, const auto& visit) {
    const model::UnlistedParameters* const unlisted = side.kind().unlisted.get();
    if (unlisted == nullptr) return;
    const std::size_t first = a.kind() == b.kind() ? 0 : unlisted->cells();
    for (std::size_t cell = 0; cell < first; ++cell) visit(unlisted->name_of(cell));
    for (const auto& [index, value] : side.values().changed()) {
      if (index >= first) visit(unlisted->name_of(index));
    }
  };
  std::set<std::string> seen;
  const auto compare = [&](const std::string& name) {
    const std::string in_a = cell_text_in(a, name);
    const std::string in_b = cell_text_in(b, name);
    if (in_a == in_b || !seen.insert(model::loose_key(name)).second) return;
    if (++count <= kMostListedCells) found.insert(found.end(), {name, in_a, in_b});
  };
  for_each_name(a, compare);
  for_each_name(b, compare);
  if (count > kMostListedCells)
    found.insert(found.end(), {"and " + grouped(count - kMostListedCells) + " more", "", ""});
  return found;
}

}  // namespace killdice::service
