#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/price/whole_units.hpp"
#include "model/wording.hpp"
#include "service/commands/price/command.hpp"
#include "service/commands/price/inquiry.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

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

/// The arguments must outlive it.
class PriceFindings {
 public:
  PriceFindings(const analysis::PriceQuestion& question, const analysis::Prices& found)
      : question_(question),
        found_(found),
        metric_(question.measure.describe(question.settings.kind())) {}

  formats::Table prices_table() const {
    formats::Table table{{"unit", "price", "price_low", "price_high", "best_against",
                          "best_estimate", "worst_against", "worst_estimate", "count", "worth",
                          "worth_low", "worth_high"}};
    for (const UnitPrice& unit : found_.units) {
      formats::Record record = {name_of(table.records.size()), formats::field_of(unit.price)};
      add_interval(record, unit.price ? std::optional(unit.interval) : std::nullopt);
      for (const std::optional<Meeting>& met : {unit.best, unit.worst}) {
        record.resize(record.size() + 2);
        if (!met) continue;
        record.end()[-2] = name_of(met->units[kTheirs]);
        record.back() = met->estimate.mean;
      }
      if (unit.price) {
        record.insert(record.end(), {model::Value(unit.count), unit.worth});
        add_interval(record, unit.worth_interval);
      }
      record.resize(table.columns.size());
      table.records.push_back(std::move(record));
    }
    return table;
  }

  formats::Table pairs_table() const {
    formats::Table table{{"ours", "theirs", "our_count", "their_count", "estimate", "ci_low",
                          "ci_high", "trials", "score", "score_low", "score_high"}};
    for (const auto& [armies, played, scored] : found_.pairs) {
      const analysis::Estimate found = played.value_or(analysis::Estimate{analysis::kNoFigure});
      formats::Record record = {name_of(armies.units[kOurs]), name_of(armies.units[kTheirs]),
                                model::Value(armies.counts[kOurs]),
                                model::Value(armies.counts[kTheirs]), found.mean};
      add_interval(record, found.interval);
      record.push_back(formats::field_of(found.trials));
      const analysis::Estimate score = scored.value_or(analysis::Estimate{analysis::kNoFigure});
      record.emplace_back(score.mean);
      add_interval(record, score.interval);
      table.records.push_back(std::move(record));
    }
    return table;
  }

  std::string sentence() const {
    return spaced({prices_text(), evenness_text(), setbacks_text(), limits_text()});
  }

 private:
  const std::string& name_of(std::size_t unit) const { return question_.units()[unit]; }
  /// "12 shields against 10 axes (66%)", for each.
  std::string meetings_text(const std::vector<Meeting>& meetings) const {
    std::vector<std::string> texts;
    texts.reserve(meetings.size());
    for (const Meeting& met : meetings) {
      const auto [ours, theirs] = met.units;
      const std::string score = metric_.is_yes_no() ? percent_text(met.estimate.mean, 1)
                                                    : figure_of(met.estimate, false).value;
      texts.push_back(fmt::format(
          "{} ({})",
          question_.describe({met.units, {found_.units[ours].count, found_.units[theirs].count}}),
          score));
    }
    return short_list(std::move(texts));
  }

  /// "levy against trolls", for each.
  std::string pairs_text(const std::vector<std::array<std::size_t, 2>>& pairs) const {
    std::vector<std::string> texts;
    texts.reserve(pairs.size());
    for (const auto& [one, other] : pairs)
      texts.push_back(name_of(one) + " against " + name_of(other));
    return short_list(std::move(texts));
  }

  std::string prices_text() const {
    std::vector<std::string> priced;
    std::vector<std::string> unpriced;
    for (std::size_t index = 0; index < found_.units.size(); ++index) {
      const UnitPrice& unit = found_.units[index];
      if (!unit.price) unpriced.push_back(name_of(index));
      if (unit.price && index != question_.base)
        priced.push_back(name_of(index) + " " +
                         price_figure(*unit.price, unit.interval, question_.budget).value);
    }
    const std::string lead =
        fmt::format("With {} at {} and a budget of {}", name_of(question_.base),
                    question_.base_price, question_.budget);
    if (priced.empty()) return lead + ", no other unit can be priced.";
    return fmt::format(
        "{}, the fairest prices are: {}.{}", lead, short_list(priced),
        unpriced.empty() ? "" : " No price was found for " + short_list(unpriced) + ".");
  }

