#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/town.hpp"
#include "reference/events.hpp"
#include "reference/squad.hpp"

namespace killdice::reference {

/// The defender's side of a town: his squads, where they are, and what he has lost. It throws no
/// dice.
class Garrison {
 public:
  /// Both must outlive the garrison.
  Garrison(const games::Town& town, const games::TownMap& map);

  /// Puts fresh squads in the manned rooms of an untouched town.
  void reset();

  /// In number order.
  std::vector<Squad>& squads() { return squads_; }
  const std::vector<Squad>& squads() const { return squads_; }
  int starting_men() const { return town_.defending_squads() * town_.wall.squad_men; }
  Place place_of(const Squad& squad) const { return places_[squad.id.number - 1]; }

  /// Of the squads in play.
  int squads_in(Place place) const { return room(place).squads; }
  bool holds_anyone(int house) const;
  int rooms_taken(int house) const;
  bool house_taken(int house) const { return houses_[house].taken; }
  int houses_taken() const;
  bool is_lost(Place place) const { return house_taken(place.house) || room(place).taken; }

  /// The room's squads in play, in number order. The line holds until the next call.
  Line man_the_wall(Place place);
  /// Notes the end of the assault on the wall last manned, which closes its room for this turn.
  void end_assault(Place place, bool taken);
  /// Every squad in play in the house falls back.
  void lose_house(int house);
  /// The rooms that were assaulted are open again.
  void end_turn(int house);

  /// The house's lowest-numbered open room.
  std::optional<Place> open_room(int house) const;
  /// An open room in the adjacent house nearest the Armory. There is none from the Armory itself.
  std::optional<Place> open_room_next_door(int house) const;
  /// The Armory's untaken room with the fewest squads.
  Place emptiest_armory_room() const;

  /// The squad stands in that room, which may be the one that it is in.
  void move(Squad& squad, Place to);
  void flee(Squad& squad);

 private:
  struct Room {
    int squads = 0;
    bool taken = false;
    bool assaulted = false;
  };
  struct House {
    std::array<Room, games::kRooms> rooms{};
    bool taken = false;
  };

  Room& room(Place place) { return houses_[place.house].rooms[place.room]; }
  const Room& room(Place place) const { return houses_[place.house].rooms[place.room]; }
  bool is_open(Place place) const;

  const games::Town& town_;
  const games::TownMap& map_;
  std::vector<Squad> fresh_;
  std::vector<Place> posts_;
  std::vector<Squad> squads_;
  std::vector<Place> places_;
  std::vector<House> houses_;
  std::vector<Squad*> line_;
};

}  // namespace killdice::reference
