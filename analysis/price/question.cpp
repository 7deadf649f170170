#include "analysis/price/question.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/errors.hpp"

namespace killdice::analysis {

const std::vector<std::string>& PriceQuestion::units() const {
  return settings.kind().parameter(sides[kOurs].unit).domain.words;
}

Interval PriceQuestion::count_limits(std::size_t side) const {
  const model::Range& range = settings.kind().parameter(sides[side].count).domain.ranges.front();
  return {std::max(1.0, range.low), range.high};
}

Interval PriceQuestion::count_limits() const {
  const Interval ours = count_limits(kOurs);
  const Interval theirs = count_limits(kTheirs);
  return {std::max(ours.low, theirs.low), std::min(ours.high, theirs.high)};
}

double PriceQuestion::whole_units_at(double price) const {
  // In binary, 0.3 over 0.1 is a hair under 3.
  constexpr double kHair = 1e-7;
  return std::floor(budget / price + kHair);
}

model::Settings PriceQuestion::settings_of(const Armies& armies) const {
  model::Settings both = settings;
  for (const std::size_t side : {kOurs, kTheirs}) {
    both.set(sides[side].unit, units()[armies.units[side]]);
    both.set(sides[side].count, armies.counts[side]);
  }
  return both;
}

std::string PriceQuestion::describe(const Armies& armies) const {
  return fmt::format("{} {} against {} {}", armies.counts[kOurs], units()[armies.units[kOurs]],
                     armies.counts[kTheirs], units()[armies.units[kTheirs]]);
}

void require_a_word_and_a_count(const model::Kind& kind, PriceQuestion::Side side) {
  const model::Parameter& unit = kind.parameter(side.unit);
  const model::Parameter& count = kind.parameter(side.count);
  if (unit.domain.type != model::Type::word) {
    throw model::InputError(
        fmt::format("{} is not a word that names a unit; give first a parameter such as "
                    "param(\"levy\", choices=[...]), and then its count",
                    unit.name));
  }
  const model::Domain& counts = count.domain;
  if (counts.type != model::Type::whole || !counts.choices.empty() || counts.ranges.empty() ||
      counts.ranges.front().high < 1) {
    throw model::InputError(
        fmt::format("{} cannot count the units, as it allows {}; give a parameter that takes "
                    "any whole number in a range",
                    count.name, describe_allowed(count)));
  }
  if (unit.domain.words.size() < 2 || unit.domain.words.size() > kMostUnits) {
    throw model::InputError(fmt::format("{} has {} choices; give it 2 to {} units to price",
                                        unit.name, unit.domain.words.size(), kMostUnits));
  }
}

Armies first_armies(const PriceQuestion& question) {
  const Interval limits = question.count_limits();
  const auto count = static_cast<int>(
      std::clamp(question.whole_units_at(question.base_price), limits.low, limits.high));
  return {{question.base, question.base}, {count, count}};
}

void require_sound_sides(const PriceQuestion& question) {
  const model::Kind& kind = question.settings.kind();
  const auto& [ours, theirs] = question.sides;
  if (ours.unit == theirs.unit || ours.count == theirs.count) {
    throw model::InputError(
        fmt::format("{} is given for both sides; give each side parameters of its own",
                    kind.parameter(ours.unit == theirs.unit ? ours.unit : ours.count).name));
  }
  const model::Parameter& their_unit = kind.parameter(theirs.unit);
  const std::vector<std::string>& units = question.units();
  if (!std::is_permutation(units.begin(), units.end(), their_unit.domain.words.begin(),
                           their_unit.domain.words.end())) {
    throw model::InputError(
        fmt::format("{} may be {}, but {} may be {}; give both the same choices",
                    kind.parameter(ours.unit).name, describe_allowed(kind.parameter(ours.unit)),
                    their_unit.name, describe_allowed(their_unit)));
  }
  if (question.count_limits().low >= question.count_limits().high) {
    const model::Parameter& our_count = kind.parameter(ours.count);
    const model::Parameter& their_count = kind.parameter(theirs.count);
    throw model::InputError(
        fmt::format("{} may be {}, and {} may be {}, but each army is played on both sides; give "
                    "both the same range of counts",
                    our_count.name, describe_allowed(our_count), their_count.name,
                    describe_allowed(their_count)));
  }
  if (question.budget < question.base_price) {
    throw model::InputError(fmt::format("a budget of {} buys no {} at {}; raise the budget",
                                        question.budget, units[question.base],
                                        question.base_price));
  }
}

void require_answerable(const PriceQuestion& question, const runner::Method& method) {
  require_sound_sides(question);
  const Armies first = first_armies(question);
  model::at_place("with " + question.describe(first), [&] {
    runner::check_playable(method, question.settings_of(first).resolve(),
                           question.measure.expressions);
  });
}

}  // namespace killdice::analysis
