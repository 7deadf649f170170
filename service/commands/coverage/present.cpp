#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "model/wording.hpp"
#include "service/commands/coverage/command.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

/// What is said of a row that never happens, the weightiest first.
struct Lapse {
  const char* what;
  const char* noun;
  const char* words;
};
constexpr std::array<Lapse, 7> kLapses = {{{"keyword", "keyword", "never asked about"},
                                           {"rule", "rule", "never called"},
                                           {"parameter", "parameter", "never read"},
                                           {"column", "column", "never read"},
                                           {"true", "test", "never true"},
                                           {"false", "test", "never false"},
                                           {"line", "loop", "never entered"}}};

std::string place_in_row(const Rows& row) {
  const bool is_in_sheet = row.text("what") == "column" || row.text("what") == "keyword";
  return fmt::format("{}{}{}", row.text("file"), is_in_sheet ? ", row " : ":",
                     row.count("line").value_or(0));
}

}  // namespace

Content present_coverage(const Results& results, const Style& style) {
  std::map<std::string, std::vector<std::pair<std::string, std::string>>> lapses;
  WordedTable rules{"How often each rule comes into play",
                    {{"Rule", true}, {"In battles"}, {"Times a battle"}}};
  for (const auto row = results.table(kCoverageFile); row->next();) {
    if (row->text("notable") == "yes")
      lapses[row->text("what")].emplace_back(place_in_row(*row), row->text("text"));
    if (row->text("what") != "rule") continue;
    rules.add({row->text("text"), percent_text(row->number("battles"), 1),
               decimal_text(row->number("per_battle"), 2)});
  }
  WordedTable never{"What never happens", {{"Where", true}, {"What", true}, {"", true}}};
  std::vector<std::string> counts;
  for (const Lapse& lapse : kLapses) {
    const auto& found = lapses[lapse.what];
    if (found.empty()) continue;
    counts.push_back(fmt::format("{} {} {}", grouped_count(found.size(), lapse.noun),
                                 found.size() == 1 ? "is" : "are", lapse.words));
    for (const auto& [place, text] : found)
      never.add({place, fmt::format("{}, {}", lapse.noun, lapse.words), text});
  }
  cut_rows(never, kCoverageFile, style);
  cut_rows(rules, kCoverageFile, style);
  const std::string battles = grouped_count(count_detail(results, "battles").value_or(0), "battle");
  Content content{
      .sentence =
          counts.empty()
              ? fmt::format("In {}, every rule is called and every test comes out both ways.",
                            battles)
              : fmt::format("In {}, {}.", battles, model::list_of(counts, "and")),
      .effort =
          "Played die by die. What needs other armies or settings, or is very rare, may yet "
          "happen.",
      .has_margins = false};
  if (const std::string given = results.fact("given"); !given.empty())
    content.sentence = given_sentence(given, content.sentence);
  if (!never.rows.empty()) content.tables.push_back(std::move(never));
  content.tables.push_back(std::move(rules));
  return content;
}

}  // namespace killdice::service
