#include "explain/story.hpp"

#include <nlohmann/json.hpp>

#include "explain/page.hpp"

namespace killdice::explain {
namespace {

using namespace reference::event;
using Json = nlohmann::ordered_json;

// Each in the order of its enumeration.
constexpr std::array kForces = {"attacker", "support", "defender"};
constexpr std::array kRoles = {"assault", "support", "defence"};
constexpr std::array kWeapons = {"revolver", "rifle", "lmg", "hmg"};
constexpr std::array kSteps = {"opening_fire", "close_fire", "reaction", "melee", "after_melee"};
constexpr std::array kStances = {"stands", "falls_back", "surrenders", "flees"};
constexpr std::array kWinners = {"attacker", "defender", "neither"};
constexpr std::array kWallEndings = {"taken_by_fire", "taken_in_melee", "stopped_by_fire",
                                     "held_in_melee"};
constexpr std::array kTownEndings = {"attacker_win", "attack_broken", "out_of_time"};
constexpr std::array kWays = {"another_room", "next_house", "stays", "flees"};
constexpr std::array kBursts = {"ground", "air_in_cover", "air_in_canopy"};
constexpr std::array kZones = {"inner", "outer", "clear"};

Json json_of(Json value) { return value; }
Json json_of(reference::SquadId squad) {
  return {{"force", word_for(squad.force, kForces)}, {"number", squad.number}};
}
Json json_of(reference::Place place) {
  return {{"house", place.house + 1}, {"room", place.room + 1}};
}
Json json_of(reference::Chance chance) {
  return {{"roll", chance.roll}, {"chance", chance.needed}, {"made", chance.made()}};
}
template <class Value>
Json json_of(const std::optional<Value>& value) {
  return value ? json_of(*value) : Json();
}

/// One event's object, built a field at a time.
class Fields {
 public:
  explicit Fields(const char* type) { json_["type"] = type; }

  template <class Value>
  Fields&& with(const char* name, const Value& value) && {
    json_[name] = json_of(value);
    return std::move(*this);
  }
  std::string text() const { return json_.dump(-1, ' ', false, Json::error_handler_t::replace); }

