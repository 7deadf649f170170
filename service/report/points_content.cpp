// The reports of matchups and price.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "service/commands/matchups/findings.hpp"
#include "service/commands/price/findings.hpp"
#include "service/report/content.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::kOurs;
using analysis::kTheirs;

/// A figure has room for so many of each side's choices.
constexpr std::size_t kMostDrawnChoices = 16;

/// The metric for each pair of these choices, for a heat map.
class PairGrid {
 public:
  PairGrid(std::array<std::string, 2> headings, std::array<std::vector<std::string>, 2> choices)
      : headings_(std::move(headings)), choices_(std::move(choices)) {
    for (std::vector<std::string>& side : choices_) {
      is_cut_ |= side.size() > kMostDrawnChoices;
      side.resize(std::min(side.size(), kMostDrawnChoices));
    }
    means_.assign(choices_[kOurs].size(), std::vector<Json>(choices_[kTheirs].size()));
    labels_.assign(choices_[kOurs].size(), std::vector<std::string>(choices_[kTheirs].size()));
  }

  void add(const std::string& ours, const std::string& theirs, const analysis::Estimate& found,
           bool yes_no) {
    const auto place = [&](std::size_t side, const std::string& name) -> std::size_t {
      return std::find(choices_[side].begin(), choices_[side].end(), name) - choices_[side].begin();
    };
    const std::size_t row = place(kOurs, ours);
    const std::size_t column = place(kTheirs, theirs);
    if (row == choices_[kOurs].size() || column == choices_[kTheirs].size() || !found.exists())
      return;
    means_[row][column] = found.mean;
    labels_[row][column] = card_text(found.mean, yes_no);
    if (found.interval)
      widest_margin_ = std::max(widest_margin_, found.interval->longer_arm(found.mean));
  }

  Json json(bool yes_no) const {
    const Scale scale(yes_no, 1);
    return {{"headings", headings_},
            {"choices", choices_},
            {"means", means_},
            {"labels", labels_},
            {"cut", is_cut_},
            {"margin", widest_margin_ > 0
                           ? "Each to within " + scale.margin(widest_margin_) + scale.unit()
                           : ""}};
  }

 private:
  std::array<std::string, 2> headings_;
  std::array<std::vector<std::string>, 2> choices_;
  bool is_cut_ = false;
  std::vector<std::vector<Json>> means_;
  std::vector<std::vector<std::string>> labels_;
  double widest_margin_ = 0;
};

template <class Words>
std::string slashed(const std::vector<std::string>& names, const Words& words_for) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : " / ") + words_for(name);
  return text;
}

/// A price that was given, and not fitted, has no margin and is often whole.
std::string price_text(double price, const std::optional<analysis::Interval>& interval,
                       double budget) {
  const Figure figure =
      price_figure(price, interval.value_or(analysis::Interval{price, price}), budget);
  return figure.margin.empty() && is_whole({.mean = price}) ? decimal_text(price, 0)
                                                            : figure.text();
}

}  // namespace

