#include <fmt/core.h>

#include "bridge.hpp"
#include "killdice/points.hpp"
#include "service/commands/price/command.hpp"
#include "service/commands/price/inquiry.hpp"

namespace killdice {
namespace {

Prices published_prices(const std::vector<std::string>& names, const analysis::Prices& found) {
  using analysis::kOurs;
  using analysis::kTheirs;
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

Prices price(const Scenario& scenario, const Market& market, const Options& options,
             const std::stop_token& stop) {
  return api::translating_errors([&] {
    using service::Field;
    using service::PriceField;
    api::Caller caller(options, stop);
    for (const Field field : {PriceField::ours, PriceField::theirs, PriceField::base,
                              PriceField::budget, Field::target, Field::tolerance}) {
      caller.call({{field, "market." + std::string(field.name)}});
    }
    caller.add(scenario);
    caller.add(PriceField::ours, market.ours);
    caller.add(PriceField::theirs, market.theirs);
    // With an exponent, no digits can be taken for thousands.
    caller.add(PriceField::base, fmt::format("{}={:.16e}", market.base, market.base_price));
    caller.add(PriceField::budget, market.budget);
    if (market.target) caller.add(Field::target, *market.target);
    if (market.tolerance) caller.add(Field::tolerance, *market.tolerance);
    service::PriceInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));
    return published_prices(inquiry.question().units(), inquiry.found());
  });
}

}  // namespace killdice
