// hedgerow.kd, with only the units and rules that its two lists use. The size is `size`.
#include <algorithm>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Hedgerow {
 public:
  static constexpr std::array kMetrics{
      "attacker_wins", "house_taken", "defenders_wiped_out",  "house_held",
      "attack_broken", "last_turn",   "attacker_points_left", "defender_points_left"};

  explicit Hedgerow(const Job& job) : dice_(job.seed) {
    for (std::size_t i = 0; i < kAttackers.size() * job.size; ++i) {
      enlist(*kAttackers[i % kAttackers.size()], attacker, {6.0 + 4 * (i % 10), 0});
    }
    for (std::size_t i = 0; i < kDefenders.size() * job.size; ++i) {
      enlist(*kDefenders[i % kDefenders.size()], defender, kDefenceSpots[i % 10]);
    }
  }

  std::array<int, 8> play() {
    for (Army& army : armies_) {
      army.units = army.fresh;
      point_at(army.units, army.alive);
    }
    auto& [attackers, defenders] = armies_;
    holder_ = defenders.alive.front();
    int turn = 0;
    bool is_wiped_out = false;
    bool is_broken = false;
    while (turn < kTurns && !is_wiped_out && !is_broken) {
      ++turn;
      play_turn();
      is_wiped_out = defenders.alive.empty();
      is_broken = !is_wiped_out && attackers.alive.size() * 3 < attackers.units.size();
    }
    const bool is_played_out = !is_wiped_out && !is_broken;
    const bool is_taken = is_played_out && holder_ != nullptr && holder_->side == attacker;
    return {is_taken || is_wiped_out,
            is_taken,
            is_wiped_out,
            is_played_out && !is_taken,
            is_broken,
            turn,
            points_left(attackers),
            points_left(defenders)};
  }

 private:
  static constexpr int kTurns = 6;
  static constexpr int kGrenades = 3;
  static constexpr int kHouseSave = 4;
  static constexpr int kHedgeSave = 5;
  static constexpr int kNoSave = 7;
  static constexpr int kAssaultMaxPins = 2;
  static constexpr int kRoutPins = 7;

  enum Side : std::uint8_t { attacker, defender };

  enum Rule : std::uint16_t {
    bunker_buster = 1 << 0,
    fire_and_move = 1 << 1,
    green = 1 << 2,
    grenades = 1 << 3,
    heavy = 1 << 4,
    ignores_cover = 1 << 5,
    indirect = 1 << 6,
    leader = 1 << 7,
    sniper = 1 << 8,
    stubborn = 1 << 9,
    suppressive = 1 << 10,
  };

  enum class Damage : std::uint8_t { one, d3, d6, d6_plus_1 };
  using enum Damage;

  struct Card {
    int men, quality, move, range, shots, shots_a_man;
    Damage damage;
    int rules, points;
  };
  static constexpr Card kLieutenant{3, 3, 6, 18, 0, 1, one, leader, 70};
  static constexpr Card kRifleSquad{10, 4, 6, 24, 0, 1, one, grenades | fire_and_move, 130};
  static constexpr Card kParas{8, 3, 6, 18, 0, 1, one, grenades | stubborn | fire_and_move, 150};
  static constexpr Card kEngineers{6, 4, 6, 6, 2, 0, d6_plus_1, grenades | ignores_cover, 120};
  static constexpr Card kThirtyCal{3, 4, 4, 36, 7, 0, one, heavy | suppressive, 80};
  static constexpr Card kLightMortar{3, 4, 4, 48, 1, 0, d3, heavy | indirect, 70};
  static constexpr Card kBazooka{2, 4, 6, 18, 1, 0, d3, bunker_buster, 50};
  static constexpr Card kSniper{2, 3, 6, 36, 1, 0, one, sniper | ignores_cover, 60};
  static constexpr Card kGrenadiers{9, 4, 6, 24, 0, 1, one, grenades | suppressive, 130};
  static constexpr Card kVolksgrenadiers{8, 5, 6, 18, 0, 2, one, grenades | green, 100};
  static constexpr Card kMg42{3, 4, 4, 36, 9, 0, one, heavy | suppressive, 100};
  static constexpr Card kMediumMortar{3, 4, 4, 60, 1, 0, d6, heavy | indirect, 90};
  static constexpr Card kLeutnant{3, 3, 6, 12, 0, 2, one, leader, 70};
  static constexpr std::array kAttackers{&kLieutenant, &kRifleSquad, &kRifleSquad, &kRifleSquad,
                                         &kParas,      &kEngineers,  &kThirtyCal,  &kLightMortar,
                                         &kBazooka,    &kSniper};
  static constexpr std::array kDefenders{&kGrenadiers,   &kGrenadiers, &kVolksgrenadiers, &kMg42,
                                         &kMediumMortar, &kSniper,     &kLeutnant};

  struct Area {
    double left, right, near, far;
  };
  static constexpr Point kHouse{24, 28};
  static constexpr std::array<Area, 4> kCover{
      {{0, 48, 11, 14}, {4, 16, 18, 26}, {30, 48, 26, 30}, {0, 20, 28, 32}}};
  static constexpr std::array<Point, 10> kDefenceSpots{{{24, 28},
                                                        {18, 29},
                                                        {31, 28},
                                                        {34, 28},
                                                        {10, 31},
                                                        {14, 30},
                                                        {20, 31},
                                                        {38, 29},
                                                        {42, 28},
                                                        {6, 29}}};

  struct Unit {
    Point at;
    const Card* card = nullptr;
    Side side = attacker;
    int men = 0;
    int grenades_left = 0;
    int pins = 0;
    int ranging = 0;
    const Unit* ranged_on = nullptr;

    bool has_any(int rules) const { return (card->rules & rules) != 0; }
  };

  struct Army {
    std::vector<Unit> fresh;
    /// Places in `units`.
    std::vector<std::size_t> leaders;
    std::vector<Unit> units;
    std::vector<Unit*> alive;
  };

  void enlist(const Card& card, Side side, Point at) {
    Army& army = armies_[side];
    if ((card.rules & leader) != 0) army.leaders.push_back(army.fresh.size());
    army.fresh.push_back({at, &card, side, card.men, (card.rules & grenades) != 0 ? kGrenades : 0});
  }

  void remove(Unit& unit) {
    unit.men = 0;
    std::erase(armies_[unit.side].alive, &unit);
    if (holder_ == &unit) holder_ = nullptr;
  }

  int save_against(const Unit& firer, const Unit& target) const {
    if (firer.has_any(ignores_cover)) return kNoSave;
    if (holder_ == &target) return firer.has_any(bunker_buster) ? kNoSave : kHouseSave;
    const auto [x, y] = target.at;
    for (const Area& area : kCover) {
      if (area.left <= x && x <= area.right && area.near <= y && y <= area.far) return kHedgeSave;
    }
    return kNoSave;
  }

  bool passes_morale(const Unit& unit) {
    const int pins = unit.has_any(stubborn) ? 0 : unit.pins;
    const int short_by = unit.card->quality + 1 + pins - dice_.two_d6();
    // A leader is looked for only when he would make the difference.
    if (short_by != 1) return short_by < 1;
    const Army& army = armies_[unit.side];
    return std::ranges::any_of(army.leaders, [&](std::size_t place) {
      return army.units[place].men > 0 && distance(army.units[place].at, unit.at) <= 12;
    });
  }

  void hurt(Unit& unit, int dead, int pins) {
    unit.men -= dead;
    unit.pins += pins;
    if (unit.men <= 0 || unit.pins >= kRoutPins ||
        (dead > 0 && unit.men * 2 <= unit.card->men && !passes_morale(unit))) {
      remove(unit);
    }
  }

  static int aim(Unit& unit, const Unit& target, bool has_moved) {
    if (unit.has_any(indirect)) {
      unit.ranging = unit.ranged_on == &target ? unit.ranging + 1 : 0;
      unit.ranged_on = &target;
      return std::max(2, 5 - unit.ranging);
    }
    int need = unit.card->quality;
    if (!unit.has_any(sniper) && distance(unit.at, target.at) > unit.card->range / 2.0) ++need;
    if (has_moved && !unit.has_any(fire_and_move)) ++need;
    if (unit.pins >= 2) ++need;
    return std::min(need, 6);
  }

  int roll_wounds(const Unit& unit, int hits) {
    const Damage damage = unit.card->damage;
    if (damage == one) return unit.has_any(sniper) ? hits : dice_.at_least(hits, 4);
    int wounds = damage == d6_plus_1 ? hits : 0;
    for (int hit = 0; hit < hits; ++hit) wounds += damage == d3 ? dice_.roll<3>() : dice_.d6();
    return wounds;
  }

  void shoot(Unit& unit, Unit& target, bool has_moved) {
    const int shots = unit.card->shots + unit.card->shots_a_man * unit.men;
    const int hits = dice_.at_least(shots, aim(unit, target, has_moved));
    if (hits == 0) return;
    const int wounds = roll_wounds(unit, hits);
    const int save = save_against(unit, target);
    const int saved = save == kNoSave ? 0 : dice_.at_least(wounds, save);
    hurt(target, wounds - saved,
         (unit.has_any(suppressive | indirect) ? 2 : 1) + (target.has_any(green) ? 1 : 0));
  }

  static void move_towards(Unit& unit, Point goal, int inches) {
    const double gap = distance(unit.at, goal);
    if (gap <= inches) {
      unit.at = goal;
    } else {
      unit.at.x += (goal.x - unit.at.x) * inches / gap;
      unit.at.y += (goal.y - unit.at.y) * inches / gap;
    }
  }

  void enter_house(Unit& unit) {
    unit.at = kHouse;
    holder_ = &unit;
  }

  void assault(Unit& stormer, Unit& garrison) {
    if (garrison.pins < 3 && !garrison.has_any(indirect)) shoot(garrison, stormer, false);
    if (stormer.men == 0) return;
    if (stormer.grenades_left > 0) hurt(garrison, dice_.at_least(stormer.grenades_left, 4), 1);
    stormer.grenades_left = 0;
    while (stormer.men > 0 && garrison.men > 0) {
      const int struck = dice_.at_least(stormer.men, stormer.card->quality + 1);
      const int struck_back =
          dice_.at_least(garrison.men, garrison.card->quality + (garrison.pins < 3 ? 0 : 1));
      const int given = std::min(struck, garrison.men);
      const int taken = std::min(struck_back, stormer.men);
      garrison.men -= given;
      stormer.men -= taken;
      if (garrison.men == 0 || given > taken) remove(garrison);
      if (stormer.men == 0 || taken > given) remove(stormer);
    }
    if (stormer.men > 0) enter_house(stormer);
  }

  Unit* pick_target(const Unit& unit) const {
    Unit* const enemy = nearest(unit.at, armies_[1 - unit.side].alive);
    return enemy != nullptr && distance(unit.at, enemy->at) <= unit.card->range ? enemy : nullptr;
  }

  void activate(Unit& unit) {
    if (unit.pins > 0) {
      if (!passes_morale(unit)) return;
      --unit.pins;
    }
    if (unit.pins >= 4 && holder_ != &unit) {
      move_towards(unit, {unit.at.x, unit.side == attacker ? 0.0 : 36.0}, 6);
      unit.pins -= 2;
      return;
    }
    const int move = unit.card->move;
    const bool is_ours = holder_ != nullptr && holder_->side == unit.side;
    const bool is_near = distance(unit.at, kHouse) <= 2 * move;
    const bool is_support = unit.has_any(heavy | sniper);
    if (is_near && !is_support && !is_ours) {
      if (holder_ == nullptr) return enter_house(unit);
      if (unit.pins <= kAssaultMaxPins && unit.men >= holder_->men) return assault(unit, *holder_);
    }
    Unit* target = pick_target(unit);
    const bool advances =
        unit.side == attacker && !is_ours && !is_near && (!is_support || target == nullptr);
    if (advances) {
      if (target == nullptr) return move_towards(unit, kHouse, 2 * move);
      move_towards(unit, kHouse, move);
      target = pick_target(unit);
    }
    if (target != nullptr) shoot(unit, *target, advances);
  }

  /// The sides take turns to activate the next living unit in their lists.
  void play_turn() {
    std::array next{armies_[attacker].units.begin(), armies_[defender].units.begin()};
    const std::array end{armies_[attacker].units.end(), armies_[defender].units.end()};
    for (int side = dice_.heads() ? attacker : defender; next != end; side = 1 - side) {
      auto& unit = next[side];
      while (unit != end[side] && unit->men == 0) ++unit;
      if (unit != end[side]) activate(*unit++);
    }
  }

  static int points_left(const Army& army) {
    int total = 0;
    for (const Unit* unit : army.alive) total += unit->card->points * unit->men / unit->card->men;
    return total;
  }

  Dice dice_;
  std::array<Army, 2> armies_;
  /// The living unit in the house, if there is one.
  Unit* holder_ = nullptr;
};

}  // namespace

Tally play_hedgerow(const Job& job) { return tally_trials<Hedgerow>(job); }

}  // namespace killdice::plain
