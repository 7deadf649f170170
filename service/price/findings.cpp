#include "service/price/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "model/wording.hpp"
#include "service/scale.hpp"
#include "service/terms.hpp"

namespace killdice::service {
namespace {

using analysis::kOurs;
using analysis::kTheirs;
using analysis::Meeting;
using analysis::UnitPrice;

constexpr std::size_t kMostNamedUnits = 10;

std::string short_list(std::vector<std::string> items) {
  if (items.size() > kMostNamedUnits + 1) {
    const std::string rest = fmt::format("{} more", items.size() - kMostNamedUnits);
    items.resize(kMostNamedUnits);
    items.push_back(rest);
  }
  return model::list_of(items, "and");
}

}  // namespace

Figure price_figure(double price, const analysis::Interval& interval) {
  const int decimals =
      std::clamp(2 - static_cast<int>(std::floor(std::log10(price))), 0, kMostDecimals);
  return {decimal_text(price, decimals), margin_text(interval.longer_arm(price), decimals)};
}

PriceFindings::PriceFindings(const analysis::PriceQuestion& question, const analysis::Prices& found)
    : question_(question),
      found_(found),
      metric_(question.measure.describe(question.settings.kind())) {}

formats::Table PriceFindings::prices_table() const {
  formats::Table table{{"unit", "price", "price_low", "price_high", "best_against", "best_estimate",
                        "worst_against", "worst_estimate"}};
  for (const UnitPrice& unit : found_.units) {
    formats::Record record = {name_of(table.records.size()), formats::field_of(unit.price)};
    add_interval(record, unit.price ? std::optional(unit.interval) : std::nullopt);
    for (const std::optional<Meeting>& met : {unit.best, unit.worst}) {
      record.resize(record.size() + 2);
      if (!met) continue;
      record.end()[-2] = name_of(met->units[kTheirs]);
      record.back() = met->estimate.mean;
    }
    table.records.push_back(std::move(record));
  }
  return table;
}

formats::Table PriceFindings::pairs_table() const {
  formats::Table table{
      {"ours", "theirs", "our_count", "their_count", "estimate", "ci_low", "ci_high", "trials"}};
  for (const auto& [armies, played] : found_.pairs) {
    const analysis::Estimate found = played.value_or(analysis::Estimate{analysis::kNoFigure});
    formats::Record record = {name_of(armies.units[kOurs]), name_of(armies.units[kTheirs]),
                              model::Value(armies.counts[kOurs]),
                              model::Value(armies.counts[kTheirs]), found.mean};
    add_interval(record, found.interval);
    record.push_back(formats::field_of(found.trials));
    table.records.push_back(std::move(record));
  }
  return table;
}

std::string PriceFindings::prices_text() const {
  std::vector<std::string> priced;
  std::vector<std::string> unpriced;
  for (std::size_t index = 0; index < found_.units.size(); ++index) {
    const UnitPrice& unit = found_.units[index];
    if (!unit.price) unpriced.push_back(name_of(index));
    if (unit.price && index != question_.base)
      priced.push_back(name_of(index) + " " + price_figure(*unit.price, unit.interval).value);
  }
  const std::string lead = fmt::format("With {} at {} and a budget of {}", name_of(question_.base),
                                       question_.base_price, question_.budget);
  if (priced.empty()) return lead + ", no other unit can be priced.";
  return fmt::format(
      "{}, the fairest prices are: {}.{}", lead, short_list(priced),
      unpriced.empty() ? "" : " No price was found for " + short_list(unpriced) + ".");
}

std::string PriceFindings::evenness_text() const {
  std::vector<std::string> uneven;
  uneven.reserve(found_.uneven.size());
  for (const Meeting& met : found_.uneven) {
    const double mean = met.estimate.mean;
    uneven.push_back(fmt::format("{} against {} ({}{})", name_of(met.units[kOurs]),
                                 name_of(met.units[kTheirs]), card_text(mean, metric_.is_yes_no()),
                                 metric_.is_yes_no() ? "%" : ""));
  }
  if (!uneven.empty()) {
    return fmt::format(
        "No price list makes every pair even: on equal budgets {} is still too high for {}.",
        metric_.name, short_list(uneven));
  }
  if (!found_.never_even.empty()) return {};
  return "At those prices no pair is clearly uneven.";
}

std::string PriceFindings::limits_text() const {
  const auto count_of = [&](std::size_t side) {
    const model::Parameter& count =
        question_.settings.kind().parameters[question_.sides[side].count];
    return fmt::format("{} ({})", count.name, describe_allowed(count));
  };
  std::vector<std::string> never;
  never.reserve(found_.never_even.size());
  for (const auto& [one, other] : found_.never_even)
    never.push_back(name_of(one) + " against " + name_of(other));
  std::set<std::size_t> units;
  std::set<std::string> counts;
  for (const auto& [side, unit] : found_.limited) {
    units.insert(unit);
    counts.insert(count_of(side));
  }
  std::vector<std::string> names;
  names.reserve(units.size());
  for (const std::size_t unit : units) names.push_back(name_of(unit));
  return spaced(
      {never.empty()
           ? ""
           : fmt::format("No price makes {} even, as no numbers do within the limits of {} and {}.",
                         short_list(never), count_of(kOurs), count_of(kTheirs)),
       names.empty()
           ? ""
           : fmt::format("The limits of {} got in the way: the budget buys more {} than they "
                         "allow, or fewer, so those "
                         "armies were played at the limit. Change the budget or the limits.",
                         model::list_of({counts.begin(), counts.end()}, "and"),
                         short_list(names))});
}

std::string PriceFindings::sentence() const {
  return spaced({prices_text(), evenness_text(), limits_text()});
}

Page PriceFindings::page(std::size_t rows) const {
  const Column figure{.align = Align::right};
  const Column margin{.gap = 1};
  Listing table{{{"unit"},
                 {"price", Align::right},
                 margin,
                 {"buys", Align::right},
                 {"best against"},
                 figure,
                 margin,
                 {"worst against"},
                 figure,
                 margin}};
  for (std::size_t index = 0; index < std::min(rows, found_.units.size()); ++index) {
    const UnitPrice& unit = found_.units[index];
    const Figure price = unit.price ? price_figure(*unit.price, unit.interval) : Figure{"none"};
    const auto fielded = std::find_if(
        found_.pairs.begin(), found_.pairs.end(),
        [&](const analysis::PlayedArmies& pair) { return pair.armies.units[kOurs] == index; });
    Listing::Row row = {
        name_of(index), price.value, price.margin,
        fielded != found_.pairs.end() ? std::to_string(fielded->armies.counts[kOurs]) : ""};
    for (const std::optional<Meeting>& met : {unit.best, unit.worst}) {
      const Figure found = met ? column_figure_of(met->estimate, metric_.is_yes_no()) : Figure{};
      row.insert(row.end(), {met ? name_of(met->units[kTheirs]) : "", found.value, found.margin});
    }
    table.add(std::move(row));
  }
  const std::string method =
      found_.trials == 0 ? "The odds are exact."
                         : fmt::format("It took {} trials, and the figures are from fresh ones.",
                                       rounded_count(static_cast<double>(found_.trials)));
  return {std::move(table), Gap{},
          Paragraph{fmt::format("Best and worst are {} with each pair taken both ways round, and "
                                "with whole units, so the points "
                                "left over count against a side. {}",
                                metric_.name, method)}};
}

}  // namespace killdice::service
