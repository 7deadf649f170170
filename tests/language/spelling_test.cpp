// What the parser records of a file's text, and how a replay spells its dice.
#include "explain/story.hpp"
#include "language/canonical.hpp"
#include "language/load.hpp"
#include "reference/replay.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

#include <regex>

namespace killdice::testing {
namespace {

language::Program program_of_text(const std::string& text) {
  return language::load_program({"rules.kd", text}, language::reader_of({}));
}

TEST_CASE("a def ends at the last word of its body, with any line ends", "[spelling]") {
  const std::string line_end = GENERATE("\n", "\r\n", "\r");
  const std::string text = R"(# The first rule
def hits(n):
    total = 0
# at the margin
    if n:
        total += sum([1,
2])
    return total  # the end

# The second rule
def one(): return 1
def play():
    if hits(one()):
        return result(n=1)
    return result(n=0)
    """A remark
at the margin""")";
  std::vector<std::pair<int, int>> lines;
  const language::Program program =
      program_of_text(std::regex_replace(text, std::regex("\n"), line_end));
  for (const language::Function& function : program.functions)
    lines.emplace_back(function.first_line, function.last_line);
  CHECK(lines == std::vector<std::pair<int, int>>{{2, 8}, {11, 11}, {12, 17}});
}

TEST_CASE("only tens and units are marked in a file's identity", "[spelling]") {
  const auto form_with = [](const std::string& die) {
    return language::canonical_form(
        program_of_text("def play():\n    return result(n=roll(" + die + "))\n"));
  };
  CHECK_THAT(form_with("d60"), ContainsSubstring("(1d60)"));
  CHECK_THAT(form_with("d66"), !ContainsSubstring("(1d66)"));
  CHECK(form_with("D66") == form_with("d66"));
}

TEST_CASE("a story tells tens and units, and rolls in the order thrown", "[spelling]") {
  const model::Scenario scenario = model::Settings(*rules_from_text(R"(def play():
    print(d66, d(66), 2d666)
    events = rolls(30, d66)
    print(events == sorted(events, reverse=True), events[0], events[1])
    return result(n=roll(d66))
)"))
                                       .resolve();
  const std::string story = explain::story(scenario, {reference::replay(scenario, 1, 0).events, {}},
                                           explain::Detail::dice);
  INFO(story);
  CHECK(std::regex_match(story, std::regex(R"(d66 d\(66\) 2d666
  Line 3: a pool of 30 x d66 throws ([1-6]{2} [1-6]{2})(\s+[1-6]{2}){28}\.
False \1
  Line 5: d66 throws [1-6]{2}\.
)")));
}

}  // namespace
}  // namespace killdice::testing