  std::string evenness_text() const {
    const std::string tolerance = metric_.is_yes_no()
                                      ? fmt::format("{:g} points", 100 * found_.tolerance)
                                      : fmt::format("{:g}", found_.tolerance);
    if (!found_.even.empty() && 2 * found_.even.size() == found_.pairs.size())
      return fmt::format("The armies that those prices buy are even, to within {}.", tolerance);
    std::vector<std::array<std::size_t, 2>> circle;
    for (const Meeting& met : found_.uneven) {
      if (met.in_circle) circle.push_back(met.units);
    }
    return spaced(
        {found_.uneven.empty()
             ? ""
             : fmt::format("In whole units, these are more than {} from even: {}.", tolerance,
                           meetings_text(found_.uneven)),
         found_.undecided.empty()
             ? ""
             : fmt::format("The trials cannot tell whether these are within {} of even: {}.",
                           tolerance, meetings_text(found_.undecided)),
         circle.empty()
             ? ""
             : fmt::format("No price list makes every pair even, as these go in a circle: {}.",
                           pairs_text(circle))});
  }

  std::string setbacks_text() const {
    if (found_.setbacks.empty()) return {};
    std::vector<std::string> texts;
    texts.reserve(found_.setbacks.size());
    for (const auto& [unit, fewer, more] : found_.setbacks)
      texts.push_back(fmt::format("{} {} do worse than {}", more, name_of(unit), fewer));
    return fmt::format(
        "More men is not always better here: against {} {}, {}. {}",
        analysis::first_armies(question_).counts[kTheirs], name_of(question_.base),
        short_list(texts),
        found_.base_is_too_many
            ? "Points cannot measure armies of this size; lower the budget."
            : "A price is for the fewest that are even, and may not hold at another budget.");
  }

  std::string limits_text() const {
    const auto count_of = [&](std::size_t side) {
      const model::Parameter& count =
          question_.settings.kind().parameter(question_.sides[side].count);
      return fmt::format("{} ({})", count.name, describe_allowed(count));
    };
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
        {found_.unmatched.empty()
             ? ""
             : fmt::format("{} no numbers at which each is surely the stronger, for {}.",
                           found_.trials == 0 ? "There are" : "The trials show",
                           pairs_text(found_.unmatched)),
         found_.never_even.empty()
             ? ""
             : fmt::format(
                   "No price makes {} even, as no numbers do within the limits of {} and {}.",
                   pairs_text(found_.never_even), count_of(kOurs), count_of(kTheirs)),
         names.empty()
             ? ""
             : fmt::format("The limits of {} got in the way: the budget buys more {} than they "
                           "allow, or fewer, so those "
                           "armies were played at the limit. Change the budget or the limits.",
                           model::list_of({counts.begin(), counts.end()}, "and"),
                           short_list(names))});
  }

  const analysis::PriceQuestion& question_;
  const analysis::Prices& found_;
  model::Metric metric_;
};

}  // namespace

Figure price_figure(double price, const analysis::Interval& interval, double budget) {
  const int decimals = std::min(analysis::price_decimals(price, budget), kMostDecimals);
  return {decimal_text(price, decimals), margin_text(interval.longer_arm(price), decimals)};
}

Answer price_answer(const analysis::PriceQuestion& question, const analysis::Prices& found) {
  const PriceFindings findings(question, found);
  std::vector<std::string> varied;
  for (const analysis::PriceQuestion::Side side : question.sides) {
    for (const std::size_t parameter : {side.unit, side.count})
      varied.push_back(question.settings.kind().parameter(parameter).name);
  }
  const auto is_priced = [](const analysis::UnitPrice& unit) { return unit.price.has_value(); };
  Answer answer{.sentence = findings.sentence(),
                .tables = {{kPricesFile, findings.prices_table()},
                           {kPricedPairsFile, findings.pairs_table()}},
                .details = {{"target", question.target},
                            {"budget", question.budget},
                            {"varied", varied},
                            {"trials", static_cast<double>(found.trials)}},
                .met = std::all_of(found.units.begin(), found.units.end(), is_priced)};
  return answer;
}

}  // namespace killdice::service
