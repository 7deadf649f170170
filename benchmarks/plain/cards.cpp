// cards.kd. The size is `units`.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Cards {
 public:
  static constexpr std::array kMetrics{"red_wins", "cards_played", "red_banners", "blue_banners",
                                       "reshuffles"};

  explicit Cards(const Job& job) : dice_(job.seed), units_(job.size) {
    const int scale = (units_ + 8) / 9;
    const auto add = [&](int copies, Effect effect, int first, int stride, int orders) {
      full_deck_.insert(full_deck_.end(), copies, {effect, first, stride, orders * scale});
    };
    for (int section = 0; section < kSections; ++section) {
      add(1, Effect::scout, section, kSections, 1);
      add(2, Effect::none, section, kSections, 2);
      add(2, Effect::none, section, kSections, 3);
    }
    add(2, Effect::none, 0, 1, 1);
    add(2, Effect::none, 0, 2, 2);
    add(2, Effect::charge, 0, 1, 1);
    add(2, Effect::rally, 0, 1, 1);
    for (int n = 0; n < units_; ++n) {
      const Kind kind = kArmy[n % kArmy.size()];
      fresh_.army.push_back({kind, n % kSections, kTroops[kind].blocks, kind == guns ? 0 : 1});
      ++fresh_.in_section[n % kSections];
    }
  }

  std::array<int, 5> play() {
    deck_ = full_deck_;
    shuffle();
    discards_.clear();
    reshuffles_ = 0;
    auto& [red, blue] = players_;
    red = fresh_;
    blue = fresh_;
    for (int card = 0; card < kHandSize; ++card) {
      draw(red);
      draw(blue);
    }
    int side = dice_.heads() ? 0 : 1;
    int played = 0;
    for (; played < 2 * kRounds && !has_won(red) && !has_won(blue); ++played) {
      take_turn(players_[side], players_[1 - side]);
      side = 1 - side;
    }
    return {red.banners > blue.banners ? 1 : 0, played, red.banners, blue.banners, reshuffles_};
  }

 private:
  static constexpr int kHandSize = 5;
  static constexpr int kRounds = 30;
  static constexpr int kDepth = 6;
  static constexpr int kSections = 3;
  static constexpr int kCentre = 1;

  /// The kinds of troops, and then the battle die's other faces.
  enum Kind : std::uint8_t { foot, horse, guns, swords, flag };
  static constexpr std::array kBattleDie{foot, foot, horse, guns, swords, flag};
  static constexpr std::array kArmy{foot, foot, foot, horse, guns, horse, foot, foot, foot};

  struct Troops {
    int blocks, move, reach;
    std::array<int, 5> dice;
  };
  static constexpr std::array<Troops, 3> kTroops{
      {{4, 1, 3, {3, 2, 1}}, {3, 3, 1, {4}}, {2, 1, 5, {3, 3, 2, 2, 1}}}};

  enum class Effect : std::uint8_t { none, scout, charge, rally };

  /// It gives `orders` in the section `first`, and in those that follow at steps of `stride`.
  struct Card {
    Effect effect;
    int first, stride, orders;
  };

  struct Unit {
    Kind kind;
    int section, blocks, row;
  };

  struct Player {
    std::vector<Unit> army;
    std::array<int, kSections> in_section{};
    std::vector<Card> hand;
    int banners = 0;
  };

  void shuffle() {
    for (std::size_t left = deck_.size(); left > 1; --left) {
      std::swap(deck_[dice_.place(left)], deck_[left - 1]);
    }
  }

  void draw(Player& player) {
    if (deck_.empty()) {
      deck_.swap(discards_);
      shuffle();
      ++reshuffles_;
    }
    player.hand.push_back(deck_.back());
    deck_.pop_back();
  }

  Card discard(Player& player, std::vector<Card>::iterator card) {
    discards_.push_back(*card);
    player.hand.erase(card);
    return discards_.back();
  }

  /// How many units a card orders, given how many are in each section.
  static int orders_given(const Card& card, const std::array<int, kSections>& in_section) {
    int orders = 0;
    for (int section = card.first; section < kSections; section += card.stride) {
      orders += std::min(card.orders, in_section[section]);
    }
    return orders;
  }

  /// Fills `chosen_` with the units that a card orders, as pairs of a rank and a place in the army.
  void choose_units(const Card& card, const Player& player) {
    chosen_.clear();
    for (int section = card.first; section < kSections; section += card.stride) {
      const auto start = std::ssize(chosen_);
      for (int place = 0; const Unit& unit : player.army) {
        if (unit.section == section) {
          const int lost = kTroops[unit.kind].blocks - unit.blocks;
          chosen_.emplace_back(card.effect == Effect::rally ? -lost : -unit.row, place);
        }
        ++place;
      }
      std::sort(chosen_.begin() + start, chosen_.end());
      chosen_.resize(start + std::min(card.orders, player.in_section[section]));
    }
  }

  static int hexes_between(const Unit& unit, const Unit& enemy) {
    return std::max(1, kDepth - unit.row - enemy.row) + 2 * std::abs(unit.section - enemy.section);
  }

  void battle(const Unit& unit, Unit& target, int bonus) {
    const Troops& troops = kTroops[unit.kind];
    const int gap = hexes_between(unit, target);
    if (gap > troops.reach) return;
    const Kind close_hit = gap == 1 ? swords : target.kind;
    int hits = 0;
    int flags = 0;
    for (int die = troops.dice[gap - 1] + bonus; die > 0; --die) {
      const Kind face = kBattleDie[dice_.d6() - 1];
      hits += face == target.kind || face == close_hit ? 1 : 0;
      flags += face == flag ? 1 : 0;
    }
    const int retreat = std::min(flags, target.row);
    target.row -= retreat;
    target.blocks -= hits + flags - retreat;
  }

  void order(Unit& unit, Effect effect, Player& player, Player& opponent) {
    constexpr int kAboveAnyBlocks = 8;
    const Troops& troops = kTroops[unit.kind];
    if (effect == Effect::rally && unit.blocks < troops.blocks) {
      ++unit.blocks;
      return;
    }
    const auto target = least_by(opponent.army, [&](const Unit& enemy) {
      return hexes_between(unit, enemy) * kAboveAnyBlocks + enemy.blocks;
    });
    if (opponent.in_section[unit.section] == 0) {
      --player.in_section[unit.section];
      unit.section = unit.section != kCentre ? kCentre : target->section;
      ++player.in_section[unit.section];
    } else if (const int gap = hexes_between(unit, *target);
               unit.kind != guns || gap > troops.reach) {
      unit.row += std::min({troops.move, gap - 1, kDepth - 1 - unit.row});
    }
    battle(unit, *target, effect == Effect::charge ? 1 : 0);
    if (target->blocks <= 0) {
      --opponent.in_section[target->section];
      opponent.army.erase(target);
      ++player.banners;
    }
  }

  bool has_won(const Player& player) const { return player.banners * 2 >= units_; }

  void take_turn(Player& player, Player& opponent) {
    const Card card = discard(player, least_by(player.hand, [&](const Card& held) {
                                return -orders_given(held, player.in_section);
                              }));
    choose_units(card, player);
    for (const auto& [rank, place] : chosen_) {
      if (has_won(player)) break;
      order(player.army[place], card.effect, player, opponent);
    }
    draw(player);
    if (card.effect == Effect::scout) {
      draw(player);
      discard(player, least_by(player.hand, [](const Card& held) {
                return orders_given(held, {held.orders, held.orders, held.orders});
              }));
    }
  }

  Dice dice_;
  int units_;
  std::vector<Card> full_deck_;
  Player fresh_;
  std::vector<Card> deck_;
  std::vector<Card> discards_;
  std::array<Player, 2> players_;
  std::vector<std::pair<int, int>> chosen_;
  int reshuffles_ = 0;
};

}  // namespace

Tally play_cards(const Job& job) { return tally_trials<Cards>(job); }

}  // namespace killdice::plain
