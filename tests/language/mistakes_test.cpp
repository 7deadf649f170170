// The mistakes in tests/data/language/mistakes, and what a designer is told of each.
#include <fmt/core.h>

#include <filesystem>
#include <regex>
#include <sstream>

#include "playing.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace killdice::testing {
namespace {

struct KnownMistake {
  /// Without the comment that says what is expected.
  std::string text;
  int lines = 0;
  std::string outcome = "played";
  std::string place{};
  std::string words{};
  /// Where the marked line is in the text, and lines that each mend the file by taking its place.
  std::size_t line_start = 0;
  std::size_t line_size = 0;
  std::vector<std::string> mendings{};
};

std::vector<KnownMistake> mistakes_in(const std::string& file) {
  static const std::regex expectation(R"((.*)  # (refused|fault|skipped|note) (\d+): (.*))");
  static const std::regex mending(R"(( *)# instead: (.*))");
  std::vector<KnownMistake> mistakes;
  std::istringstream lines(read_data("language/mistakes/" + file));
  for (std::string line; std::getline(lines, line);) {
    if (line == "# ---") {
      mistakes.emplace_back();
      continue;
    }
    KnownMistake& mistake = mistakes.back();
    std::smatch match;
    if (std::regex_match(line, match, mending)) {
      mistake.mendings.push_back(match.str(1) + match.str(2));
      continue;
    }
    ++mistake.lines;
    const std::size_t start = mistake.text.size();
    const bool is_marked = std::regex_match(line, match, expectation);
    mistake.text += (is_marked ? match.str(1) : line) + '\n';
    if (!is_marked) continue;
    mistake.line_start = start;
    mistake.line_size = match.length(1);
    mistake.outcome = match[2];
    mistake.place = fmt::format("rules.kd:{}:{}: ", mistake.lines, match.str(3));
    mistake.words = match[4];
  }
  return mistakes;
}

TEST_CASE("each mistake is told at its place, with its fix", "[mistakes]") {
  const std::vector<model::SourceFile> others{{"base.kd", read_data("language/base.kd")}};
  int told = 0;
  for (const auto& entry : std::filesystem::directory_iterator(data_path("language/mistakes"))) {
    for (const KnownMistake& mistake : mistakes_in(entry.path().filename())) {
      INFO(mistake.text);
      const Reception reception = receive(mistake.text, others);
      INFO(reception.message);
      CHECK(reception.outcome == mistake.outcome);
      CHECK(reception.message.substr(0, mistake.place.size()) == mistake.place);
      CHECK_THAT(reception.message, ContainsSubstring(mistake.words));
      for (const std::string& line : mistake.mendings) {
        INFO(line);
        const std::string mended =
            std::string(mistake.text).replace(mistake.line_start, mistake.line_size, line);
        CHECK_THAT(receive(mended, others).message, Catch::Matchers::Equals(""));
      }
      ++told;
    }
  }
  CHECK(told > 150);
}

TEST_CASE("a message shows the line with a caret under the place", "[mistakes]") {
  CHECK(
      receive("def play():\r\n\tmêlée = 1 + rifels\r\n").message ==
      "rules.kd:2:14: nothing is called 'rifels'; give it a value first, or if it is a word write "
      "\"rifels\" in quotes\n"
      "  2 |  mêlée = 1 + rifels\n"
      "    |              ^");
}

TEST_CASE("a fault gives the values on its line, and the calls that led to it", "[mistakes]") {
  const std::string base = "LOSSES = [0, 1]\ndef lost(unit):\n    return LOSSES[unit.hits]\n";
  const std::string text =
      "include('base.kd')\ndef play():\n    return result(n=lost(record(hits=2)))\n";
  CHECK(receive(text, {{"base.kd", base}}).message ==
        "base.kd:3:18: this asks for item 2 of a list of 2 items, which are numbered from 0 to 1\n"
        "  3 |     return LOSSES[unit.hits]\n"
        "    |                  ^\n"
        "  where LOSSES = [0, 1], unit.hits = 2\n"
        "  in lost, called at rules.kd:3:21");
}

TEST_CASE("a message is short, and harmless to a terminal", "[mistakes]") {
  const std::string padding(5000, ' ');
  const std::string message = receive("x = " + padding + "\x1B[2J" + padding + "\n").message;
  CHECK_THAT(message, ContainsSubstring("the character U+001B is not part of the language"));
  CHECK(message.find('\x1B') == std::string::npos);
  CHECK(message.size() < 500);
}

}  // namespace
}  // namespace killdice::testing