ReportContent matchups_content(const SavedJob& job) {
  ReportContent content{with_labels(job, job.detail("answer"))};
  const bool yes_no = job.metric().is_yes_no();
  std::array<std::vector<std::string>, 2> names;
  std::array<std::string, 2> headings;
  for (const std::size_t side : {kOurs, kTheirs}) {
    names[side] = job.manifest()
                      .at("analysis")
                      .at(analysis::kSideNames[side])
                      .get<std::vector<std::string>>();
    headings[side] = slashed(
        names[side], [&](const std::string& name) { return heading_of(job.parameter(name)); });
    for (const std::string& name : names[side]) content.mark_varied(name);
  }
  const auto choice_in = [&](const SavedTable& row, std::size_t side) {
    return slashed(names[side],
                   [&](const std::string& name) { return value_words(row.value(name)); });
  };

  ReportTable table{
      "Each side's choices",
      {"Side", "Choice", "Take it", mean_heading(job.metric()) + " against the other side's mix",
       "Dominated"},
      {0, 1},
      fmt::format("Ours choose {}, and theirs {}.", headings[kOurs], headings[kTheirs])};
  std::array<std::vector<std::string>, 2> choices;
  for (SavedTable found = job.table("mix.csv"); found.next();) {
    const std::size_t side = found.text("side") == analysis::kSideNames[kOurs] ? kOurs : kTheirs;
    choices[side].push_back(choice_in(found, side));
    const std::string take_it = found.has("take_it") ? found.text("take_it") : "";
    table.rows.push_back(
        {found.text("side"), choices[side].back(), take_text(found.number("share"), take_it),
         plain_figure_of(row_estimate(job, found), yes_no).text(), found.text("dominated")});
    if (choices[side].size() <= kMostDrawnChoices)
      content.drawing["mix"][analysis::kSideNames[side]].push_back(table.rows.back());
  }
  if (choices[kOurs].empty() || choices[kTheirs].empty())
    throw DamagedResults("mix.csv lacks a side");
  table.cut("mix.csv");
  content.tables.push_back(std::move(table));

  PairGrid grid({"Ours: " + headings[kOurs], "Theirs: " + headings[kTheirs]}, std::move(choices));
  for (SavedTable found = job.table("matchups.csv"); found.next();) {
    grid.add(choice_in(found, kOurs), choice_in(found, kTheirs), row_estimate(job, found), yes_no);
  }
  content.drawing["pairs"] = grid.json(yes_no);
  return content;
}

ReportContent price_content(const SavedJob& job) {
  ReportContent content{with_labels(job, job.detail("answer"))};
  const bool yes_no = job.metric().is_yes_no();
  for (const Json& name : job.manifest().at("analysis").at("varied"))
    content.mark_varied(name.get<std::string>());
  const auto budget = job.manifest().at("analysis").at("budget").get<double>();

  ReportTable prices{
      "The prices",
      {"Unit", "Price", "Best against", "Worst against"},
      {0, 2, 3},
      "Each pair is taken both ways round, with as many whole units as the budget buys."};
  std::vector<std::string> units;
  for (SavedTable found = job.table("prices.csv"); found.next();) {
    const auto against = [&](const std::string& end) {
      const std::optional<double> mean = found.figure(end + "_estimate");
      return mean ? fmt::format("{} ({}{})", found.text(end + "_against"), card_text(*mean, yes_no),
                                yes_no ? "%" : "")
                  : "";
    };
    const std::optional<double> price = found.figure("price");
    if (price) units.push_back(found.text("unit"));
    prices.rows.push_back(
        {found.text("unit"),
         price ? price_text(*price, found.interval("price_low", "price_high"), budget) : "none",
         against("best"), against("worst")});
    content.drawing["prices"].push_back(prices.rows.back()[1]);
  }
  if (units.empty()) throw DamagedResults("prices.csv has no price");

  ReportTable pairs{"Each pair at these prices",
                    {"Ours", "Theirs", mean_heading(job.metric())},
                    {0, 1},
                    "",
                    true};
  PairGrid grid({"Ours", "Theirs"}, {units, units});
  SavedTable found = job.table("matchups.csv");
  if (found.has("score")) {
    pairs.headings.emplace_back("Our score, both ways round");
    pairs.note =
        score_meaning(job.metric(), job.manifest().at("analysis").at("target").get<double>());
  }
  while (found.next()) {
    const analysis::Estimate estimate = row_estimate(job, found);
    grid.add(found.text("ours"), found.text("theirs"), estimate, yes_no);
    pairs.rows.push_back({found.text("our_count") + " " + found.text("ours"),
                          found.text("their_count") + " " + found.text("theirs"),
                          plain_figure_of(estimate, yes_no).text()});
    if (!found.has("score")) continue;
    const std::optional<double> score = found.figure("score");
    pairs.rows.back().push_back(
        score
            ? plain_figure_of(
                  {*score, {}, found.interval("score_low", "score_high"), estimate.trials}, yes_no)
                  .text()
            : "");
  }
  pairs.cut("matchups.csv");
  content.tables.push_back(std::move(prices));
  if (pairs.rows.empty()) return content;
  content.drawing["pairs"] = grid.json(yes_no);
  content.drawing["pairs"]["note"] =
      "Each side has as many whole units as the budget buys. A pair is even when its two squares "
      "match.";
  content.tables.push_back(std::move(pairs));
  return content;
}

}  // namespace killdice::service
