#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "model/settings.hpp"
#include "reference/games.hpp"

namespace killdice::reference {

/// One throw of a script: a die and the face that it shows, or a normal draw.
struct Throw {
  int sides;  ///< 0 for a normal draw
  double shows;
};

using Script = std::vector<Throw>;
using Changes = std::vector<std::pair<std::string, model::Value>>;

inline Script dice_of(int sides, const std::vector<int>& faces) {
  Script script;
  for (const int face : faces) script.push_back({sides, static_cast<double>(face)});
  return script;
}
inline Script d6(const std::vector<int>& faces) { return dice_of(6, faces); }
inline Script d10(const std::vector<int>& faces) { return dice_of(10, faces); }
inline Script d100(const std::vector<int>& faces) { return dice_of(100, faces); }
inline Script draw(double deviations) { return {{0, deviations}}; }

/// `dice` kill dice, of which the first `hits` hit.
inline Script kill_dice(int dice, int hits) {
  std::vector<int> faces(hits, 1);
  faces.resize(dice, 10);
  return d10(faces);
}

template <class Item>
std::vector<Item> operator+(std::vector<Item> first, const std::vector<Item>& then) {
  first.insert(first.end(), then.begin(), then.end());
  return first;
}

/// Shows the scripted faces, and throws if the game asks for any other die than the next.
class ScriptedDice {
 public:
  explicit ScriptedDice(const Script& script) : left_(script.begin(), script.end()) {}

  int roll(int sides) { return static_cast<int>(next(sides)); }
  double normal() { return next(0); }
  std::size_t left() const { return left_.size(); }

 private:
  double next(int sides) {
    if (left_.empty() || left_.front().sides != sides) {
      throw std::logic_error("a d" + std::to_string(sides) + " is not next in the script, with " +
                             std::to_string(left_.size()) + " throws left");
    }
    const double shows = left_.front().shows;
    left_.pop_front();
    return shows;
  }

  std::deque<Throw> left_;
};

inline model::Scenario scenario_of(const model::Kind& kind, const Changes& changes) {
  model::Settings settings(kind);
  for (const auto& [name, value] : changes) settings.set(name, value);
  return settings.resolve();
}

/// One trial, which must use up its script exactly.
class Trial {
 public:
  Trial(const model::Kind& kind, const Changes& changes, const Script& script);

  int operator[](const std::string& metric) const {
    return metrics_[kind_.find_metric(metric).value()];
  }

  /// The events of one type, in order.
  template <class Happening>
  std::vector<Happening> all() const {
    std::vector<Happening> found;
    for (const Event& event : log_.events) {
      if (const auto* happening = std::get_if<Happening>(&event)) found.push_back(*happening);
    }
    return found;
  }

 private:
  const model::Kind& kind_;
  EventLog log_;
  std::vector<int> metrics_;
};

}  // namespace killdice::reference
