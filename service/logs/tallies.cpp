#include <algorithm>
#include <map>

#include "service/logs/present.hpp"
#include "service/logs/tables.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostTallyPanels = 6;

/// A tally's total or one of its parts, in each cell.
struct TallyPart {
  std::string by;
  std::vector<std::optional<analysis::Estimate>> means;
};

struct ShownTally {
  std::string name;
  /// The total is first.
  std::vector<TallyPart> parts{};
  std::map<std::string, std::size_t> places{};
};

std::vector<ShownTally> read_tallies(const Results& results, const std::vector<LoggedCell>& cells) {
  std::vector<ShownTally> all;
  for (const auto row = results.table(kTalliesFile); row->next();) {
    const std::uint64_t cell = row->count("cell").value_or(0) - 1;
    if (cell >= cells.size()) break;
    const std::string name = row->text("tally");
    auto tally = std::find_if(all.begin(), all.end(),
                              [&](const ShownTally& own) { return own.name == name; });
    if (tally == all.end()) tally = all.insert(tally, {name});
    const auto [place, is_new] = tally->places.emplace(row->text("by"), tally->parts.size());
    if (is_new)
      tally->parts.push_back(
          {place->first, std::vector<std::optional<analysis::Estimate>>(cells.size())});
    tally->parts[place->second].means[cell] = read_estimate(*row, cells[cell].trials, "mean");
  }
  return all;
}

WordedTable tallies_table(const std::vector<ShownTally>& all, const std::vector<LoggedCell>& cells,
                          const Style& style) {
  WordedTable table{.title = "Tallies, in an average battle",
                    .columns = {{"", true}, {"By", true}},
                    .folded = style.figures};
  for (const LoggedCell& cell : cells)
    table.columns.push_back({cell.label.empty() ? "Average" : cell.label});
  for (const ShownTally& tally : all) {
    double largest = 0;
    for (const TallyPart& part : tally.parts) {
      if (!part.by.empty() && part.means[0]) largest = std::max(largest, part.means[0]->mean);
    }
    for (const TallyPart& part : tally.parts) {
      const bool is_total = &part == tally.parts.data();
      table.add(
          {is_total ? tally.name : "", is_total && tally.parts.size() > 1 ? "in all" : part.by});
      for (const auto& mean : part.means)
        table.rows.back().entries.push_back(mean ? plain_figure_of(*mean, false).text() : "0");
      if (!is_total && cells.size() == 1 && part.means[0]->mean > 0)
        table.rows.back().bar = part.means[0]->mean / largest;
    }
  }
  constexpr std::size_t kUsualRows = 60;
  cut_rows(table, kTalliesFile, style, kUsualRows);
  return table;
}

Bars tally_bars(const std::vector<std::pair<std::string, const TallyPart*>>& rows,
                const std::vector<LoggedCell>& cells) {
  Bars bars{{}, {"In an average battle"}};
  for (const LoggedCell& cell : cells) bars.series.push_back({cell.label});
  for (std::size_t row = 0; row < std::min(rows.size(), kMostDrawnRows); ++row) {
    bars.rows.steps.push_back({rows[row].first});
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const auto& mean = rows[row].second->means[cell];
      Point& point = bars.series[cell].points.emplace_back(mean ? point_of(*mean, false)
                                                                : Point{.value = 0, .text = "0"});
      point.tone = cell == 0 ? Tone::plain : Tone::other;
    }
  }
  return bars;
}

/// A panel for each tally that has parts, and one for all the rest.
Chart tallies_chart(const std::vector<ShownTally>& all, const std::vector<LoggedCell>& cells) {
  Chart chart{.name = "tallies",
              .title = "Who does what",
              .caption = "Each bar is the total of an average battle."};
  std::vector<std::pair<std::string, const TallyPart*>> totals;
  for (const ShownTally& tally : all) {
    if (tally.parts.size() == 1 || chart.panels.size() == kMostTallyPanels) {
      totals.emplace_back(tally.name, tally.parts.data());
      continue;
    }
    std::vector<std::pair<std::string, const TallyPart*>> parts;
    for (std::size_t part = 1; part < tally.parts.size(); ++part)
      parts.emplace_back(tally.parts[part].by, &tally.parts[part]);
    chart.panels.push_back({tally_bars(parts, cells), tally.name});
    if (parts.size() > kMostDrawnRows)
      chart.footnote = "A long list is cut short; tallies.csv has it all.";
  }
  if (!totals.empty())
    chart.panels.push_back(
        {tally_bars(totals, cells), chart.panels.empty() ? "" : "Other tallies"});
  if (cells.size() > 1) chart.keys = {{Tone::plain, cells[0].label}, {Tone::other, cells[1].label}};
  return chart;
}

}  // namespace

void add_tallies(const Results& results, const std::vector<LoggedCell>& cells, const Style& style,
                 Content& content) {
  if (!results.has_table(kTalliesFile)) return;
  const std::vector<ShownTally> all = read_tallies(results, cells);
  if (all.empty()) return;
  content.tables.push_back(tallies_table(all, cells, style));
  if (style.figures) content.add_figure_early(tallies_chart(all, cells));
}

}  // namespace killdice::service
