#include "killdice/tactics.hpp"

#include <algorithm>

#include "bridge.hpp"
#include "service/commands/tactics/advice.hpp"
#include "service/commands/tactics/inquiry.hpp"
#include "service/commands/tactics/tables.hpp"
#include "service/core/results.hpp"

namespace killdice {
namespace {

std::optional<Estimate> published_if_any(const std::optional<analysis::Estimate>& estimate) {
  return estimate ? std::optional(api::published(*estimate)) : std::nullopt;
}

Decision published_decision(const model::Choices& choices, const analysis::DecisionStudy& study) {
  const analysis::Census& census = study.census;
  Decision decision{choices.sides[model::side_of(census.decision)],
                    choices.sites[model::site_of(census.decision)].name, census.per_battle,
                    published_if_any(study.worth)};
  if (const analysis::Census::Look* commonest = service::commonest_in(census)) {
    decision.commonest = commonest->text;
    decision.commonest_share = std::min(commonest->taken / census.per_battle, 1.0);
  }
  return decision;
}

}  // namespace

Tactics tactics(const Scenario& scenario, const Options& options, const std::stop_token& stop) {
  return api::translating_errors([&] {
    api::Caller caller(options, stop);
    caller.add(scenario);
    service::TacticsInquiry inquiry(caller.request());
    const service::Answer answer = caller.ask(inquiry);
    caller.deliver(answer);

    const analysis::Tactics& found = inquiry.found();
    const service::Results results = service::results_of(inquiry.job(), answer);
    Tactics all{.optimal = found.is_optimal, .strategy = answer.other_files.front().second};
    for (const analysis::DecisionStudy& study : found.decisions) {
      Decision decision = published_decision(found.scenario.kind->choices, study);
      decision.advice =
          results.detail<std::vector<std::string>>(service::advice_detail(all.decisions.size()));
      all.decisions.push_back(std::move(decision));
    }
    for (const analysis::Pairing& pairing : found.pairings)
      all.plays.push_back({pairing.ways[0], pairing.ways[1], published_if_any(pairing.mean)});
    return all;
  });
}

}  // namespace killdice
