#include "model/kind.hpp"

#include <utility>

#include "model/digest.hpp"

namespace killdice::model {
namespace {

template <class Named>
std::optional<std::size_t> index_by_name(const std::vector<Named>& items, std::string_view name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return i;
  }
  return std::nullopt;
}

std::uint64_t identity_of(const KindDeclaration& kind) {
  Digest digest;
  digest.add(kind.rules.empty() ? kind.name : "").add(kind.rules).add(kind.parameters.size());
  for (const Parameter& parameter : kind.parameters) {
    digest.add(parameter.name).add(parameter.default_value.index());
    digest.add(to_text(parameter.default_value));
  }
  for (const Metric& metric : kind.metrics) {
    digest.add(metric.name).add(static_cast<std::uint64_t>(metric.type));
    digest.add(metric.bounds.least).add(metric.bounds.greatest);
  }
  return digest.value();
}

}  // namespace

Tally Scenario::empty_tally(const Expressions& expressions) const {
  Tally tally;
  tally.histograms.resize(kind->metrics.size() + expressions.size());
  tally.items.resize(items.size());
  return tally;
}

Kind::Kind(KindDeclaration declaration)
    : KindDeclaration(std::move(declaration)), identity_(identity_of(*this)) {}

SharedKind Kind::declare(KindDeclaration declaration) {
  return SharedKind(new Kind(std::move(declaration)));
}

std::optional<std::size_t> Kind::find_parameter(std::string_view parameter) const {
  if (const auto listed = index_by_name(parameters, parameter)) return listed;
  const auto found = unlisted ? unlisted->find(parameter) : std::nullopt;
  return found ? std::optional(parameters.size() + *found) : std::nullopt;
}

std::optional<std::size_t> Kind::find_metric(std::string_view metric) const {
  return index_by_name(metrics, metric);
}

std::vector<Metric> Kind::metrics_with(const Expressions& expressions) const {
  std::vector<Metric> all = metrics;
  for (const Expression& expression : expressions) {
    if (!expression.is_given) all.push_back(expression.as_metric());
  }
  return all;
}

}  // namespace killdice::model
