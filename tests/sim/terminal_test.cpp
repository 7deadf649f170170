#include <algorithm>
#include <numeric>

#include "analysis/piece.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "service/wording/numbers.hpp"
#include "sim/cli/command.hpp"
#include "sim/sweep/sorted_rows.hpp"
#include "sim/terminal/document.hpp"
#include "sim/terminal/table.hpp"
#include "support/catch.hpp"

using namespace killdice;
using namespace killdice::service;
using namespace killdice::sim;

namespace {

analysis::Estimate chance(std::uint64_t count, std::uint64_t trials) {
  return {.mean = static_cast<double>(count) / static_cast<double>(trials),
          .interval = analysis::wilson_interval(count, trials),
          .trials = trials};
}

}  // namespace

TEST_CASE("only a certain or impossible thing is 100% or 0%") {
  CHECK(percent_text(0) == "0%");
  CHECK(percent_text(1) == "100%");
  CHECK(percent_text(1e-300) == "<0.01%");
  CHECK(percent_text(0.99996) == ">99.99%");
  CHECK(percent_text(0.9999) == "99.99%");
  CHECK(percent_text(0.004, 0) == "<1%");
  CHECK(percent_text(0.996, 0) == ">99%");
}

TEST_CASE("a chance has the decimals that its trials support") {
  CHECK(figure_of(chance(589'900, 1'000'000), true).text() == "58.99% ±0.10");
  CHECK(figure_of(chance(50, 100), true).text() == "50% ±10");
  CHECK(figure_of(chance(12, 1'000'000), true).text() == "0.001% ±0.001");
  CHECK(figure_of(chance(0, 1'000'000), true).text() == "<0.0004%");
  CHECK(figure_of(chance(1'000'000, 1'000'000), true).text() == ">99.9996%");
  CHECK(figure_of(chance(1, 1), true).text() == ">20%");
  CHECK(column_figure_of(chance(12, 1'000'000), true).text() == "<0.01%");
  CHECK(column_figure_of(chance(1000, 1000), true).text() == ">99.6%");
  CHECK(figure_of({.mean = 6.4871, .interval = {{6.4871, 6.4871}}}, false).text() == "6.487");
}

TEST_CASE("counts and times are worded") {
  CHECK(grouped(999) == "999");
  CHECK(grouped(4'294'967'297) == "4,294,967,297");
  CHECK(rounded_count(312'400'000) == "312 million");
  CHECK(rounded_count(999'700) == "1 million");
  CHECK(duration_text(0.0042) == "4 ms");
  CHECK(duration_text(200) == "3 min 20 s");
  CHECK(duration_text(7500) == "2 h 5 min");
}

TEST_CASE("text is measured in terminal columns") {
  CHECK(display_width("Größe") == 5);
  CHECK(display_width("迫撃砲") == 6);
  CHECK(display_width("e\u0301") == 1);
  CHECK(shortened("迫撃砲", 5) == "迫撃…");
  CHECK(bar(0.5, 3) == "█▌");
  CHECK(sparkline({0, 1e-9, 1}, 3) == " ▁█");
  CHECK(sparkline({1, 1, 0, 0, 2}, 3) == "█ █");
}

TEST_CASE("a user's text cannot work the terminal") {
  CHECK(harmless("a\033[2Jb\r\n") == "a\uFFFD[2Jb  ");
  CHECK(harmless("\xC2\x9B \xFF \xE2\x80") == "\uFFFD \uFFFD \uFFFD\uFFFD");
  CHECK(harmless(std::string("\xE2\x80") + '\xAE') == "\uFFFD");  // right-to-left override
}

TEST_CASE("a table lines up, and a short row runs on") {
  TextTable table(std::vector<Column>{{"name"}, {"two\nlines", Align::right}, {"x"}});
  const TextTable::Row whole = {"迫撃砲", "1", "y"};
  table.fit(whole);
  CHECK(table.heading() + table.line(whole) + table.line({"a", "skipped for a long reason"}) ==
        "            two\n"
        "  name    lines  x\n"
        "  迫撃砲      1  y\n"
        "  a       skipped for a long reason\n");
}

TEST_CASE("a document's figures line up at their margins, and what is folded is left out") {
  service::WordedTable open{"Open", {{"", true}, {"Chance"}}, {}, "A note."};
  open.add({"a\033[2J", "59.1% ±0.1"});
  open.add({"b", "<0.1%"});
  open.rows[0].bar = 0.1;
  service::WordedTable folded = open;
  folded.folded = true;
  CHECK(terminal_text({.sentence = "It is so.", .tables = {open, folded}}) ==
        "It is so.\n"
        "\n"
        "Open\n"
        "             Chance\n"
        "  a\uFFFD[2J  59.1% ±0.1  ███\n"
        "  b      <0.1%\n"
        "A note.\n");
}

TEST_CASE("a card that is too wide for the terminal goes on below, and loses no square") {
  constexpr int kColumns = 40;
  service::Squares squares{{"down", {{"1"}}}, {"across"}};
  for (int column = 0; column < kColumns; ++column) {
    squares.across.steps.push_back({std::to_string(column)});
    squares.briefs.push_back(std::to_string(column) + ".0%");
  }
  const std::string text = terminal_text({.figures = {{.panels = {{service::Card{squares, {}}}}}}});
  for (const std::string& brief : squares.briefs)
    CHECK(text.find(" " + brief) != std::string::npos);
  for (const std::string_view line : formats::split(text, '\n'))
    CHECK(display_width(line) <= kPageColumns);
}

TEST_CASE("words are quoted for a shell only when they need it") {
  CHECK(shell_quoted("a.b=1..3") == "a.b=1..3");
  CHECK(shell_quoted("killed>=4") == "'killed>=4'");
  CHECK(shell_quoted("it's") == R"('it'\''s')");
  CHECK(shell_quoted("") == "''");
}

TEST_CASE("rows are sorted the same in memory and through a file") {
  const std::size_t memory_bytes = GENERATE(1, 10, 1000);
  const auto sorted = [&](std::size_t most) {
    SortedRows rows(most, memory_bytes);
    for (int i = 0; i < 8; ++i) rows.add(i % 3, std::to_string(i) + ";");
    std::string all;
    rows.give_out([&](std::string_view text) { all += text; });
    return all;
  };
  CHECK(sorted(100) == "2;5;1;4;7;0;3;6;");
  CHECK(sorted(3) == "2;5;1;");
}

TEST_CASE("pieces deal out every cell once, and share a cost that grows or repeats") {
  const std::uint64_t count = GENERATE(1, 2, 3, 4, 8, 10);
  const model::Kind& kind = games::barrage_kind();
  const analysis::SweepQuestion plan{{model::Settings(kind),
                                      {formats::parse_axis(kind, "mortar.rounds=1..199"),
                                       formats::parse_axis(kind, "mortar.tubes=1..8")}},
                                     {},
                                     1000};
  std::vector<int> times_dealt(plan.grid.size());
  std::vector<double> costs;
  for (std::uint64_t index = 1; index <= count; ++index) {
    const analysis::Piece piece(plan, {index, count});
    double& cost = costs.emplace_back();
    for (std::size_t place = 0; place < piece.size(); ++place) {
      const std::size_t cell = piece.cell(place);
      times_dealt.at(cell) += piece.has_work_in(cell) ? 1 : 0;
      cost += static_cast<double>((plan.grid.step(cell, 0) + 1) * (plan.grid.step(cell, 1) + 1));
    }
  }
  CHECK(std::count(times_dealt.begin(), times_dealt.end(), 1) == std::ssize(times_dealt));
  const double even = std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(count);
  CHECK(*std::max_element(costs.begin(), costs.end()) < 1.1 * even);
}
