#include "rules/kind.hpp"

namespace killdice::rules {
namespace {

template <class Named>
std::optional<std::size_t> place_of(const std::vector<Named>& items, std::string_view name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return i;
  }
  return std::nullopt;
}

}  // namespace

Tally Scenario::empty_tally(const Tests& tests) const {
  Tally tally;
  tally.histograms.resize(kind->metrics.size() + tests.size());
  if (ground) tally.men.resize(ground->men.size());
  return tally;
}

std::optional<std::size_t> Kind::find_parameter(std::string_view parameter) const {
  return place_of(parameters, parameter);
}

std::optional<std::size_t> Kind::find_metric(std::string_view metric) const {
  return place_of(metrics, metric);
}

std::vector<Metric> Kind::metrics_with(const Tests& tests) const {
  std::vector<Metric> all = metrics;
  for (const Test& test : tests) all.push_back(test.as_metric());
  return all;
}

const std::vector<const Kind*>& all_kinds() {
  static const std::vector<const Kind*> kinds = {&assault_kind(), &town_kind(), &barrage_kind()};
  return kinds;
}

const Kind* find_kind(std::string_view name) {
  for (const Kind* kind : all_kinds()) {
    if (kind->name == name) return kind;
  }
  return nullptr;
}

}  // namespace killdice::rules
