#include "explain/wall_words.hpp"

#include <utility>

#include "model/wording.hpp"

namespace killdice::explain {
namespace {

using model::count_of;
using reference::TownEnding;
using reference::Way;

/// Turns are at the margin, their walls one step in, and each wall's headings below that.
constexpr int kWallDepth = 2;

std::string house_numbers(const std::vector<int>& houses) {
  std::string numbers;
  for (const int house : houses) append(numbers, ", ", std::to_string(house + 1));
  return numbers;
}

/// Tells a town's battle, with each wall's fight under its turn. It starts with the map.
class TownWords : public WallWords {
 public:
  using WallWords::tell;

  TownWords(const games::Town& town, Page& page)
      : WallWords(town.wall, page, kWallDepth), town_(town), page_(page) {
    const games::TownMap map = games::survey(town);
    page_.line(0, "The town");
    page_.line(1, "The Armory is house {}. The attacker has {}, and his route is {}.", town.armory,
               count_of(town.attacker.squads, "squad"), house_numbers(map.route));
    page_.line(1, "He needs {} to take a house, and {} to take the Armory.",
               count_of(town.house_rooms, "room"), town.armory_rooms);
    page_.line(1,
               "A squad cannot fall back to a room that is taken, was assaulted this turn or, "
               "outside the Armory, already holds {}.",
               count_of(town.room_holds, "squad"));
    for (int house = 0; house < town.houses; ++house) {
      if (house == map.armory) continue;
      page_.line(1, "House {} adjoins, nearest the Armory first: {}.", house + 1,
                 house_numbers(map.neighbours[house]));
    }
  }

  void tell(const event::Posted& posted) {
    const int garrison = town_.defender.squads;
    const int last = posted.squad.number;
    if (last % garrison != 0) return;
    if (garrison == 1) return page_.line(1, "Defender {} holds {}.", last, room_name(posted.place));
    page_.line(1, "Defenders {} {} {} hold {}.", last - garrison + 1, garrison == 2 ? "and" : "to",
               last, room_name(posted.place));
  }

  void tell(const event::LastStand& stand) {
    page_.skip_line();
    page_.line(0,
               "Last stand: the defender has lost {} of his {} men, at least {}%, and all go to "
               "the Armory",
               stand.men_lost, stand.starting_men, town_.last_stand);
  }

  void tell(const event::Rallies& rallies) {
    page_.line(1, "{} goes from {} to {}.", name_of(rallies.squad), room_name(rallies.from),
               room_name(rallies.to));
  }

  void tell(const event::TurnBegins& turn) {
    falling_back_ = false;
    page_.skip_line();
    page_.line(0, "Turn {}, against {} (men in play: {} attacking, {} defending)", turn.turn,
               house_name(turn.house), turn.attacker_men, turn.defender_men);
  }

  void tell(const event::AssaultBegins& assault) {
    page_.line(1, "Assault on {}", room_name(assault.place));
  }

  void tell(const event::RoomTaken& taken) {
    page_.line(1, "The attacker has {} for good.", room_name(taken.place));
  }

  void tell(const event::HouseTaken& taken) {
    if (taken.empty) {
      page_.skip_line();
      page_.line(0, "Nobody is left in {}, so the attacker takes it.", house_name(taken.house));
    } else if (taken.house + 1 == town_.armory) {
      page_.skip_line();
      page_.line(0, "With {} taken, the Armory falls.", count_of(town_.armory_rooms, "room"));
    } else {
      page_.line(1, "That takes {}, and any defenders still in it must fall back.",
                 house_name(taken.house));
    }
  }

  void tell(const event::FallsBack& falls) {
    if (!std::exchange(falling_back_, true)) {
      page_.line(1, "Defenders fall back, each dicing to try its own house first");
    }
    page_.line(2, "{}, in room {}: {}. {}.", name_of(falls.squad), falls.from.room + 1,
               throw_of(falls.stay), way_out(falls));
  }

  void tell(const event::BattleEnds& ends) {
    const std::string left = fmt::format("{} of his {} in play", ends.attacker_men,
                                         count_of(ends.starting_men, "man", "men"));
    if (ends.ending == TownEnding::attacker_win) {
      return page_.line(0, "The attacker wins, with {}.", left);
    }
    page_.skip_line();
    if (ends.ending == TownEnding::out_of_time) {
      page_.line(0, "Time runs out after {}, and the Armory holds.", count_of(town_.turns, "turn"));
    } else if (ends.attacker_men == 0) {
      page_.line(0, "The attack is broken: the attacker has no men in play.");
    } else {
      page_.line(0, "The attack is broken: the attacker has {}, fewer than {}%.", left,
                 town_.plan.quit_below);
    }
  }

 private:
  std::string way_out(const event::FallsBack& falls) const {
    if (falls.way == Way::stays) return "No room is open, so it stays";
    if (falls.way == Way::flees) return "No room is open and its own is lost, so it flees";
    const std::string goes = "goes to " + room_name(falls.to);
    if (falls.stay.made() == (falls.way == Way::another_room)) return "It " + goes;
    if (falls.stay.made()) return "No room is open here, so it " + goes;
    if (falls.from.house + 1 == town_.armory) {
      return fmt::format("No squad leaves the Armory, so it goes to room {}", falls.to.room + 1);
    }
    return "No room is open next door, so it " + goes;
  }

  /// "house 4" or "the Armory".
  std::string house_name(int house) const {
    return house + 1 == town_.armory ? "the Armory" : fmt::format("house {}", house + 1);
  }

  /// "room 2 of house 4".
  std::string room_name(reference::Place place) const {
    return fmt::format("room {} of {}", place.room + 1, house_name(place.house));
  }

  const games::Town& town_;
  Page& page_;
  bool falling_back_ = false;
};

}  // namespace

void narrate(const games::Town& town, const Events& events, Page& page) {
  tell_each(TownWords(town, page), events);
}

}  // namespace killdice::explain
