#include "reference/garrison.hpp"

#include <algorithm>
#include <functional>

namespace killdice::reference {

Garrison::Garrison(const games::Town& town, const games::TownMap& map) : town_(town), map_(map) {
  for (int house = 0; house < town.houses; ++house) {
    for (int room = 0; room < town.manned_rooms; ++room) {
      muster(fresh_, Force::defender, town.defender, town.wall);
      posts_.resize(fresh_.size(), {house, room});
    }
  }
}

void Garrison::reset() {
  squads_ = fresh_;
  places_ = posts_;
  houses_.assign(town_.houses, {});
  for (const Place place : places_) ++room(place).squads;
}

bool Garrison::holds_anyone(int house) const {
  const auto& rooms = houses_[house].rooms;
  return std::any_of(rooms.begin(), rooms.end(), [](const Room& at) { return at.squads > 0; });
}

int Garrison::rooms_taken(int house) const {
  const auto& rooms = houses_[house].rooms;
  return static_cast<int>(std::count_if(rooms.begin(), rooms.end(), std::mem_fn(&Room::taken)));
}

int Garrison::houses_taken() const {
  return static_cast<int>(
      std::count_if(houses_.begin(), houses_.end(), std::mem_fn(&House::taken)));
}

Line Garrison::man_the_wall(Place place) {
  line_.clear();
  for (Squad& squad : squads_) {
    if (place_of(squad) == place && squad.in_play()) line_.push_back(&squad);
  }
  return line_;
}

void Garrison::end_assault(Place place, bool taken) {
  const auto in_play = std::count_if(line_.begin(), line_.end(), std::mem_fn(&Squad::in_play));
  room(place) = {.squads = static_cast<int>(in_play), .taken = taken, .assaulted = true};
}

void Garrison::lose_house(int house) {
  houses_[house].taken = true;
  for (Squad& squad : squads_) {
    if (place_of(squad).house == house && squad.in_play()) squad.stance = Stance::falls_back;
  }
}

void Garrison::end_turn(int house) {
  for (Room& at : houses_[house].rooms) at.assaulted = false;
}

bool Garrison::is_open(Place place) const {
  if (is_lost(place) || room(place).assaulted) return false;
  return place.house == map_.armory || squads_in(place) < town_.room_holds;
}

std::optional<Place> Garrison::open_room(int house) const {
  for (Place place = {house, 0}; place.room < games::kRooms; ++place.room) {
    if (is_open(place)) return place;
  }
  return std::nullopt;
}

std::optional<Place> Garrison::open_room_next_door(int house) const {
  if (house == map_.armory) return std::nullopt;
  for (const int neighbour : map_.neighbours[house]) {
    if (const auto place = open_room(neighbour)) return place;
  }
  return std::nullopt;
}

Place Garrison::emptiest_armory_room() const {
  Place emptiest;
  int fewest = games::kMostDefenders + 1;
  for (Place place = {map_.armory, 0}; place.room < games::kRooms; ++place.room) {
    if (room(place).taken || squads_in(place) >= fewest) continue;
    emptiest = place;
    fewest = squads_in(place);
  }
  return emptiest;
}

void Garrison::move(Squad& squad, Place to) {
  --room(place_of(squad)).squads;
  ++room(to).squads;
  places_[squad.id.number - 1] = to;
  squad.stance = Stance::stands;
}

void Garrison::flee(Squad& squad) {
  --room(place_of(squad)).squads;
  squad.stance = Stance::flees;
}

}  // namespace killdice::reference
