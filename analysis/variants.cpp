#include "analysis/variants.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/grid.hpp"

namespace killdice::analysis {
namespace {

/// What two goals must agree in, to share their trials.
using VariantKey = std::pair<std::map<std::size_t, std::string>, std::string>;

VariantKey key_of(const std::vector<model::Change>& changes, const model::Expression* given) {
  VariantKey key{{}, given != nullptr ? given->identity : ""};
  for (const model::Change& change : changes)
    key.first[change.parameter] = model::to_text(change.value);
  return key;
}

}  // namespace

model::Settings Variants::Variant::applied_to(model::Settings cell) const {
  cell.apply(changes);
  return cell;
}

Variants::Variants(const model::Settings& settings, const std::vector<Goal>& goals) {
  const std::size_t own_metrics = settings.kind().metrics.size();
  std::map<VariantKey, std::size_t> known;
  std::vector<const model::Expression*> givens;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const Goal& goal = goals[index];
    const model::Expression* given = model::given_in(goal.measure.expressions);
    const Grid plans(settings, joined({&goal.max_over, &goal.min_over}));
    const auto replies = static_cast<std::size_t>(count_cells(goal.min_over));
    for (std::size_t cell = 0; cell < plans.size(); ++cell) {
      Reading reading{index, cell / replies, 0, goal.measure.metric, changes_of(plans, cell)};
      std::vector<model::Change> changes = goal.changes;
      changes.insert(changes.end(), reading.choices.begin(), reading.choices.end());
      const auto [found, is_new] = known.try_emplace(key_of(changes, given), all.size());
      if (is_new) {
        all.push_back({std::move(changes)});
        givens.push_back(given);
      }
      Variant& variant = all[reading.variant = found->second];
      if (reading.metric >= own_metrics) {
        reading.metric = own_metrics +
                         model::find_or_add(variant.expressions,
                                            goal.measure.expressions[reading.metric - own_metrics]);
      }
      variant.readings.push_back(readings.size());
      readings.push_back(std::move(reading));
    }
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (givens[index] != nullptr) all[index].expressions.push_back(*givens[index]);
  }
}

}  // namespace killdice::analysis
