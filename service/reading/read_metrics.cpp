#include "service/reading/read_metrics.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "exact/engine.hpp"
#include "formats/limits.hpp"
#include "formats/measure.hpp"
#include "model/wording.hpp"

namespace killdice::service {
namespace {

/// Each may name those before it, which are added to `named`.
std::vector<model::Measure> read_each_metric(const Request& request, const model::Kind& kind,
                                             model::Expressions& named) {
  return request.read_all(Field::metric, [&](const std::string& text) {
    model::Measure one = formats::parse_measure(kind, text, named);
    for (const model::Expression& own : one.expressions) {
      if (!own.body.empty()) model::find_or_add(named, own);
    }
    return one;
  });
}

/// The test that trials must fit to be counted, which may use the `named` expressions.
std::optional<model::Expression> read_given(const Request& request, const model::Kind& kind,
                                            const model::Expressions& named) {
  return request.read(Field::given, [&](const std::string& text) {
    return formats::parse_given(kind, text, named);
  });
}

}  // namespace

model::Measure read_measure(const Request& request, const formats::ScenarioFile& scenario) {
  model::Expressions named = scenario.metrics;
  std::vector<model::Measure> asked = read_each_metric(request, scenario.settings.kind(), named);
  if (asked.size() > 1)
    refuse_field(request, Field::metric, "this question is about one metric; give only that");
  model::Measure measure = asked.empty() ? model::Measure{} : std::move(asked.front());
  if (const auto given = read_given(request, scenario.settings.kind(), named)) {
    measure.expressions.push_back(*given);
  }
  return measure;
}

model::Measure read_metrics(const Request& request, const formats::ScenarioFile& scenario,
                            runner::Engine engine) {
  const model::Kind& kind = scenario.settings.kind();
  model::Expressions named = scenario.metrics;
  const std::vector<model::Measure> asked = read_each_metric(request, kind, named);
  if (asked.size() > formats::kMostOwnMetrics) {
    refuse_field(
        request, Field::metric,
        fmt::format("there are more than {} metrics; give fewer", formats::kMostOwnMetrics));
  }

  model::Measure all;
  std::vector<std::string> left_out;
  for (const model::Expression& own : scenario.metrics) {
    const auto is_it = [&](const model::Measure& one) {
      return one.describe(kind).name == own.name;
    };
    const bool is_too_hard =
        engine == runner::Engine::exact && kind.is_built_in() && exact::joins_metrics(own);
    if (is_too_hard && std::none_of(asked.begin(), asked.end(), is_it)) {
      left_out.push_back(own.name);
    } else {
      all.expressions.push_back(own);
    }
  }
  if (!left_out.empty()) {
    request.front.note_once(
        "the exact engine works out one metric of a built-in at a time, so it leaves out " +
        model::list_of(left_out, "and"));
  }
  for (const model::Measure& one : asked) all.include(kind, one);
  if (!asked.empty()) all.metric = all.include(kind, asked.front());
  if (const auto given = read_given(request, kind, named)) all.expressions.push_back(*given);
  return all;
}

std::vector<model::Expectation> read_expectations(const Request& request,
                                                  const formats::ScenarioFile& scenario) {
  std::vector<model::Expectation> all = scenario.expectations;
  const auto given = read_given(request, scenario.settings.kind(), scenario.metrics);
  for (model::Expectation& expected : all) {
    model::Expressions& counted = expected.measure.expressions;
    if (given && model::given_in(counted) == nullptr) counted.push_back(*given);
  }
  return all;
}

void refuse_field(const Request& request, Field field, const std::string& why) {
  if (!request.has(field)) return;
  throw model::InputError(fmt::format("{}: {}", request.name_of(field), why));
}

}  // namespace killdice::service
