// The interpreter against Python itself, on random programs, by every way in which the dice fall.
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "games/kinds.hpp"
#include "language/player.hpp"
#include "model/errors.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/every_throw.hpp"
#include "support/program_patterns.hpp"
#include "support/random_programs.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

constexpr int kPrograms = 300;
constexpr double kWays = 150;
constexpr std::uint64_t kMostWays = 3000;

struct Verdict {
  model::Odds odds;
  std::set<int> fault_lines;
  std::vector<std::string> printed;
};

struct Subject {
  std::string text;
  model::SharedKind kind;
  Verdict ours{};
  Verdict pythons{};
};

class FirstFaces final : public language::Thrower {
  int roll(const language::Die&) override { return 0; }
  void pool(const language::Die&, std::span<int> places) override {
    std::fill(places.begin(), places.end(), 0);
  }
  language::ChanceSample chance(double) override { return {true}; }
};

/// The faults that the language has and Python has not.
bool is_our_own(const std::string& fault) {
  return fault.find("is too large") != std::string::npos ||
         fault.find("made at the top level") != std::string::npos ||
         fault.find("changed its length") != std::string::npos;
}

std::vector<std::string> printed_on_first_faces(const model::Scenario& scenario) {
  language::Story story;
  FirstFaces thrower;
  language::Player(*std::get<games::RulesFile>(games::rules_of(scenario)).setup)
      .play(thrower, &story);
  std::vector<std::string> lines;
  for (const language::Happening& happening : story.happenings) {
    if (const auto* printed = std::get_if<language::Printed>(&happening))
      lines.push_back(printed->text);
  }
  return lines;
}

/// False if Python cannot be asked about this one.
bool find_our_verdict(Subject& subject) {
  const model::Scenario scenario = model::Settings(*subject.kind).resolve();
  try {
    const std::optional<model::Odds> odds = walk_every_throw(scenario, kMostWays);
    if (!odds) return false;
    subject.ours.odds = *odds;
  } catch (const model::Fault& fault) {
    const std::string message = fault.what();
    subject.ours.fault_lines = {std::stoi(message.substr(message.find(':') + 1))};
    return !is_our_own(message);
  }
  // With every chance made, a loop on a chance never ends.
  if (subject.text.find("while chance") == std::string::npos)
    subject.ours.printed = printed_on_first_faces(scenario);
  return true;
}

std::string output_of(const std::string& command) {
  std::FILE* pipe = popen(command.c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) output += static_cast<char>(c);
  REQUIRE(pclose(pipe) == 0);
  return output;
}

void ask_python(std::map<std::string, Subject>& subjects) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("killdice-programs-{}", getpid());
  std::filesystem::create_directory(folder);
  for (const auto& [name, subject] : subjects) std::ofstream(folder / name) << subject.text;
  std::istringstream lines(output_of(fmt::format("cd '{}' && python3 -W ignore '{}' walk *.kd",
                                                 folder.string(), KILLDICE_PYTHON_PLAYER)));
  std::filesystem::remove_all(folder);
  Subject* subject = nullptr;
  for (std::string word, rest; lines >> word && std::getline(lines.ignore(), rest);) {
    if (word == "file") subject = &subjects.at(rest);
    REQUIRE(subject != nullptr);
    Verdict& verdict = subject->pythons;
    verdict.odds.distributions.resize(subject->kind->metrics.size());
    if (word == "fault") verdict.fault_lines.insert(std::stoi(rest));
    if (word == "print") verdict.printed.push_back(rest);
    int value = 0;
    double probability = 0;
    if (word == "odds" && std::istringstream(rest) >> word >> value >> probability) {
      verdict.odds.distributions.at(subject->kind->find_metric(word).value_or(SIZE_MAX))
          .add(value, probability);
    }
  }
}

TEST_CASE("random programs mean what Python means by them", "[python]") {
  const int programs = kPrograms * test_scale();
  std::map<std::string, Subject> subjects;
  for (int number = 0; number < programs; ++number) {
    const std::string text =
        random_program(test_seed() * programs + number, {number % 2 == 0, number % 4 < 1, kWays});
    INFO(text);
    Subject subject{text, rules_with_slips(text)};
    if (find_our_verdict(subject))
      subjects.emplace(fmt::format("{}.kd", number), std::move(subject));
  }
  ask_python(subjects);

  int faulty = 0;
  int printing = 0;
  for (const auto& [name, subject] : subjects) {
    INFO(name << "\n" << subject.text.substr(program_preamble().size()));
    if (!subject.ours.fault_lines.empty()) {
      ++faulty;
      CHECK(subject.pythons.fault_lines.contains(*subject.ours.fault_lines.begin()));
      continue;
    }
    CHECK(subject.pythons.fault_lines.empty());
    CHECK(difference(subject.kind->metrics, subject.ours.odds, subject.pythons.odds) ==
          kNothingWrong);
    if (subject.text.find("while chance") == std::string::npos)
      CHECK(subject.ours.printed == subject.pythons.printed);
    printing += subject.ours.printed.empty() ? 0 : 1;
  }
  CHECK(std::ssize(subjects) > programs * 9 / 10);
  CHECK(faulty > programs / 50);
  CHECK(faulty < programs / 5);
  CHECK(printing > programs / 20);
}

}  // namespace
}  // namespace killdice::testing
