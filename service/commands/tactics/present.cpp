#include <fmt/format.h>

#include <charconv>

#include "service/commands/tactics/advice.hpp"
#include "service/commands/tactics/command.hpp"
#include "service/players/words.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

using Texts = std::vector<std::string>;

/// From what `card_texts` gave.
Card card_from(const Texts& texts) {
  constexpr std::size_t kHeadings = 3;
  std::size_t columns = 0;
  if (texts.size() > kHeadings)
    std::from_chars(texts[2].data(), texts[2].data() + texts[2].size(), columns);
  if (columns == 0 || texts.size() <= kHeadings + columns ||
      (texts.size() - kHeadings - columns) % (columns + 1) != 0)
    throw DamagedResults("its manifest has a card that is not whole");
  Squares squares{{texts[0]}, {texts[1]}};
  auto next = texts.begin() + kHeadings;
  while (squares.across.steps.size() < columns) squares.across.steps.push_back({*next++});
  while (next != texts.end()) {
    squares.down.steps.push_back({*next++});
    for (std::size_t column = 0; column < columns; ++column) squares.briefs.push_back(*next++);
  }
  squares.texts = squares.briefs;
  squares.values.assign(squares.briefs.size(), kNone);
  return {std::move(squares), {}};
}

std::optional<analysis::Estimate> estimate_in(const Results& results, const Rows& row,
                                              const std::string& mean, const std::string& stem) {
  if (!row.figure(mean)) return std::nullopt;
  return read_estimate(row, results.usual_trials(), mean, stem);
}

void add_plays(const Results& results, bool is_chance, const Style& style, Content& content) {
  const Texts& names = results.detail<Texts>("sides");
  if (names.size() != model::kSides) throw DamagedResults("its manifest does not name two sides");
  const SideTexts sides = {names[0], names[1]};
  const std::string aim = style.labelled(results, results.detail<std::string>("aim"));
  WordedTable table{"Each way to play",
                    {{"Play", true}, {aim}},
                    {},
                    "A side at its best plays the best against the other's way. A reply is found "
                    "afresh, against the first row's play."};
  Intervals drawing{{}, {aim, is_chance}};
  for (const auto row = results.table(kPlaysFile); row->next();) {
    const std::string ways = pairing_words(sides, {row->text("high"), row->text("low")});
    const std::optional<analysis::Estimate> mean = estimate_in(results, *row, "estimate", "ci");
    table.add({ways, mean ? column_figure_of(*mean, is_chance).text() : "none"});
    drawing.rows.steps.push_back({ways});
    drawing.points.push_back(mean ? point_of(*mean, is_chance)
                                  : Point{.text = "no figure", .tone = Tone::skipped});
  }
  if (!drawing.points.empty()) drawing.guide = drawing.points[0].value;
  content.tables.push_back(std::move(table));
  content.figures.push_back({{kPlaysFigure, "What skill is worth", {{std::move(drawing)}}}});
}

}  // namespace

Content present_tactics(const Results& results, const Style& style) {
  const bool is_chance = results.detail<std::string>("aim is") == "a chance";
  Content content{.sentence = style.sentence(results)};
  if (const std::optional<std::uint64_t> trials = results.usual_trials())
    content.effort = fmt::format("Each way to play had {}, none of them from practice.",
                                 grouped_count(*trials, "trial"));

  WordedTable decisions{
      "The decisions",
      {{"Side", true},
       {"Decision", true},
       {"Times a\nbattle"},
       {"Worth"},
       {"Commonest option", true}},
      {},
      "A decision's worth is what its side loses by taking the usual option there."};
  Intervals worths{
      {},
      {is_chance ? "Chance lost by the usual option" : "Lost by the usual option", is_chance},
      {},
      {},
      0};
  std::vector<Chart> cards;
  std::size_t number = 0;
  for (const auto row = results.table(kDecisionsFile); row->next(); ++number) {
    const std::string title = row->text("side") + ": " + row->text("decision");
    const std::optional<analysis::Estimate> worth = estimate_in(results, *row, "worth", "worth");
    const std::string worth_words = worth ? gain_text(*worth, is_chance) : "not known";
    const std::optional<double> share = row->figure("commonest_share");
    decisions.add(
        {row->text("side"), row->text("decision"), decimal_text(row->number("per_battle"), 2),
         worth_words,
         share ? fmt::format("{} ({})", row->text("commonest"), percent_text(*share, 0)) : ""});
    if (number < kMostDrawnRows) {
      worths.rows.steps.push_back({title});
      Point& point = worths.points.emplace_back(worth ? point_of(*worth, false)
                                                      : Point{.tone = Tone::skipped});
      point.text = point.brief = worth_words;
    }
    std::string lines;
    for (const std::string& line : results.detail<Texts>(advice_detail(number)))
      lines += "  " + line + "\n";
    content.passages.push_back({.title = title, .text = std::move(lines), .is_prose = true});
    if (const auto* card = results.find_detail<Texts>(card_detail(number))) {
      cards.push_back({.name = fmt::format("card-{}", number + 1),
                       .title = title,
                       .panels = {{card_from(*card)}},
                       .footnote = "What is most often taken. A blank seldom or never comes up.",
                       .stays_open = true});
    }
  }
  cut_rows(decisions, kDecisionsFile, style);
  content.tables.push_back(std::move(decisions));
  add_plays(results, is_chance, style, content);
  content.figures.push_back({{"worths", "Which choices matter", {{std::move(worths)}}}});
  content.figures.push_back(std::move(cards));
  return content;
}

}  // namespace killdice::service
