#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "calls.hpp"
#include "formats/values.hpp"
#include "game.hpp"

namespace killdice::web {
namespace {

/// A longer track is searched in strides.
constexpr double kMostStrides = 100;

/// Why the value at a step of the track is refused, if it is.
using RefusalAt = std::function<std::optional<std::string>(double step)>;

struct Stop {
  double step = 0;
  std::string reason;
};

/// The allowed step that is nearest to `end`, unless that is `end` itself or there is none. It is
/// sought from the end inwards, so that a gap among the allowed values does not cut the track
/// short.
std::optional<Stop> stop_before(double end, double other_end, const RefusalAt& refusal_at) {
  std::optional<std::string> reason = refusal_at(end);
  if (!reason) return std::nullopt;
  const double stride = std::ceil(std::abs(other_end - end) / kMostStrides);
  double refused = end;
  std::optional<double> allowed;
  while (allowed ? std::abs(*allowed - refused) > 1 : refused != other_end) {
    const double next = allowed ? std::floor((*allowed + refused) / 2)
                                : std::clamp(other_end, refused - stride, refused + stride);
    if (std::optional<std::string> why = refusal_at(next)) {
      refused = next;
      reason = std::move(why);
    } else {
      allowed = next;
    }
  }
  if (!allowed) return std::nullopt;
  return Stop{*allowed, reason.value_or("")};
}

}  // namespace

Json reach(PageFrontEnd& front, const Json& request) {
  const Json& track = request.at("parameter");
  const auto name = track.at("name").get<std::string>();
  const auto low = track.at("low").get<double>();
  const auto size = track.at("step").get<double>();
  // A hair is added, or 0.3 / 0.1 would be two steps.
  const double steps = std::floor((track.at("high").get<double>() - low) / size + 1e-9);
  const auto text_at = [&](double step) { return fmt::format("{:.15g}", low + step * size); };

  model::Settings settings = read_game(front, request.at("game").get<Game>()).settings;
  const RefusalAt refusal_at = [&](double step) -> std::optional<std::string> {
    try {
      settings.apply({formats::parse_change(settings.kind(), name + "=" + text_at(step))});
      settings.resolve();
      return std::nullopt;
    } catch (const std::runtime_error& error) {
      return front.remark(error.what()).at("message").get<std::string>();
    }
  };
  Json ends = Json::object();
  const auto add = [&](const char* end, const std::optional<Stop>& stop) {
    if (stop) ends[end] = {{"value", Json::parse(text_at(stop->step))}, {"reason", stop->reason}};
  };
  add("low", stop_before(0, steps, refusal_at));
  add("high", stop_before(steps, 0, refusal_at));
  return ends;
}

}  // namespace killdice::web
