#include "bridge.hpp"
#include "formats/values.hpp"

namespace killdice {
namespace {

/// A test comes after the kind's own metrics.
std::size_t place_of(const api::TallyState& state, std::string_view metric) {
  return api::translating_errors([&] {
    const model::Measure asked = formats::parse_measure(*state.kind, metric);
    if (asked.tests.empty()) return asked.metric;
    if (!state.tests.empty() && state.tests[0].text == asked.tests[0].text) return asked.metric;
    throw model::InputError("the test '" + asked.tests[0].text +
                            "' was not counted; give it as the job's metric");
  });
}

}  // namespace

Tally::Tally(std::shared_ptr<const api::TallyState> state) : state_(std::move(state)) {}

std::uint64_t Tally::trials() const {
  const auto* played = std::get_if<model::Tally>(&state_->outcome);
  return played == nullptr ? 0 : played->trials;
}

Estimate Tally::mean(std::string_view metric) const {
  const model::Measure measure{place_of(*state_, metric), state_->tests};
  return api::published(analysis::Gauge(*state_->kind, measure).read(state_->outcome));
}

std::vector<std::uint64_t> Tally::counts(std::string_view metric) const {
  const std::size_t place = place_of(*state_, metric);
  const auto* played = std::get_if<model::Tally>(&state_->outcome);
  return played == nullptr ? std::vector<std::uint64_t>{} : played->histograms[place].from_zero();
}

std::vector<double> Tally::probabilities(std::string_view metric) const {
  std::vector<double> chances;
  for (const auto& found : analysis::frequencies(state_->outcome, place_of(*state_, metric))) {
    chances.resize(found.value + 1);
    chances.back() = found.probability;
  }
  return chances;
}

}  // namespace killdice
