#include "service/core/document_of.hpp"

#include <algorithm>
#include <utility>

#include "service/core/background.hpp"
#include "service/core/registry.hpp"
#include "service/scenery/scenery.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostOpenFigures = 3;

Content content_of(const Results& results, const Style& style) {
  const Command* command = find_command(results.command);
  if (command == nullptr || command->present == nullptr)
    throw DamagedResults("its manifest names no command that has a report");
  return command->present(results, style);
}

std::string method_text(const Results& results, const Content& content) {
  const std::string only = results.fact("only");
  const std::string left_out =
      only.empty() ? "" : "Combinations are left out unless they pass " + only + ".";
  return spaced({content.effort, left_out,
                 results.is_exact      ? "Worked out exactly, with no dice thrown."
                 : content.has_margins ? kWhatAMarginIs
                                       : ""});
}

/// Each group is open if there is still room for all of it. The folded ones come last.
std::vector<Chart> open_and_folded(std::vector<std::vector<Chart>> groups) {
  std::vector<Chart> all;
  std::size_t open = 0;
  for (std::vector<Chart>& group : groups) {
    const bool fits = open + group.size() <= kMostOpenFigures;
    for (Chart& chart : group) {
      chart.folded |= !fits && !chart.stays_open;
      open += chart.folded ? 0 : 1;
      all.push_back(std::move(chart));
    }
  }
  std::stable_partition(all.begin(), all.end(), [](const Chart& chart) { return !chart.folded; });
  return all;
}

}  // namespace

Document document_of(const Results& results, const Style& style) {
  Content content = content_of(results, style);
  if (style.figures && content.has_one_setting && !content.has_scenery) {
    // It is the last of those that are open.
    const auto place = std::min<std::ptrdiff_t>(kMostOpenFigures - 1, std::ssize(content.figures));
    content.figures.insert(content.figures.begin() + place, scenery_charts(results));
  }
  Document document{.title = results.title,
                    .changes = changes_sentence(results, content, style),
                    .method = method_text(results, content)};
  if (style.background) document.background = background_of(results, content);
  document.sentence = std::move(content.sentence);
  document.setting = std::move(content.setting);
  if (WordedTable armies = armies_table(results, content); !armies.rows.empty())
    document.setting.push_back(std::move(armies));
  document.passages = std::move(content.passages);
  document.figures = open_and_folded(std::move(content.figures));
  document.tables = std::move(content.tables);
  document.remarks = std::move(content.remarks);
  if (const auto* players = results.find_detail<std::string>(kPlayersDetail))
    document.remarks.insert(document.remarks.begin(), *players);
  const std::string given = results.fact("given");
  for (Chart& chart : document.figures) {
    if (!given.empty()) chart.subtitle = "Given " + given;
    if (!std::holds_alternative<Card>(chart.panels.at(0).drawing)) continue;
    // A card is printed and handed round alone, so it says what game it is of.
    if (!document.title.empty()) chart.title += ": " + document.title;
    if (!document.changes.empty()) chart.footnote += "\n" + document.changes;
  }
  return document;
}

}  // namespace killdice::service
