#include "analysis/battle_log.hpp"
#include "bridge.hpp"
#include "formats/measure.hpp"
#include "formats/values.hpp"

namespace killdice {
namespace {

/// Expressions come after the kind's own metrics.
std::size_t index_of(const api::TallyState& state, std::string_view metric) {
  return api::translating_errors([&] {
    const model::Expressions& counted = state.expressions;
    const model::Measure asked = formats::parse_measure(*state.kind, metric, counted);
    if (asked.expressions.empty()) return asked.metric;
    for (std::size_t index = 0; index < counted.size(); ++index) {
      if (!counted[index].is_given && counted[index].name == asked.expressions[0].name)
        return asked.metric + index;
    }
    throw model::InputError("the expression '" + asked.expressions[0].text +
                            "' was not counted; give it as the job's metric");
  });
}

template <class Weight>
std::vector<Weight> from_zero(const std::vector<Frequency>& found, Weight Frequency::*weight) {
  if (found.front().value < 0) {
    throw Error(Error::Cause::bad_input,
                "the metric has negative values; call Tally::distribution");
  }
  std::vector<Weight> weights(found.back().value + 1);
  for (const Frequency& each : found) weights[each.value] = each.*weight;
  return weights;
}

}  // namespace

Tally::Tally(std::shared_ptr<const api::TallyState> state) : state_(std::move(state)) {}

std::uint64_t Tally::trials() const {
  const auto* played = std::get_if<model::Tally>(&state_->outcome);
  return played == nullptr ? 0 : played->trials;
}

Estimate Tally::mean(std::string_view metric) const {
  const model::Measure measure{index_of(*state_, metric), state_->expressions};
  return api::published(analysis::Gauge(*state_->kind, measure).read(state_->outcome));
}

std::vector<std::uint64_t> Tally::counts(std::string_view metric) const {
  const std::vector<Frequency> found = distribution(metric);
  return trials() == 0 ? std::vector<std::uint64_t>{} : from_zero(found, &Frequency::count);
}

std::vector<double> Tally::probabilities(std::string_view metric) const {
  return from_zero(distribution(metric), &Frequency::probability);
}

std::vector<Frequency> Tally::distribution(std::string_view metric) const {
  std::vector<Frequency> all;
  for (const auto& found : analysis::frequencies(state_->outcome, index_of(*state_, metric))) {
    all.push_back({found.value, found.count.value_or(0), found.probability, found.at_least});
  }
  return all;
}

std::vector<Tallied> Tally::tallies() const {
  const auto* played = std::get_if<model::Tally>(&state_->outcome);
  std::vector<Tallied> all;
  if (played == nullptr) return all;
  for (const auto& found : analysis::tally_figures(*state_->kind, played->log, played->trials)) {
    all.push_back({found.tally, "", api::published(found.mean)});
    if (const int* number = std::get_if<int>(&found.by)) all.back().by = std::to_string(*number);
    if (const auto* word = std::get_if<std::string>(&found.by)) all.back().by = *word;
  }
  return all;
}

std::vector<Tracked> Tally::timeline() const {
  const auto* played = std::get_if<model::Tally>(&state_->outcome);
  std::vector<Tracked> all;
  if (played == nullptr) return all;
  for (const auto& found : analysis::timeline_figures(*state_->kind, played->log, played->trials)) {
    all.push_back({found.step, found.name, found.reached, api::published(found.mean), found.p05,
                   found.p50, found.p95, found.leader_wins});
  }
  return all;
}

}  // namespace killdice
