#include "playing.hpp"

#include <algorithm>

#include "model/errors.hpp"
#include "reference/engine.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {

model::Tally sample(const model::Settings& settings, std::uint64_t trials, std::uint64_t seed) {
  const model::Scenario scenario = settings.resolve();
  const auto sampler = reference::prepare(scenario, {});
  model::Tally tally = scenario.empty_tally({});
  for (std::uint64_t block = 0; tally.trials < trials; ++block) {
    sampler->play({.seed = seed, .block = block},
                  std::min(trials - tally.trials, sampler->block_trials()), tally);
  }
  return tally;
}

std::uint64_t block_trials(const model::Settings& settings) {
  return reference::prepare(settings.resolve(), {})->block_trials();
}

Reception receive(const std::string& text, const std::vector<model::SourceFile>& others) {
  constexpr std::uint64_t kTrials = 200;
  try {
    const model::SharedKind kind = rules_from_text(text, others);
    const model::Settings settings(*kind);
    sample(settings, std::min(kTrials, block_trials(settings)));
    return kind->notes.empty() ? Reception{"played"} : Reception{"note", kind->notes[0]};
  } catch (const model::Conflict& conflict) {
    return {"skipped", conflict.what()};
  } catch (const model::InputError& error) {
    return {"refused", error.what()};
  } catch (const model::Fault& fault) {
    return {"fault", fault.what()};
  }
}

}  // namespace killdice::testing
