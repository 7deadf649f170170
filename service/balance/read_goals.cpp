#include "service/balance/read_goals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/limits.hpp"
#include "formats/measure.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "service/read_fields.hpp"
#include "service/read_metrics.hpp"

namespace killdice::service {
namespace {

using analysis::Goal;

/// Reads X, LOW..HIGH, LOW.. or ..HIGH.
void parse_aim(std::string_view text, bool yes_no, Goal& goal) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    goal.target = formats::parse_number(text, yes_no);
    return;
  }
  constexpr double kOpen = std::numeric_limits<double>::infinity();
  std::string low(formats::trim(text.substr(0, dots)));
  const std::string_view high = formats::trim(text.substr(dots + 2));
  if (high.ends_with('%') && !low.empty() && formats::is_digit(low.back())) low += '%';  // 45..55%
  goal.low = low.empty() ? -kOpen : formats::parse_bound(low, yes_no);
  goal.high = high.empty() ? kOpen : formats::parse_bound(high, yes_no);
  if (high.starts_with('.') || (std::isinf(goal.low) && std::isinf(goal.high))) {
    throw model::InputError(formats::shown(text) +
                            " is not a range; write LOW..HIGH, or leave out one end");
  }
  if (goal.low <= goal.high) return;
  throw model::InputError(
      fmt::format("the range {} runs backwards; put the lower end first", formats::shown(text)));
}

class TargetReader {
 public:
  TargetReader(const Request& request, const ChangedScenario& scenario)
      : request_(request),
        kind_(scenario.settings.kind()),
        named_(scenario.metrics),
        asked_(read_measure(request, scenario)) {
    learn(asked_);
  }

  /// A test has signs of its own, so it is the last = that counts. With a metric of interest, the
  /// aim may stand alone.
  Goal read(const Request::Given& given) {
    Goal goal{{given.text, asked_}};
    if (given.number) {
      goal.target = given.number;
      return goal;
    }
    const std::string& text = given.text;
    const std::size_t sign = text.rfind('=');
    const bool has_metric = sign != std::string::npos;
    const bool in_a_test =
        has_metric && (sign == 0 || text.find_first_of("=<>!", sign - 1) == sign - 1);
    if (in_a_test || (!has_metric && !request_.has(Field::metric))) {
      throw model::InputError(
          fmt::format("'{0}' is not METRIC=X; write it like {1}=0.5 or {1}=0.4..0.6", text,
                      kind_.metrics.front().name));
    }
    if (has_metric) goal.measure = formats::parse_measure(kind_, text.substr(0, sign), named_);
    learn(goal.measure);
    parse_aim(has_metric ? text.substr(sign + 1) : text, goal.measure.describe(kind_).is_yes_no(),
              goal);
    return goal;
  }

  void require_metric_of_interest(const Goal& first) const {
    const std::string own = first.measure.describe(kind_).name;
    const std::string asked = asked_.describe(kind_).name;
    if (!request_.has(Field::metric) || own == asked) return;
    throw model::InputError(fmt::format("it names {0}, but {1} names {2}; leave {1} out", own,
                                        request_.name_of(Field::metric), asked));
  }

 private:
  void learn(const model::Measure& measure) {
    for (const model::Expression& own : measure.expressions) {
      if (!own.body.empty()) model::find_or_add(named_, own);
    }
  }

  const Request& request_;
  const model::Kind& kind_;
  model::Expressions named_;
  model::Measure asked_;
};

std::vector<Goal> read_targets(const Request& request, const ChangedScenario& scenario) {
  TargetReader reader(request, scenario);
  std::vector<Goal> goals;
  model::at_place(request.name_of(Field::target), [&] {
    for (const Request::Given& given : request.fields) {
      if (given.field == Field::target) goals.push_back(reader.read(given));
    }
    reader.require_metric_of_interest(goals.front());
  });
  return goals;
}

std::vector<Goal> expected_goals(const Request& request, const ChangedScenario& scenario) {
  const std::string target = request.name_of(Field::target);
  if (scenario.expectations.empty()) {
    throw model::InputError(fmt::format(
        "there is nothing to aim for; give {} {}=0.5, or put [[expect]] entries in the scenario",
        target, scenario.settings.kind().metrics.front().name));
  }
  refuse_field(request, Field::metric,
               "each expectation names its own metric; leave it out, or give " + target);
  refuse_field(request, Field::given, "each expectation has its own; leave it out");
  std::vector<Goal> goals;
  goals.reserve(scenario.expectations.size());
  for (const model::Expectation& expected : scenario.expectations) goals.push_back({expected});
  return goals;
}

}  // namespace

std::vector<Goal> read_goals(const Request& request, const ChangedScenario& scenario) {
  std::vector<Goal> goals = request.has(Field::target) ? read_targets(request, scenario)
                                                       : expected_goals(request, scenario);
  if (goals.size() > formats::kMostOwnMetrics) {
    throw model::InputError(fmt::format(
        "there are more than {} goals, which is the most; give fewer", formats::kMostOwnMetrics));
  }
  const auto is_a_chance = [&](const Goal& goal) {
    return goal.measure.describe(scenario.settings.kind()).is_yes_no();
  };
  const double tolerance =
      read_number(request, Field::tolerance, std::any_of(goals.begin(), goals.end(), is_a_chance))
          .value_or(analysis::kUsualTolerance);
  for (Goal& goal : goals) goal.set_tolerance(tolerance);
  return goals;
}

}  // namespace killdice::service
