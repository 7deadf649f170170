#include "killdice/points.hpp"

#include <fmt/core.h>

#include "bridge.hpp"
#include "service/commands/matchups/inquiry.hpp"
#include "service/commands/price/inquiry.hpp"

namespace killdice {
namespace {

using analysis::kOurs;
using analysis::kTheirs;

std::vector<Choice> published_choices(const service::MatchupsInquiry& inquiry, std::size_t side) {
  const std::vector<std::string> names = inquiry.choices().grid(side).varied_names();
  std::vector<Choice> all;
  for (const analysis::ChoiceResult& found : inquiry.found().choices[side]) {
    all.push_back({api::settings_from(names, inquiry.choices().values(side, all.size())),
                   found.share, api::published(found.estimate), found.dominated,
                   found.advice == analysis::Advice::unsure});
  }
  return all;
}

Prices published_prices(const std::vector<std::string>& names, const analysis::Prices& found) {
  Prices prices{.limited = !found.limited.empty() || !found.never_even.empty()};
  for (const analysis::UnitPrice& unit : found.units) {
    prices.units.push_back({names[prices.units.size()]});
    if (!unit.price) continue;
    prices.units.back().price = api::published(*unit.price, unit.interval);
    prices.units.back().worth = api::published(unit.worth, unit.worth_interval);
  }
  for (const auto& [armies, estimate, score] : found.pairs) {
    prices.pairs.push_back({names[armies.units[kOurs]], names[armies.units[kTheirs]],
                            armies.counts[kOurs], armies.counts[kTheirs]});
    if (estimate) prices.pairs.back().estimate = api::published(*estimate);
    if (score) prices.pairs.back().score = api::published(*score);
  }
  for (const analysis::Meeting& met : found.uneven)
    prices.uneven.push_back({names[met.units[kOurs]], names[met.units[kTheirs]]});
  for (const auto& [one, other] : found.never_even)
    prices.uneven.push_back({names[one], names[other]});
  for (const analysis::Meeting& met : found.undecided)
    prices.undecided.push_back({names[met.units[kOurs]], names[met.units[kTheirs]]});
  for (const analysis::Setback& setback : found.setbacks)
    prices.more_is_worse.push_back(names[setback.unit]);
  return prices;
}

}  // namespace

Matchups matchups(const Scenario& scenario, const Sides& sides, const Options& options,
                  const std::stop_token& stop) {
  return api::translating_errors([&] {
    using service::Field;
    api::Caller caller(options, stop);
    caller.call({{Field::ours, "sides.ours"},
                 {Field::theirs, "sides.theirs"},
                 {Field::only, "sides.only"}});
    caller.add(scenario);
    caller.add(Field::ours, sides.ours);
    caller.add(Field::theirs, sides.theirs);
    caller.add(Field::only, sides.only);
    service::MatchupsInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));

    const analysis::Matchups& found = inquiry.found();
    Matchups answer{api::published(found.value), published_choices(inquiry, kOurs),
                    published_choices(inquiry, kTheirs)};
    answer.pairs.resize(answer.ours.size());
    for (std::size_t pair = 0; pair < found.pairs.size(); ++pair) {
      answer.pairs[pair / answer.theirs.size()].push_back(api::published(found.pairs[pair]));
    }
    return answer;
  });
}

Prices price(const Scenario& scenario, const Market& market, const Options& options,
             const std::stop_token& stop) {
  return api::translating_errors([&] {
    using service::Field;
    api::Caller caller(options, stop);
    for (const Field field : {Field::ours, Field::theirs, Field::base, Field::budget, Field::target,
                              Field::tolerance}) {
      caller.call({{field, "market." + std::string(service::name_of(field))}});
    }
    caller.add(scenario);
    caller.add(Field::ours, market.ours);
    caller.add(Field::theirs, market.theirs);
    // With an exponent, no digits can be taken for thousands.
    caller.add(Field::base, fmt::format("{}={:.16e}", market.base, market.base_price));
    caller.add(Field::budget, market.budget);
    if (market.target) caller.add(Field::target, *market.target);
    if (market.tolerance) caller.add(Field::tolerance, *market.tolerance);
    service::PriceInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));
    return published_prices(inquiry.question().units(), inquiry.found());
  });
}

}  // namespace killdice
