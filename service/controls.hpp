#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/settings.hpp"

// A kind's parameters as a form shows them.
namespace killdice::service {

/// The part of a number's range that is worth dragging a slider along.
struct Track {
  double low = 0;
  double high = 0;
  double step = 1;
};

struct Control {
  /// Its place in the kind's list.
  std::size_t parameter = 0;
  /// A heading that it shares with its neighbours.
  std::string group;
  bool is_force = false;
  /// For a number that is not limited to a few choices.
  std::optional<Track> track{};
  /// Its words, or all its values if they are few, as they are typed.
  std::vector<std::string> choices{};
  /// Values worth trying, as they are typed after `NAME=`; empty if there is no good guess.
  std::string values{};
};

/// For each parameter, the heading under which it comes before the rest, such as "Forces"; empty
/// for the rest.
std::vector<std::string> leading_groups(const model::Kind& kind);

/// One for each parameter, group by group, the forces first. A track reaches well past the value
/// that the settings have.
std::vector<Control> controls_of(const model::Settings& settings);

/// "it has an effect only when mortar.calibre = light"; empty if it is in effect.
std::string why_idle(const model::Settings& settings, const model::Parameter& parameter);

}  // namespace killdice::service
