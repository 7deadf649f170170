#include "service/report/figure_names.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/text.hpp"

namespace killdice::service {
namespace {

std::vector<std::string> certain_sweep_figures(const JobSpec& job) {
  std::size_t axes = 0;
  for (const AxisSummary& axis : job.vary) {
    if (axis.steps == 1) continue;
    // Several columns of cells may turn out to be an axis each.
    if (axis.parameters.size() > 1) return {};
    ++axes;
  }
  if (axes > 2) return {"small-multiples", "effects"};
  if (axes == 2) return {"heat-map", "odds-card"};
  std::vector<std::string> names;
  if (axes == 1) names.emplace_back("curve");
  const model::Kind& kind = job.settings.kind();
  const std::vector<model::Metric> metrics = kind.metrics_with(job.measure.expressions);
  const auto is_among_endings = [&](const model::Metric& metric) {
    return axes == 0 ? metric.is_yes_no() : metric.type == model::MetricType::ending;
  };
  if (std::any_of(metrics.begin(), metrics.end(), is_among_endings)) names.emplace_back("endings");
  if (const model::Metric interest = job.measure.describe(kind); !interest.is_yes_no()) {
    names.push_back((axes == 0 ? "distribution-" : "shift-") + file_name_of(interest.name));
  }
  return names;
}

std::vector<std::string> certain_own_figures(const JobSpec& job) {
  if (job.command == "balance") return {"candidates"};
  if (job.command == "sensitivity") return {"readings", "indices", "effects"};
  if (job.command == "compare") return {"differences"};
  if (job.command == "check") return {"verdicts"};
  if (job.command == "matchups") return {"mix", "matchups"};
  if (job.command == "price") return {"prices"};
  return certain_sweep_figures(job);
}

}  // namespace

std::string file_name_of(std::string_view metric) {
  constexpr std::size_t kLongest = 200;
  const auto is_safe = [](char c) {
    return formats::is_letter(c) || formats::is_digit(c) || c == '_' ||
           static_cast<signed char>(c) < 0;
  };
  if (metric.size() <= kLongest && std::all_of(metric.begin(), metric.end(), is_safe))
    return std::string(metric);
  constexpr std::size_t kKept = 40;
  constexpr std::size_t kHashDigits = 6;
  std::string name(metric.substr(0, kKept));
  std::replace_if(
      name.begin(), name.end(),
      [](char c) { return !formats::is_letter(c) && !formats::is_digit(c); }, '_');
  return name + "-" + model::Digest().add(metric).text().substr(0, kHashDigits);
}

bool shows_scenery(const model::Kind& kind, const std::string& command) {
  return kind.scenery && (!kind.item_table || command == "run" || command == "sweep");
}

std::vector<std::string> certain_figures(const JobSpec& job) {
  std::vector<std::string> names = certain_own_figures(job);
  // A check of several scenarios has no scenery.
  if (job.scenery.empty() || job.command == "check") return names;
  if (!shows_scenery(job.settings.kind(), job.command)) return names;
  // Each piece of a kind's scenery has a figure of its name.
  const nlohmann::json scenery = nlohmann::json::parse(job.scenery);
  for (const auto& piece : scenery.items()) names.push_back(piece.key());
  return names;
}

}  // namespace killdice::service
