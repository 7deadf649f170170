#pragma once

#include "explain/wall_words.hpp"
#include "games/town.hpp"

namespace killdice::explain {

/// Tells a town's battle, with each wall's fight under its turn. It starts with the map.
class TownWords : public WallWords {
 public:
  TownWords(const games::Town& town, Page& page);

  using WallWords::tell;
  void tell(const event::Posted& posted);
  void tell(const event::LastStand& stand);
  void tell(const event::Rallies& rallies);
  void tell(const event::TurnBegins& turn);
  void tell(const event::AssaultBegins& assault);
  void tell(const event::RoomTaken& taken);
  void tell(const event::HouseTaken& taken);
  void tell(const event::FallsBack& falls);
  void tell(const event::BattleEnds& ends);

 private:
  /// "house 4" or "the Armory".
  std::string house_name(int house) const;
  /// "room 2 of house 4".
  std::string room_name(reference::Place place) const;
  std::string way_out(const event::FallsBack& falls) const;

  const games::Town& town_;
  Page& page_;
  bool falling_back_ = false;
};

}  // namespace killdice::explain