 private:
  Json json_;
};

// clang-format off
Fields fields_of(const Arrives& e) {
  Json weapons = Json::array();
  for (int man = 0; man < e.squad.men; ++man) {
    weapons.push_back(word_for(e.squad.arms[man].weapon, kWeapons));
  }
  return Fields("arrives").with("squad", e.squad.id).with("role", word_for(e.role, kRoles))
      .with("men", e.squad.men).with("weapons", weapons).with("grenades", e.squad.grenades)
      .with("circled", e.squad.circled);
}
Fields fields_of(const StepBegins& e) {
  return Fields("step").with("step", word_for(e.step, kSteps));
}
Fields fields_of(const Spotting& e) {
  return Fields("spotting").with("throw", e.chance);
}
Fields fields_of(const FiresOnTheMove& e) {
  return Fields("fires_on_the_move").with("squad", e.squad).with("throw", e.chance);
}
Fields fields_of(const Shot& e) {
  return Fields("shot").with("squad", e.squad)
      .with("weapon", e.grenade ? "grenade" : word_for(e.weapon, kWeapons))
      .with("rolls", std::vector(e.rolls.begin(), e.rolls.begin() + e.dice))
      .with("hit_on", e.hit_on).with("hits", e.hits);
}
Fields fields_of(const Fired& e) {
  return Fields("fired").with("squad", e.squad).with("target", e.target).with("hits", e.hits)
      .with("grenades", e.grenades_left);
}
Fields fields_of(const Circled& e) {
  return Fields("circled").with("squad", e.squad).with("hits", e.hits)
      .with("killed", e.men_before - e.men).with("men", e.men).with("circled", e.circled);
}
Fields fields_of(const BoxRoll& e) {
  return Fields("box_roll").with("squad", e.squad).with("box", e.box).with("throw", e.chance)
      .with("men", e.men);
}
Fields fields_of(const ReactionTest& e) {
  return Fields("test").with("squad", e.squad).with("roll", e.roll)
      .with("for_men_lost", e.for_men_lost).with("for_losing", e.for_losing)
      .with("result", word_for(e.stance, kStances));
}
Fields fields_of(const MeleeThrow& e) {
  return Fields("melee").with("attacker_men", e.attacker_men).with("attacker_roll", e.attacker_roll)
      .with("defender_men", e.defender_men).with("defender_roll", e.defender_roll)
      .with("winner", word_for(e.winner, kWinners));
}
Fields fields_of(const WallEnds& e) {
  return Fields("wall_ends").with("result", word_for(e.ending, kWallEndings));
}
Fields fields_of(const Posted& e) {
  return Fields("posted").with("squad", e.squad).with("place", e.place);
}
Fields fields_of(const LastStand& e) {
  return Fields("last_stand").with("men_lost", e.men_lost).with("starting_men", e.starting_men);
}
Fields fields_of(const Rallies& e) {
  return Fields("rallies").with("squad", e.squad).with("from", e.from).with("to", e.to);
}
Fields fields_of(const TurnBegins& e) {
  return Fields("turn").with("turn", e.turn).with("house", e.house + 1)
      .with("attacker_men", e.attacker_men).with("defender_men", e.defender_men);
}
Fields fields_of(const AssaultBegins& e) {
  return Fields("assault").with("place", e.place);
}
Fields fields_of(const RoomTaken& e) {
  return Fields("room_taken").with("place", e.place);
}
Fields fields_of(const HouseTaken& e) {
  return Fields("house_taken").with("house", e.house + 1).with("empty", e.empty);
}
Fields fields_of(const FallsBack& e) {
  return Fields("falls_back").with("squad", e.squad).with("throw", e.stay)
      .with("way", word_for(e.way, kWays)).with("from", e.from)
      .with("to", e.way == reference::Way::flees ? Json() : json_of(e.to));
}
Fields fields_of(const BattleEnds& e) {
  return Fields("battle_ends").with("result", word_for(e.ending, kTownEndings))
      .with("attacker_men", e.attacker_men).with("starting_men", e.starting_men);
}
Fields fields_of(const RangingRound& e) {
  return Fields("ranging_round").with("move", e.move).with("spread", e.spread).with("draw", e.draw)
      .with("miss", e.miss).with("seen", e.seen);
}
Fields fields_of(const RapidFire& e) {
  return Fields("rapid_fire").with("miss", e.miss).with("rounds", e.rounds_a_tube);
}
Fields fields_of(const Bomb& e) {
  std::vector<int> rolls(e.rolls.begin(), e.rolls.end());
  std::erase(rolls, 0);
  return Fields("bomb").with("bomb", e.number).with("rolls", rolls).with("total", e.total)
      .with("x", e.at.x).with("y", e.at.y).with("canopy", e.canopy)
      .with("burst", word_for(e.burst, kBursts));
}
Fields fields_of(const Save& e) {
  return Fields("save").with("man", e.man).with("zone", word_for(e.zone, kZones))
      .with("needed", e.needed).with("roll", e.roll).with("lives", e.lives);
}
// clang-format on

Json told_json(const language::Told& told) {
  return std::visit([](const auto& value) { return Json(value); }, told);
}

Fields fields_at(const char* type, language::Position at, const model::Kind& kind) {
  return Fields(type).with("file", kind.sources[at.file].name).with("line", at.line);
}

Fields fields_in(const model::Kind& kind, const language::DiceThrown& e) {
  Json faces = Json::array();
  for (const language::Told& face : e.faces) faces.push_back(told_json(face));
  Json needed;
  if (e.need) {
    needed = {{"test", language::symbol_of(e.need->op)},
              {"against", told_json(e.need->against)},
              {"modified", e.need->modified ? told_json(*e.need->modified) : Json()},
              {"met", e.need->met}};
  }
  return fields_at(e.is_pool ? "pool" : "roll", e.at, kind)
      .with("die", e.die)
      .with("faces", faces)
      .with("needed", needed);
}
Fields fields_in(const model::Kind& kind, const language::ChanceTaken& e) {
  return fields_at("chance", e.at, kind)
      .with("chance", e.percent)
      .with("draw", e.thrown)
      .with("made", e.made);
}
Fields fields_in(const model::Kind& kind, const language::ChoiceMade& e) {
  Json seen = Json::object();
  for (const auto& [name, value] : e.seen) seen[name] = value;
  Json options = Json::array();
  for (const auto& [option, chance] : e.options)
    options.push_back({{"option", option}, {"chance", chance}});
  return fields_at("choose", e.at, kind)
      .with("side", e.side)
      .with("decision", e.decision)
      .with("seen", seen)
      .with("options", options)
      .with("usual", e.usual + 1)
      .with("taken", e.taken + 1);
}
Fields fields_in(const model::Kind& kind, const language::Printed& e) {
  return fields_at("print", e.at, kind).with("text", e.text);
}
Fields fields_in(const model::Kind&, const language::CutShort&) { return Fields("cut_short"); }

Fields fields_in(const model::Kind& kind, const InRulesFile& e) {
  return std::visit([&](const auto& happening) { return fields_in(kind, happening); }, e.happening);
}
template <class BuiltIn>
Fields fields_in(const model::Kind&, const BuiltIn& e) {
  return fields_of(e);
}

}  // namespace

std::string as_json(std::uint64_t number, const reference::Replay& replay,
                    const model::Kind& kind) {
  std::string events;
  for (const reference::Event& event : replay.events) {
    const auto line = [&](const auto& happening) { return fields_in(kind, happening).text(); };
    append(events, ",\n", "  " + std::visit(line, event));
  }
  Json metrics;
  for (std::size_t metric = 0; metric < replay.metrics.size(); ++metric) {
    metrics[kind.metrics[metric].name] = replay.metrics[metric];
  }
  return fmt::format("{{\"trial\": {}, \"events\": [\n{}\n], \"metrics\": {}}}\n", number, events,
                     metrics.dump());
}

}  // namespace killdice::explain
