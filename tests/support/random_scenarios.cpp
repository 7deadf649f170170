#include "support/random_scenarios.hpp"

#include <algorithm>
#include <cmath>

#include "model/errors.hpp"
#include "support/draft.hpp"

namespace killdice::testing {
namespace {

using model::Type;

/// Drawn evenly from their whole ranges, most scenarios would be walkovers. So half of the values
/// come from near the default, where the fights are close.
enum class Region { low_end, high_end, near_default, anywhere };

constexpr int kFewestMoved = 2;
constexpr int kMostMoved = 8;
constexpr int kAttempts = 100;
/// How far beyond twice the default is still near it.
constexpr double kNear = 3;

Region draw_region(Draft& draft) {
  if (draft.one_in(2)) return Region::near_default;
  if (!draft.one_in(3)) return Region::anywhere;
  return draft.one_in(2) ? Region::low_end : Region::high_end;
}

double draw_number(Draft& draft, model::Range range, double usual, Region region) {
  if (region == Region::low_end) return range.low;
  if (region == Region::high_end) return range.high;
  if (region == Region::near_default) {
    range.low = std::max(range.low, usual == 0 ? -kNear : std::floor(usual / 2));
    range.high = std::min(range.high, 2 * usual + kNear);
  }
  // Quarters of an inch often put a man on the very edge of a burst.
  const double steps = range.whole ? 1 : draft.one_in(2) ? 4 : 1000;
  const auto in_steps = [&](double end) { return static_cast<int>(end * steps); };
  return draft.between(in_steps(range.low), in_steps(range.high)) / steps;
}

/// At an end a list is as short or as long as it may be, and its first item is at that end too.
model::Rows draw_items(Draft& draft, const model::Domain& domain, Region region) {
  const bool at_end = region == Region::low_end || region == Region::high_end;
  const model::Range lengths = {1.0 * domain.fewest, 1.0 * domain.most};
  model::Rows items(static_cast<std::size_t>(draw_number(draft, lengths, domain.fewest, region)));
  const bool places = domain.ranges.front().low < 0;
  const bool close_by = places && (region != Region::anywhere || draft.one_in(2));
  for (model::Numbers& item : items) {
    const Region others = close_by ? Region::near_default : Region::anywhere;
    const Region from = at_end && &item == &items.front() ? region : others;
    for (const model::Range& column : domain.ranges) {
      item.push_back(draw_number(draft, column, 0, from));
    }
  }
  return items;
}

model::Numbers draw_numbers(Draft& draft, const model::Domain& domain, Region region) {
  model::Numbers numbers;
  for (const model::Numbers& item : draw_items(draft, domain, region)) numbers.push_back(item[0]);
  if (domain.last) numbers.back() = *domain.last;
  return numbers;
}

/// The place of one of so many choices.
int draw_choice(Draft& draft, int choices, Region region) {
  if (region == Region::low_end) return 0;
  return region == Region::high_end ? choices - 1 : draft.between(0, choices - 1);
}

model::Value draw_value(Draft& draft, const model::Parameter& parameter, Region region) {
  const model::Domain& domain = parameter.domain;
  const model::Value& usual = parameter.default_value;
  switch (domain.type) {
    case Type::flag:
      return draw_choice(draft, 2, region) == 1;
    case Type::whole:
      return static_cast<int>(draw_number(draft, domain.ranges[0], std::get<int>(usual), region));
    case Type::decimal:
      return draw_number(draft, domain.ranges[0], std::get<double>(usual), region);
    case Type::word:
      return domain.words[draw_choice(draft, static_cast<int>(domain.words.size()), region)];
    case Type::numbers:
      return draw_numbers(draft, domain, region);
    case Type::rows:
      return draw_items(draft, domain, region);
  }
  return usual;
}

void move(Draft& draft, const model::Parameter& parameter) {
  // A list replaces other parameters, which need their turn.
  if (parameter.domain.may_be_empty && draft.one_in(2)) return;
  draft.settings.set(parameter.name, draw_value(draft, parameter, draw_region(draft)));
}

void move_some(Draft& draft) {
  const std::vector<model::Parameter>& parameters = draft.settings.kind().parameters;
  if (draft.one_in(2)) {
    for (const model::Parameter& parameter : parameters) move(draft, parameter);
    return;
  }
  for (int moved = draft.between(kFewestMoved, kMostMoved); moved > 0; --moved) {
    move(draft, parameters[draft.between(0, static_cast<int>(parameters.size()) - 1)]);
  }
}

void put_at_end(Draft& draft, const model::Parameter& parameter, Region end) {
  draft.settings.set(parameter.name, draw_value(draft, parameter, end));
  draft.kept = {parameter.name};
  if (const auto& condition = parameter.only_when) {
    draft.settings.set(condition->name, condition->value);
  }
}

}  // namespace

int scenarios_a_round(const model::Kind& kind) {
  return 2 * static_cast<int>(kind.parameters.size());
}

model::Settings random_scenario(const model::Kind& kind, std::uint64_t seed, int number) {
  const model::Parameter& at_end = kind.parameters[number % scenarios_a_round(kind) / 2];
  Draft draft(kind, seed, number);
  for (int attempt = 1;; ++attempt) {
    draft.settings = model::Settings(kind);
    move_some(draft);
    put_at_end(draft, at_end, number % 2 == 0 ? Region::low_end : Region::high_end);
    try {
      repair(draft);
      draft.settings.resolve();
      return draft.settings;
    } catch (const model::Conflict&) {
      // A limit that `repair` has not been taught.
      if (attempt == kAttempts) throw;
    }
  }
}

}  // namespace killdice::testing
