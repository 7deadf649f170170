#pragma once

#include <array>
#include <optional>

#include "games/town.hpp"
#include "reference/attack.hpp"
#include "reference/garrison.hpp"
#include "reference/wall.hpp"

namespace killdice::reference {

/// The battle for the Armory.
class TownGame {
 public:
  using Metrics = std::array<int, games::town_metric::count>;

  /// `town` must outlive the game.
  explicit TownGame(const games::Town& town);
  TownGame(const TownGame&) = delete;
  TownGame& operator=(const TownGame&) = delete;

  template <class Dice, class Log>
  Metrics play(Dice& dice, Log& log) {
    set_up(log);
    const TownEnding ending = fight_battle(dice, log);
    log.note(event::BattleEnds{ending, men_in_play(attack_.squads()), attack_.starting_men()});
    return score(ending);
  }

  /// A bound on the steps of work in one trial.
  static double most_work(const games::Town& town);

 private:
  struct Course {
    int turns = 0;
    int assaults = 0;
    int melees = 0;
    bool last_stand = false;
  };

  template <class Log>
  void set_up(Log& log) {
    course_ = {};
    attack_.reset();
    garrison_.reset();
    for (const Squad& squad : garrison_.squads()) {
      log.note(event::Posted{squad.id, garrison_.place_of(squad)});
    }
  }

  template <class Dice, class Log>
  TownEnding fight_battle(Dice& dice, Log& log) {
    while (garrison_.rooms_taken(map_.armory) < town_.armory_rooms) {
      if (attack_is_broken()) return TownEnding::attack_broken;
      if (!course_.last_stand) consider_last_stand(log);
      const std::optional<int> target = advance(log);
      if (!target) return TownEnding::attacker_win;
      if (course_.turns == town_.turns) return TownEnding::out_of_time;
      fight_turn(*target, dice, log);
      for (Squad& squad : garrison_.squads()) {
        if (squad.stance == Stance::falls_back) fall_back(squad, dice, log);
      }
      garrison_.end_turn(*target);
    }
    take_house(map_.armory, false, log);
    return TownEnding::attacker_win;
  }

  template <class Log>
  void consider_last_stand(Log& log) {
    const int starting_men = garrison_.starting_men();
    const int lost = starting_men - men_in_play(garrison_.squads());
    if (lost == starting_men || lost * kPercent < town_.last_stand * starting_men) return;
    course_.last_stand = true;
    log.note(event::LastStand{lost, starting_men});
    for (Squad& squad : garrison_.squads()) {
      const Place from = garrison_.place_of(squad);
      if (!squad.in_play() || from.house == map_.armory) continue;
      const Place to = garrison_.emptiest_armory_room();
      garrison_.move(squad, to);
      log.note(event::Rallies{squad.id, from, to});
    }
  }

  /// Walks into the empty houses along the route. Gives the first that is held, if any is.
  template <class Log>
  std::optional<int> advance(Log& log) {
    for (const int house : map_.route) {
      if (garrison_.house_taken(house)) continue;
      if (garrison_.holds_anyone(house)) return house;
      take_house(house, true, log);
    }
    return std::nullopt;
  }

  template <class Log>
  void take_house(int house, bool empty, Log& log) {
    garrison_.lose_house(house);
    log.note(event::HouseTaken{house, empty});
  }

  template <class Dice, class Log>
  void fight_turn(int house, Dice& dice, Log& log) {
    ++course_.turns;
    log.note(event::TurnBegins{course_.turns, house, men_in_play(attack_.squads()),
                               men_in_play(garrison_.squads())});
    std::array<Place, games::kRooms> manned;
    int walls = 0;
    for (Place place = {house, 0}; place.room < games::kRooms; ++place.room) {
      if (garrison_.squads_in(place) > 0) manned[walls++] = place;
    }
    auto place = manned.begin();
    for (const Attack::Wave& wave : attack_.deal(walls)) assault(*place++, wave, dice, log);

    if (house != map_.armory && garrison_.rooms_taken(house) >= town_.house_rooms) {
      take_house(house, false, log);
    }
  }

  template <class Dice, class Log>
  void assault(Place place, const Attack::Wave& wave, Dice& dice, Log& log) {
    log.note(event::AssaultBegins{place});
    const Lines lines = {wave.assault, wave.support, garrison_.man_the_wall(place)};
    const WallEnding ending = WallFight(town_.wall, lines, dice, log).fight();
    ++course_.assaults;
    course_.melees += came_to_melee(ending);
    garrison_.end_assault(place, attacker_wins(ending));
    if (attacker_wins(ending)) log.note(event::RoomTaken{place});
  }

  template <class Dice, class Log>
  void fall_back(Squad& squad, Dice& dice, Log& log) {
    const Place from = garrison_.place_of(squad);
    const Chance stay = dice_against(town_.stay_chance, dice);
    const Way way = leave(squad, stay.made());
    log.note(event::FallsBack{squad.id, stay, way, from, garrison_.place_of(squad)});
  }

  bool attack_is_broken() const;
  /// Moves a squad that falls back by the first way out that is open.
  Way leave(Squad& squad, bool tries_own_house_first);
  Metrics score(TownEnding ending) const;

  const games::Town& town_;
  games::TownMap map_;
  Attack attack_;
  Garrison garrison_;
  Course course_;
};

}  // namespace killdice::reference
