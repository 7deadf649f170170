#pragma once

#include <array>
#include <optional>
#include <variant>
#include <vector>

#include "games/ground.hpp"
#include "games/wall.hpp"
#include "language/interpreter/story.hpp"
#include "reference/chance.hpp"
#include "reference/squad.hpp"

// What happens in a trial, as plain data in the order in which it happens. No event owns memory, so
// the compiler drops them whole when nobody listens.
namespace killdice::reference {

inline constexpr int kScatterDice = 3;

enum class Role { assault, support, defence };
enum class Step { opening_fire, close_fire, reaction, melee, after_melee };
enum class WallEnding { taken_by_fire, taken_in_melee, stopped_by_fire, held_in_melee };
enum class MeleeWinner { attacker, defender, neither };
enum class TownEnding { attacker_win, attack_broken, out_of_time };
enum class Way { another_room, next_house, stays, flees };
enum class Burst { ground, air_in_cover, air_in_canopy };

/// A room of a town. Houses and rooms count from 0, as in `games::TownMap`.
struct Place {
  int house = 0;
  int room = 0;

  bool operator==(const Place&) const = default;
};

namespace event {

// At a wall.

/// A squad as it comes to the wall.
struct Arrives {
  Squad squad;
  Role role;
};

struct StepBegins {
  Step step;
};

struct Spotting {
  Chance chance;
};

/// An assault squad dices to fire on its way in.
struct FiresOnTheMove {
  SquadId squad;
  Chance chance;
};

/// One man fires his weapon, or throws a grenade instead.
struct Shot {
  SquadId squad;
  games::Weapon weapon;
  bool grenade;
  int hit_on;
  int dice;
  std::array<int, games::kMostDice> rolls{};
  int hits = 0;
};

/// All of a squad's men have fired.
struct Fired {
  SquadId squad;
  int hits;
  int grenades_left;
  /// Empty when the side's hits are spread.
  std::optional<SquadId> target;
};

/// A squad's share of a volley goes on its sheet.
struct Circled {
  SquadId squad;
  int hits;
  int men_before;
  int circled_before;
  int men;
  int circled;
};

/// The throw against the last box circled, which counts from 1 along its row.
struct BoxRoll {
  SquadId squad;
  int box;
  Chance chance;
  int men;
};

struct ReactionTest {
  SquadId squad;
  int roll;
  int for_men_lost;
  int for_losing;
  Stance stance;
};

struct MeleeThrow {
  int attacker_men;
  int attacker_roll;
  int defender_men;
  int defender_roll;
  MeleeWinner winner;
};

struct WallEnds {
  WallEnding ending;
};

// In a town.

/// Where a defending squad starts.
struct Posted {
  SquadId squad;
  Place place;
};

struct LastStand {
  int men_lost;
  int starting_men;
};

/// A squad goes to the Armory for the last stand.
struct Rallies {
  SquadId squad;
  Place from;
  Place to;
};

struct TurnBegins {
  int turn;
  int house;
  int attacker_men;
  int defender_men;
};

struct AssaultBegins {
  Place place;
};

struct RoomTaken {
  Place place;
};

struct HouseTaken {
  int house;
  /// It held no defender, and cost no turn.
  bool empty;
};

struct FallsBack {
  SquadId squad;
  Chance stay;
  Way way;
  Place from;
  /// The same as `from` for a squad that stays or flees.
  Place to;
};

struct BattleEnds {
  TownEnding ending;
  int attacker_men;
  int starting_men;
};

// In a barrage.

struct RangingRound {
  int move;
  double spread;
  /// In standard deviations.
  double draw;
  int miss;
  Chance seen;
};

struct RapidFire {
  int miss;
  int rounds_a_tube;
};

struct Bomb {
  int number;
  /// All 0 when the scatter is uniform.
  std::array<int, kScatterDice> rolls{};
  int total = 0;
  games::Point at{};
  /// Empty when the bomb lands in a cover shape, or there is no canopy.
  std::optional<Chance> canopy{};
  Burst burst = Burst::ground;
};

/// A living man, counted from 1, is caught in the last bomb's burst.
struct Save {
  int man;
  games::Zone zone;
  int needed;
  /// Empty when there is no save.
  std::optional<int> roll;
  bool lives;
};

/// A throw or a `print` in a designer's own game.
struct InRulesFile {
  language::Happening happening;
};

}  // namespace event

using Event =
    std::variant<event::Arrives, event::StepBegins, event::Spotting, event::FiresOnTheMove,
                 event::Shot, event::Fired, event::Circled, event::BoxRoll, event::ReactionTest,
                 event::MeleeThrow, event::WallEnds, event::Posted, event::LastStand,
                 event::Rallies, event::TurnBegins, event::AssaultBegins, event::RoomTaken,
                 event::HouseTaken, event::FallsBack, event::BattleEnds, event::RangingRound,
                 event::RapidFire, event::Bomb, event::Save, event::InRulesFile>;

/// The log of a run that only counts.
struct NoLog {
  template <class Happening>
  void note(const Happening&) {}
};

/// The log of a trial that is to be told.
struct EventLog {
  std::vector<Event> events;
  /// Of a rules file.
  std::vector<language::Deed> deeds{};

  void note(const Event& event);
};

}  // namespace killdice::reference
