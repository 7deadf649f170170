#include "service/scenery/scenery.hpp"

#include <array>

#include "service/scenery/maps.hpp"

namespace killdice::service {
namespace {

struct Piece {
  const char* name;
  bool needs_items;
  Chart (*chart)(const nlohmann::json&, const SceneryCell&);
};

constexpr std::array kPieces = {Piece{"ground", true, ground_chart},
                                Piece{"town", false, town_chart}};

std::vector<Piece> pieces_in(const nlohmann::json& scenery, bool has_items) {
  std::vector<Piece> found;
  for (const Piece& piece : kPieces) {
    if (scenery.contains(piece.name) && (has_items || !piece.needs_items)) found.push_back(piece);
  }
  return found;
}

}  // namespace

std::vector<Chart> scenery_charts(const Results& results, const SceneryCell& cell) {
  if (results.scenery.empty()) return {};
  try {
    const nlohmann::json scenery = nlohmann::json::parse(results.scenery);
    std::vector<Chart> charts;
    for (const Piece& piece : pieces_in(scenery, !cell.items.empty())) {
      charts.push_back(piece.chart(scenery[piece.name], cell));
      charts.back().name = piece.name;
    }
    return charts;
  } catch (const nlohmann::json::exception&) {
    throw DamagedResults("its manifest's scenery lacks an entry, or has one of the wrong sort");
  }
}

std::vector<std::string> scenery_names(const std::string& scenery, bool has_items) {
  if (scenery.empty()) return {};
  std::vector<std::string> names;
  for (const Piece& piece : pieces_in(nlohmann::json::parse(scenery), has_items))
    names.emplace_back(piece.name);
  return names;
}

}  // namespace killdice::service
