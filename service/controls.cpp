#include "service/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "formats/values.hpp"

namespace killdice::service {
namespace {

/// A rules file does not say which are its forces, so its first few parameters stand for them.
constexpr std::size_t kMostLeadingParameters = 7;
constexpr double kShortestTrack = 10;
constexpr double kTrackInValues = 3;
constexpr double kMostTrackSteps = 200;
constexpr double kMostTriedSteps = 12;

/// The least of ..., 0.5, 1, 5, 10, ... that is no less than `size`.
double round_step(double size) {
  const double power = std::pow(10.0, std::ceil(std::log10(size)));
  return power / 2 >= size ? power / 2 : power;
}

double step_along(const Track& track, bool whole, double most_steps) {
  const double least = (track.high - track.low) / most_steps;
  return least <= 0 || (whole && least <= 1) ? 1 : round_step(least);
}

double size_of(const model::Value& value) { return std::abs(model::number_in(value).value_or(0)); }

/// A designer's own range is meant, but a built-in's is only a limit: 480 machine guns.
Track track_of(const model::Kind& kind, const model::Parameter& parameter,
               const model::Value& value) {
  const model::Range& range = parameter.domain.ranges.front();
  Track track{range.low, range.high};
  if (!range.is_bounded() || (kind.is_built_in() && parameter.domain.unit != "%")) {
    const double size = std::max(size_of(value), size_of(parameter.default_value));
    const double reach = std::max(kShortestTrack, std::ceil(kTrackInValues * size));
    track = {std::max(range.low, -reach), std::min(range.high, reach)};
  }
  track.step = range.whole ? 1 : step_along(track, false, kMostTrackSteps);
  return track;
}

std::vector<std::string> choices_of(const model::Domain& domain) {
  if (domain.type == model::Type::flag) return {"false", "true"};
  std::vector<std::string> choices = domain.words;
  for (const model::Value& value : domain.choices) choices.push_back(model::to_text(value));
  return choices;
}

std::string values_to_try(const model::Kind& kind, const Control& control) {
  const model::Parameter& parameter = kind.parameters[control.parameter];
  std::string values;
  const auto add = [&](const std::string& text) { values += (values.empty() ? "" : ",") + text; };
  if (const std::optional<Track>& track = control.track) {
    const double step = step_along(*track, parameter.domain.ranges.front().whole, kMostTriedSteps);
    const double first = std::ceil(track->low / step) * step + 0.0;  // not -0
    values = fmt::format("{:.10g}..{:.10g}", first, track->high);
    if (step != 1) values += fmt::format(":{:.10g}", step);
  } else if (!control.choices.empty()) {
    std::for_each(control.choices.begin(), control.choices.end(), add);
  } else {
    for (const model::Value& reading : parameter.readings) add(model::to_text(reading));
  }
  try {
    formats::parse_axis(kind, parameter.name + "=" + values);
    return values;
  } catch (const model::InputError&) {
    return {};  // there are none, or a word has a comma in it
  }
}

/// "Fire" for fire.sides, and for fire_sides too if another name begins in the same way.
std::string group_of(const model::Kind& kind, const std::string& name) {
  const std::size_t end = name.find(kind.is_built_in() ? '.' : '_');
  const auto begins_alike = [&](const model::Parameter& other) {
    return other.name.starts_with(name.substr(0, end + 1));
  };
  const auto alike = std::count_if(kind.parameters.begin(), kind.parameters.end(), begins_alike);
  if (end == 0 || end == std::string::npos || (!kind.is_built_in() && alike < 2)) return "Other";
  std::string group = name.substr(0, end);
  group[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(group[0])));
  return group;
}

}  // namespace

std::vector<Control> controls_of(const model::Settings& settings) {
  const model::Kind& kind = settings.kind();
  const std::string leading = kind.is_built_in() ? "Forces" : "Main numbers";
  // A house rule's own parameters come after those of the file that it includes, but matter most.
  const std::string own = "House rule";
  const bool includes = kind.sources.size() > 1;
  std::vector<std::string> groups = {own, leading};
  std::map<bool, std::size_t> counted;
  std::vector<Control> controls;
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    const model::Parameter& parameter = kind.parameters[i];
    const model::Domain& domain = parameter.domain;
    const bool is_own = includes && parameter.file == 0;
    const bool is_force =
        kind.is_built_in() ? parameter.is_force : counted[is_own]++ < kMostLeadingParameters;
    Control control{i, is_own ? own : leading, is_force};
    if (!is_force) control.group = group_of(kind, parameter.name);
    const bool is_number = domain.type == model::Type::whole || domain.type == model::Type::decimal;
    if (is_number && domain.choices.empty()) {
      control.track = track_of(kind, parameter, settings.values()[i]);
    }
    control.choices = choices_of(domain);
    control.values = values_to_try(kind, control);
    groups.push_back(control.group);
    controls.push_back(std::move(control));
  }
  const auto first_of = [&](const Control& control) {
    return std::find(groups.begin(), groups.end(), control.group);
  };
  std::stable_sort(controls.begin(), controls.end(),
                   [&](const Control& a, const Control& b) { return first_of(a) < first_of(b); });
  return controls;
}

std::string why_idle(const model::Settings& settings, const model::Parameter& parameter) {
  const auto& condition = parameter.only_when;
  if (!condition || settings.in_effect(parameter)) return {};
  return fmt::format("it has an effect only when {} = {}", condition->name,
                     model::to_text(condition->value));
}

}  // namespace killdice::service
