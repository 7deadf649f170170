#include "compiler/oracles/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "compiler/oracles/batch_verdict.hpp"
#include "compiler/oracles/form_walk.hpp"
#include "games/kinds.hpp"
#include "language/compiler/compile.hpp"
#include "model/errors.hpp"
#include "reference/engine.hpp"
#include "support/agreement.hpp"
#include "support/every_throw.hpp"
#include "support/random_programs.hpp"
#include "support/rules_files.hpp"
#include "vector/batch/columns/column.hpp"
#include "vector/compiled/cell.hpp"
#include "vector/compiled/sampler.hpp"
#include "vector/engine.hpp"

namespace killdice::testing {
namespace {

constexpr std::uint64_t kMostWaysWalked = 3'000;
constexpr std::uint64_t kVectorTrials = 10'000;
constexpr std::uint64_t kReferenceTrials = 3'000;
constexpr std::uint64_t kTrialsOnOtherSet = 500;
/// A fault that this many trials should reach is missed once in e^30 runs.
constexpr double kSureFaults = 30;

model::Tally play_blocks(const model::Sampler& sampler, model::Tally tally, std::uint64_t trials,
                         std::uint64_t seed) {
  for (dice::Address address = {.seed = seed}; tally.trials < trials; ++address.block) {
    sampler.play(address, std::min(trials - tally.trials, sampler.block_trials()), tally);
  }
  return tally;
}

using SharedCell = std::shared_ptr<const vector::CompiledCell>;

/// However large it is, so that the compiler is tried on all that the exact engine may give it.
SharedCell compile_cell(const model::Scenario& scenario, const vector::Speculation& guesses) {
  return std::make_shared<const vector::CompiledCell>(
      std::get<games::RulesFile>(games::rules_of(scenario)), model::Expressions(),
      language::compiler::Options().most_operations, guesses);
}

/// Of a message that starts "rules.kd:12:5: ".
int line_of(const std::string& message) { return std::stoi(message.substr(message.find(':') + 1)); }

std::string reason_in(const std::string& message) {
  const std::size_t start = message.find(' ') + 1;
  return message.substr(start, message.find_first_of(";\n") - start);
}

/// An engine's answer, or the fault that it came to.
template <class Answer>
struct Try {
  std::optional<Answer> answer;
  std::string fault;

