// The rules files in the manual. Each ends in remarks that give its figures, or is followed by the
// message that it gets.
#include <cmath>
#include <fstream>
#include <regex>

#include "playing.hpp"
#include "run/runner.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

struct Snippet {
  std::string text{};
  std::string message{};
};

std::vector<Snippet> snippets_in(const std::string& page) {
  std::ifstream lines(KILLDICE_DOCS "/" + page);
  std::vector<Snippet> snippets;
  std::string* filling = nullptr;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      filling = line == "```python" ? &snippets.emplace_back().text
                : line == "```text" ? &snippets.back().message
                                    : nullptr;
    } else if (filling != nullptr) {
      *filling += line + '\n';
    }
  }
  return snippets;
}

/// Checks each figure to its last digit, give or take five standard errors, and counts them.
int check_figures(const std::string& text, const model::Kind& kind) {
  constexpr std::uint64_t kTrials = 400'000;
  static const std::regex figure(R"(# (\w+): ([\d.]+)(%| on average))");
  const auto tally = std::get<model::Tally>(runner::run_one(
      {.engine = runner::Engine::reference, .threads = 1}, {model::Settings(kind), {}, kTrials}));
  int figures = 0;
  for (auto match = std::sregex_iterator(text.begin(), text.end(), figure);
       match != std::sregex_iterator(); ++match, ++figures) {
    const std::size_t metric = kind.find_metric(match->str(1)).value_or(SIZE_MAX);
    const bool is_chance = match->str(3) == "%";
    CHECK(kind.metrics.at(metric).is_yes_no() == is_chance);
    double mean = 0;
    double square = 0;
    for (const auto& [value, count] : tally.histograms[metric].bins()) {
      mean += value * static_cast<double>(count) / kTrials;
      square += value * value * static_cast<double>(count) / kTrials;
    }
    const double slack =
        5 * std::sqrt((square - mean * mean) / kTrials) + (is_chance ? 0.0005 : 0.005);
    CHECK_THAT(mean, WithinAbs(std::stod(match->str(2)) / (is_chance ? 100 : 1), slack));
  }
  return figures;
}

TEST_CASE("the manual's rules files do what it says", "[manual]") {
  const std::vector<Snippet> snippets =
      snippets_in(GENERATE("language-guide.md", "language.md", "cookbook.md"));
  CHECK(snippets.size() >= 2);
  std::vector<model::SourceFile> named;
  for (const Snippet& snippet : snippets) {
    INFO(snippet.text);
    if (snippet.text.starts_with("# "))
      named.push_back({snippet.text.substr(2, snippet.text.find('\n') - 2), snippet.text});
    if (snippet.message.empty()) {
      const model::SharedKind kind = rules_from_text(snippet.text, named);
      CHECK(kind->notes.empty());
      CHECK(check_figures(snippet.text, *kind) > 0);
    } else {
      CHECK(receive(snippet.text).message + '\n' == snippet.message);
    }
  }
}

}  // namespace
}  // namespace killdice::testing
