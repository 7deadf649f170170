#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/limits.hpp"
#include "formats/measure.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "service/commands/balance/inquiry.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"

namespace killdice::service {
namespace {

using analysis::Goal;

/// A range in words or with a dash, as LOW..HIGH, LOW.. or ..HIGH. Other text stays as it is.
std::string with_dots(std::string_view typed) {
  std::string aim = formats::lower_case(formats::unquote(typed));
  formats::replace_all(aim, "\u00A0", " ");
  const auto take = [&](std::string_view words) {
    const bool starts = aim.starts_with(words);
    if (!starts && !aim.ends_with(words)) return false;
    aim.erase(starts ? 0 : aim.size() - words.size(), words.size());
    return true;
  };
  if (take("at least ") || take(" or more") || take("≥")) return aim + "..";
  if (take("at most ") || take(" or less") || take(" or fewer") || take("≤")) return ".." + aim;
  if (!take("between ")) take("from ");
  for (const std::string_view between : {" to ", " and ", "–", "-"}) {
    // A sign, at the start or in an exponent, has no number before it.
    const std::size_t at = aim.find(between, 1);
    if (at == std::string::npos || !formats::read_numeral(aim.substr(0, at))) continue;
    return aim.replace(at, between.size(), "..");
  }
  return std::string(typed);
}

/// Reads X or a range.
void parse_aim(std::string_view typed, bool yes_no, Goal& goal) {
  const std::string dotted = with_dots(typed);
  const std::string_view text = dotted;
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
    throw model::InputError(formats::shown(typed) +
                            " is not a range; write LOW..HIGH, or leave out one end");
  }
  if (goal.low <= goal.high) return;
  throw model::InputError(
      fmt::format("the range {} runs backwards; put the lower end first", formats::shown(typed)));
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
    const std::string& text = given.text;
    const std::size_t sign = text.rfind('=');
    const bool has_metric = sign != std::string::npos;
    Goal goal{{has_metric ? text : asked_.describe(kind_).name + "=" + text, asked_}};
    if (given.number) {
      goal.target = given.number;
      return goal;
    }
    const bool in_a_test =
        has_metric && (sign == 0 || text.find_first_of("=<>!", sign - 1) == sign - 1);
    if (in_a_test || (!has_metric && !request_.has(Field::metric))) {
      throw model::InputError(
          fmt::format("'{0}' is not METRIC=X; write it like {1}=0.5 or {1}=0.4..0.6", text,
                      kind_.metrics.front().name));
    }
    if (has_metric) {
      goal.measure = formats::parse_measure(kind_, text.substr(0, sign), named_);
      if (const model::Expression* test = model::given_in(asked_.expressions)) {
        goal.measure.expressions.push_back(*test);
      }
    }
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
  std::vector<Goal> goals;
  goals.reserve(scenario.expectations.size());
  for (const model::Expectation& expected : read_expectations(request, scenario)) {
    goals.push_back({expected});
  }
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
  // A chance with a range of its own leaves the tolerance to the counts.
  const bool is_for_a_chance = std::any_of(goals.begin(), goals.end(), [&](const Goal& goal) {
    return is_a_chance(goal) && goal.needs_tolerance();
  });
  const double tolerance =
      (is_for_a_chance ? read_margin : read_number)(
          request, Field::tolerance, std::any_of(goals.begin(), goals.end(), is_a_chance))
          .value_or(analysis::kUsualTolerance);
  for (Goal& goal : goals) goal.set_tolerance(tolerance);
  return goals;
}

}  // namespace killdice::service