  template <class Find>
  explicit Try(const Find& find) {
    try {
      answer = find();
    } catch (const model::Fault& error) {
      fault = error.what();
    }
  }
};

Verdict wrong_if(const std::string& finding, const char* outcome) {
  return finding.empty() ? Verdict{outcome} : Verdict{"wrong", finding};
}

Verdict judge_faults(const FormOdds& form, const std::string& interpreted,
                     const std::string& sampled) {
  double chance = 0;
  for (const auto& [line, weight] : form.faults) chance += weight;
  for (const std::string& fault : {interpreted, sampled}) {
    if (!fault.empty() && form.faults.count(line_of(fault)) == 0) {
      return {"wrong", "the compiled form lacks the fault " + fault};
    }
  }
  const bool is_missed = sampled.empty() && chance * kVectorTrials > kSureFaults;
  return wrong_if(is_missed ? "the vector engine missed " + interpreted : "", "agreed on a fault");
}

Verdict judge_plan(const model::Settings& settings, std::uint64_t seed) {
  const model::Scenario scenario = settings.resolve();
  const auto& metrics = settings.kind().metrics;
  const SharedCell cell = compile_cell(scenario, vector::Speculation());
  const auto play_plan = [&](const SharedCell& own, std::uint64_t trials, std::size_t target = 0) {
    const auto& targets = vector::runnable_targets();
    return play_blocks(*vector::make_sampler(targets[target % targets.size()], own),
                       scenario.empty_tally({}), trials, seed);
  };
  const Try<model::Tally> sampled([&] { return play_plan(cell, kVectorTrials); });
  const Try<model::Odds> walked([&] { return walk_every_throw(scenario, kMostWaysWalked); });
  const bool was_walked = walked.answer || !walked.fault.empty();
  const auto form = was_walked ? walk_form(cell->form(), 2 * kMostWaysWalked) : std::nullopt;

  if (form && !walked.fault.empty()) return judge_faults(*form, walked.fault, sampled.fault);
  if (form && walked.answer) {
    if (!form->faults.empty()) {
      return {"wrong",
              fmt::format("the compiled form has a fault at line {}", form->faults.begin()->first)};
    }
    const std::string differs = difference(metrics, form->odds, *walked.answer);
    if (!differs.empty()) return {"wrong", "the compiled form: " + differs};
  }
  if (!sampled.answer) {
    // The interpreter must come to a fault too, given enough trials.
    constexpr std::uint64_t kTrialsToFindFault = 50 * kVectorTrials;
    const auto search = [&] { return play_reference(settings, kTrialsToFindFault, seed); };
    const bool is_real =
        !walked.answer && (!walked.fault.empty() || !Try<model::Tally>(search).answer);
    return wrong_if(is_real ? "" : "only the vector engine has " + sampled.fault,
                    "agreed on a fault");
  }

  const Try<bool> is_same([&] {
    // These guesses are so narrow that most of them fail.
    return play_plan(cell, kTrialsOnOtherSet) ==
           play_plan(compile_cell(scenario, vector::Speculation(1)), kTrialsOnOtherSet, seed);
  });
  if (!is_same.answer.value_or(true))
    return {"wrong", "other guesses or instructions give other counts"};
  if (walked.answer)
    return wrong_if(disagreement(metrics, *sampled.answer, *walked.answer), "agreed");
  const Try<model::Tally> reference(
      [&] { return play_reference(settings, kReferenceTrials, ~seed); });
  if (reference.answer)
    return wrong_if(disagreement(metrics, *sampled.answer, *reference.answer), "agreed");
  const Try<model::Tally> longer([&] { return play_plan(cell, 200 * kVectorTrials); });
  return wrong_if(longer.answer ? "the vector engine missed " + reference.fault : "",
                  "agreed on a fault");
}

}  // namespace

const language::Setup& setup_of(const model::Scenario& scenario) {
  return *std::get<games::RulesFile>(games::rules_of(scenario)).setup;
}

model::Tally play_vector(const model::Settings& settings, std::uint64_t trials, std::uint64_t seed,
                         const std::string& instruction_set,
                         const model::Expressions& expressions) {
  const model::Scenario scenario = settings.resolve();
  return play_blocks(*vector::prepare(scenario, expressions, instruction_set),
                     scenario.empty_tally(expressions), trials, seed);
}

model::Tally play_reference(const model::Settings& settings, std::uint64_t trials,
                            std::uint64_t seed) {
  const model::Scenario scenario = settings.resolve();
  return play_blocks(*reference::prepare(scenario, {}), scenario.empty_tally({}), trials, seed);
}

Verdict verdict_on(const std::string& text,
                   const std::function<Verdict(const model::Settings&)>& judge) {
  try {
    return judge(model::Settings(*rules_with_slips(text)));
  } catch (const model::Refusal& refusal) {
    return {"refused", reason_in(refusal.what())};
  } catch (const vector::batch::OutOfRoom&) {
    return {"refused", "a batch has no room"};
  } catch (const std::logic_error& error) {
    return {"wrong", error.what()};
  }
}

Verdict try_program(const std::string& text, std::uint64_t seed) {
  const Verdict by_plan =
      verdict_on(text, [&](const auto& rules) { return judge_plan(rules, seed); });
  const Verdict in_batches =
      verdict_on(text, [&](const auto& rules) { return judge_batches(rules, seed, false); });
  return in_batches.outcome == "wrong" && by_plan.outcome != "wrong" ? in_batches : by_plan;
}

std::string program_for(std::uint64_t seed) {
  constexpr double kManyWays = 1e7;
  ProgramOptions options = {.wild = seed % 5 == 0, .risky = seed % 3 == 0};
  if (seed % 7 == 0) options.ways = kManyWays;
  return random_program(seed, options);
}

}  // namespace killdice::testing
