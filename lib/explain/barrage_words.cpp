#include "explain/words.hpp"

#include <array>
#include <cmath>

#include "model/wording.hpp"

namespace killdice::explain {
namespace {

using model::count_of;

// Each in the order of its enumeration.
constexpr std::array kCalibres = {"light", "medium", "heavy"};
constexpr std::array kBursts = {"It bursts on the ground", "It strikes cover and bursts in the air",
                                "It bursts in the air"};

/// Adding 0 turns a negative zero into a plain one.
std::string place(games::Point point) {
  return fmt::format("({:g}, {:g})", point.x + 0.0, point.y + 0.0);
}

std::string inches(double length) {
  return fmt::format("{:g} {}", length, length == 1 ? "inch" : "inches");
}

std::string landing(int miss) {
  if (miss == 0) return "on the aim point";
  return inches(std::abs(miss)) + (miss > 0 ? " long" : " short");
}

std::string scatter_throw(const event::Bomb& bomb, games::Scatter scatter) {
  if (scatter == games::Scatter::uniform) {
    constexpr int kAdded = games::kLowestTotal - 1;
    return fmt::format("d{} {} + {} = {}", games::kSpots, bomb.total - kAdded, kAdded, bomb.total);
  }
  return fmt::format("3d6 {} + {} + {} = {}", bomb.rolls[0], bomb.rolls[1], bomb.rolls[2],
                     bomb.total);
}

/// Tells a barrage, one event after another. It starts with the table from above.
class BarrageWords {
 public:
  BarrageWords(const games::Barrage& barrage, Page& page)
      : barrage_(barrage),
        ground_(games::lay_out(barrage)),
        page_(page),
        dead_(ground_.men.size()) {
    page_.line(0, "The table, as (x, y) in inches from the aim point; y runs away from the mortar");
    page_.line(1, "A {} bomb's inner circle has a radius of {}, and its outer circle of {}.",
               word_for(barrage.mortar.calibre, kCalibres), inches(ground_.inner_radius),
               inches(ground_.outer_radius));
    std::string men;
    for (std::size_t man = 0; man < ground_.men.size(); ++man) {
      append(men, "; ", fmt::format("{} at {}", man + 1, place(ground_.men[man])));
    }
    page_.line(1, "The men: {}.", men);
    for (const games::Circle& circle : ground_.circles) {
      page_.line(1, "Cover: a circle of radius {:g} about {}.", circle.radius,
                 place(circle.centre));
    }
    for (const games::Rectangle& shape : ground_.rectangles) {
      page_.line(1, "Cover: a rectangle {:g} wide and {:g} deep about {}.", shape.width,
                 shape.depth, place(shape.centre));
    }
    if (barrage.ranging.registered) {
      page_.line(0, "No ranging: the target is registered");
    } else {
      page_.line(0, "Ranging, at {}: the observer wants to see a round within {}",
                 inches(barrage.ranging.range), inches(barrage.ranging.tolerance));
    }
  }

  void tell(const event::RangingRound& round) {
    const double drawn = round.draw * round.spread;
    const bool held = std::lround(drawn) != round.miss;
    page_.line(1, "Move {}: spread {:g} x normal draw {:.3f} = {:.2f}{}. The round lands {}.",
               round.move, round.spread, round.draw, drawn + 0.0, held ? ", held to the range" : "",
               landing(round.miss));
    page_.line(2, "The observer dices to see it: {}. {}.", throw_of(round.seen),
               observers_verdict(round));
  }

  void tell(const event::RapidFire& fire) {
    page_.line(0, "Rapid fire, with the template on (0, {}): {}, {} a tube, {} a move", fire.miss,
               count_of(barrage_.mortar.tubes, "tube"), count_of(fire.rounds_a_tube, "bomb"),
               barrage_.calibre().rate);
    if (barrage_.mortar.all_rounds) {
      page_.line(1, "That is all that the limit of {} leaves time for.",
                 count_of(barrage_.mortar.move_limit, "move"));
    } else if (fire.rounds_a_tube < barrage_.mortar.rounds) {
      page_.line(1, "The limit of {} leaves no time for all {} a tube.",
                 count_of(barrage_.mortar.move_limit, "move"), barrage_.mortar.rounds);
    }
  }

  void tell(const event::Bomb& bomb) {
    last_burst_ = bomb.at;
    page_.line(1, "Bomb {}: {}, the spot {}. It lands at {}.", bomb.number,
               scatter_throw(bomb, barrage_.scatter_template.scatter),
               place(ground_.spots[bomb.total - games::kLowestTotal]), place(bomb.at));
    page_.line(2, "{}{}{}.", bomb.canopy ? "Canopy: " + throw_of(*bomb.canopy) + ". " : "",
               word_for(bomb.burst, kBursts),
               catches_anyone(bomb.at) ? "" : ", and catches nobody");
  }

  void tell(const event::Save& save) {
    dead_[save.man - 1] = !save.lives;
    const games::Point man = ground_.men[save.man - 1];
    const std::string saving_throw =
        save.roll ? fmt::format("d6 {}, needing {} or more", *save.roll, save.needed) : "no save";
    page_.line(2, "Man {} is {:.2f} inches away, in the {} circle: {}. He {}.", save.man,
               std::hypot(man.x - last_burst_.x, man.y - last_burst_.y),
               save.zone == games::Zone::inner ? "inner" : "outer", saving_throw,
               save.lives ? "lives" : "is killed");
  }

 private:
  std::string observers_verdict(const event::RangingRound& round) const {
    const games::Ranging& ranging = barrage_.ranging;
    const int size = std::abs(round.miss);
    if (round.seen.made() && size <= ranging.tolerance) return "He does, and is satisfied";
    if (round.move == barrage_.most_ranging_moves()) {
      return round.seen.made() ? "He does, but has no move left to correct it"
                               : "He does not, and has no move left";
    }
    if (!round.seen.made()) return "He does not, so his spread stays";
    return fmt::format("He does: his spread becomes {}% of {}", ranging.correction, size);
  }

  bool catches_anyone(games::Point burst) const {
    for (std::size_t man = 0; man < ground_.men.size(); ++man) {
      if (!dead_[man] && ground_.zone(burst, ground_.men[man]) != games::Zone::clear) return true;
    }
    return false;
  }

  const games::Barrage& barrage_;
  games::Ground ground_;
  Page& page_;
  std::vector<bool> dead_;
  games::Point last_burst_;
};

}  // namespace

void narrate(const games::Barrage& barrage, const Events& events, Page& page) {
  page.line(0, "A d100 makes a chance on that number or less.");
  page.skip_line();
  tell_each(BarrageWords(barrage, page), events);
}

}  // namespace killdice::explain
