#include "service/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "formats/scenario_file.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/values.hpp"

namespace killdice::service {
namespace {

/// A rules file does not say which are its forces, so its first few parameters stand for them.
constexpr std::size_t kMostLeadingParameters = 7;
/// A house rule's own parameters come after those of the file that it includes, but matter most.
constexpr const char* kOwnGroup = "House rule";
constexpr double kShortestTrack = 10;
constexpr double kTrackInValues = 3;
constexpr double kMostTrackSteps = 200;
/// Whole numbers are all tried if they are few, and otherwise at a round step.
constexpr double kMostTriedWholes = 30;
constexpr double kMostTriedSteps = 20;
constexpr double kWholePercent = 100;

/// The least of ..., 0.5, 1, 5, 10, ... that is no less than `size`.
double round_step(double size) {
  const double power = std::pow(10.0, std::ceil(std::log10(size)));
  return power / 2 >= size ? power / 2 : power;
}

double step_along(const Track& track, double most_steps) {
  return track.high > track.low ? round_step((track.high - track.low) / most_steps) : 1;
}

double size_of(const model::Value& value) { return std::abs(model::number_in(value).value_or(0)); }

/// A range may be only a limit, as 480 machine guns are. This is the part near the value, or all of
/// a percentage's.
Track likely_part(const model::Kind& kind, const model::Parameter& parameter,
                  const model::Value& value) {
  const model::Range& range = parameter.domain.ranges.front();
  const bool is_percentage = kind.is_built_in() ? parameter.domain.unit == "%"
                                                : range.low == 0 && range.high == kWholePercent;
  if (is_percentage) return {range.low, range.high};
  const double size = std::max(size_of(value), size_of(parameter.default_value));
  const double reach = std::max(kShortestTrack, std::ceil(kTrackInValues * size));
  return {std::max(range.low, -reach), std::min(range.high, reach)};
}

/// A designer's own range is meant to be used.
Track track_of(const model::Kind& kind, const model::Range& range, Track likely) {
  Track track = range.is_bounded() && !kind.is_built_in() ? Track{range.low, range.high} : likely;
  if (!range.whole) track.step = step_along(track, kMostTrackSteps);
  return track;
}

std::string range_text(const Track& part, bool whole) {
  const bool is_short = whole && part.high - part.low <= kMostTriedWholes;
  const double step = is_short ? 1 : step_along(part, kMostTriedSteps);
  const double first = std::ceil(part.low / step) * step + 0.0;  // not -0
  return fmt::format("{:.10g}..{:.10g}{}", first, part.high,
                     step == 1 ? "" : fmt::format(":{:.10g}", step));
}

std::vector<std::string> choices_of(const model::Domain& domain) {
  if (domain.type == model::Type::flag) return {"false", "true"};
  std::vector<std::string> choices = domain.words;
  for (const model::Value& value : domain.choices) choices.push_back(model::to_text(value));
  return choices;
}

/// Its choices, or else its readings.
std::string list_text(const model::Parameter& parameter) {
  std::vector<std::string> all = choices_of(parameter.domain);
  if (all.empty()) {
    for (const model::Value& reading : parameter.readings) all.push_back(model::to_text(reading));
  }
  std::string text;
  for (const std::string& one : all) text += (text.empty() ? "" : ",") + one;
  return text;
}

/// It is not if there are no values, or if they would not be read back from a list.
bool is_an_axis(const model::Kind& kind, const std::string& text) {
  try {
    formats::parse_axis(kind, text);
    return true;
  } catch (const model::InputError&) {
    return false;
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

/// Whether it includes a whole game, and not just a table or a few rules.
bool is_a_house_rule(const model::Kind& kind) {
  const auto is_a_game = [](const model::SourceFile& file) {
    return !formats::is_sheet_name(file.name) && formats::has_a_play_function(file.text, file.name);
  };
  return !kind.sources.empty() &&
         std::any_of(kind.sources.begin() + 1, kind.sources.end(), is_a_game);
}

const char* main_group(const model::Kind& kind) {
  return kind.is_built_in() ? "Forces" : "Main numbers";
}

}  // namespace

std::vector<std::string> leading_groups(const model::Kind& kind) {
  std::map<bool, std::size_t> counted;
  std::vector<std::string> groups;
  const bool has_own = is_a_house_rule(kind);
  for (const model::Parameter& parameter : kind.parameters) {
    const bool is_own = has_own && parameter.file == 0;
    const bool leads =
        kind.is_built_in() ? parameter.is_force : counted[is_own]++ < kMostLeadingParameters;
    const char* const group = is_own ? kOwnGroup : main_group(kind);
    groups.emplace_back(leads ? group : "");
  }
  return groups;
}

std::vector<Control> controls_of(const model::Settings& settings) {
  const model::Kind& kind = settings.kind();
  const std::vector<std::string> leading = leading_groups(kind);
  std::vector<std::string> groups = {kOwnGroup, main_group(kind)};
  std::vector<Control> controls;
  const bool has_own = is_a_house_rule(kind);
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    const model::Parameter& parameter = kind.parameter(i);
    const model::Domain& domain = parameter.domain;
    const bool is_own = has_own && parameter.file == 0;
    const bool is_force = !leading[i].empty();
    Control control{i, is_force ? leading[i] : group_of(kind, parameter.name), is_force};
    const bool is_number = domain.type == model::Type::whole || domain.type == model::Type::decimal;
    control.choices = choices_of(domain);
    control.values = list_text(parameter);
    if (is_number && domain.choices.empty()) {
      const Track likely = likely_part(kind, parameter, settings.values()[i]);
      control.track = track_of(kind, domain.ranges.front(), likely);
      control.values = range_text(is_own ? *control.track : likely, domain.ranges.front().whole);
    }
    if (!is_an_axis(kind, parameter.name + "=" + control.values)) control.values.clear();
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
