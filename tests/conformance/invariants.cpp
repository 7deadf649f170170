#include "conformance/invariants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "games/kinds.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

std::uint64_t count_all(const std::vector<std::uint64_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::uint64_t add_up(const model::Histogram& histogram) {
  std::uint64_t sum = 0;
  for (const auto& [value, count] : histogram.bins()) sum += value * count;
  return sum;
}

/// Goes through a tally and notes what is wrong with it.
class Audit {
 public:
  Audit(const model::Scenario& scenario, const model::Expressions& expressions,
        const model::Tally& tally)
      : metrics_(scenario.kind->metrics_with(expressions)), tally_(tally) {
    check_counts();
    for (std::size_t test = 0; test < expressions.size(); ++test) {
      check_test(expressions[test], scenario.kind->metrics.size() + test);
    }
    std::visit([&](const auto& typed) { check(typed); }, games::rules_of(scenario));
  }

  const std::string& faults() const { return faults_; }

 private:
  void require(bool holds, const std::string& rule) {
    if (!holds) faults_ += rule + "; ";
  }

  /// Nothing is known of a designer's own metrics.
  void check(const games::RulesFile&) {}

  std::uint64_t sum(std::size_t metric) const { return add_up(tally_.histograms[metric]); }

  std::uint64_t trials_at(std::size_t metric, std::size_t value) const {
    return tally_.histograms[metric][static_cast<int>(value)];
  }

  void at_most(std::size_t metric, std::size_t most) {
    require(tally_.histograms[metric].from_zero().size() <= most + 1,
            fmt::format("{} is at most {}", metrics_[metric].name, most));
  }

  void check_counts() {
    std::uint64_t endings = 0;
    bool has_endings = false;
    for (std::size_t metric = 0; metric < metrics_.size(); ++metric) {
      const model::Histogram& counts = tally_.histograms[metric];
      require(counts.total() == tally_.trials, metrics_[metric].name + " counts every trial");
      at_most(metric, metrics_[metric].bounds.greatest);
      if (metrics_[metric].type != model::MetricType::ending) continue;
      has_endings = true;
      endings += sum(metric);
    }
    require(!has_endings || endings == tally_.trials, "every trial ends in one way");
  }

  /// A test fits no more trials than any of its comparisons, and just as many as its only one.
  void check_test(const model::Expression& test, std::size_t place) {
    const bool is_lone = test.text.find(" and ") == std::string::npos;
    std::istringstream words(test.text);
    for (std::string word; words >> word;) {
      if (word == "and") continue;
      const std::size_t sign = word.find_first_of("=!<>");
      const std::size_t digits = word.find_last_of("=!<>") + 1;
      const std::string relation = word.substr(sign, digits - sign);
      const int number = std::stoi(word.substr(digits));
      const auto is_named = [&](const model::Metric& metric) {
        return metric.name == word.substr(0, sign);
      };
      const auto metric =
          std::find_if(metrics_.begin(), metrics_.end(), is_named) - metrics_.begin();
      std::uint64_t fits = 0;
      for (const auto& [value, count] : tally_.histograms[metric].bins()) {
        const bool has_sign = relation.find(value < number   ? '<'
                                            : value > number ? '>'
                                                             : '=') != std::string::npos;
        if (has_sign != (relation == "!=")) fits += count;
      }
      require(is_lone ? sum(place) == fits : sum(place) <= fits,
              test.text + " agrees with its metrics");
    }
  }

  void check_side(const games::WallRules& wall, const games::Group& group, int volleys,
                  std::size_t killed, std::size_t fell_back, std::size_t surrendered,
                  std::size_t grenades) {
    const int a_volley = std::min(wall.grenades.per_round, wall.squad_men);
    at_most(killed, group.squads * wall.squad_men);
    at_most(fell_back, group.squads);
    at_most(surrendered, group.squads);
    at_most(grenades, group.squads * std::min(group.grenades, volleys * a_volley));
    require(sum(fell_back) + sum(surrendered) <= group.squads * tally_.trials,
            "no squad leaves twice");
  }

  void check(const games::Assault& assault) {
    using namespace games::assault_metric;
    require(sum(attacker_win) == sum(taken_by_fire) + sum(taken_in_melee),
            "a win is by fire or in the melee");
    check_side(assault.wall, assault.attacker, 1, attacker_killed, attacker_fell_back,
               attacker_surrendered, attacker_grenades_used);
    check_side(assault.wall, assault.defender, assault.wall.grenades.opening_fire ? 2 : 1,
               defender_killed, defender_fell_back, defender_surrendered, defender_grenades_used);
  }

  void check(const games::Town& town) {
    using namespace games::town_metric;
    const std::size_t route = games::survey(town).route.size();
    at_most(turns, town.turns);
    at_most(houses_taken, route);
    at_most(attacker_killed, town.attacker.squads * town.wall.squad_men);
    at_most(defender_killed, town.defending_squads() * town.wall.squad_men);
    at_most(attacker_surrendered, town.attacker.squads);
    at_most(defender_surrendered, town.defending_squads());
    at_most(defender_fled, town.defending_squads());
    require(trials_at(houses_taken, route) == sum(attacker_win), "a win takes the whole route");
    require(trials_at(turns, town.turns) >= sum(out_of_time), "time runs out on the last turn");
    require(sum(surrendered) == sum(attacker_surrendered) + sum(defender_surrendered),
            "surrendered is both sides' together");
    require(sum(turns) <= sum(assaults) && sum(assaults) <= town.plan.walls * sum(turns),
            "a turn has one assault to plan.walls of them");
    require(sum(melees) <= sum(assaults), "a melee is part of an assault");
  }

  void check(const games::Barrage& barrage) {
    using namespace games::barrage_metric;
    const std::size_t men = games::lay_out(barrage).men.size();
    at_most(killed, men);
    at_most(miss, barrage.ranging.registered ? 0 : barrage.ranging.range);
    at_most(ranging_moves, barrage.ranging.registered ? 0 : barrage.most_ranging_moves());
    at_most(moves, barrage.mortar.move_limit);
    at_most(bombs, barrage.mortar.tubes * barrage.mortar.rounds);
    require(sum(air_bursts) <= sum(bombs), "an air burst is a bomb");
    require(trials_at(killed, men) == sum(wiped_out), "wiped_out is every man killed");
    require(tally_.items.size() == men && count_all(tally_.items) == sum(killed),
            "the men's deaths add up to killed");
    require(std::all_of(tally_.items.begin(), tally_.items.end(),
                        [&](std::uint64_t deaths) { return deaths <= tally_.trials; }),
            "nobody dies twice");
  }

  std::vector<model::Metric> metrics_;
  const model::Tally& tally_;
  std::string faults_;
};

std::vector<std::string> impossible(const games::Assault& assault) {
  const int attackers = assault.attacker.squads;
  const int defenders = assault.defender.squads;
  return {"taken_in_melee==1 and held_in_melee==1", "attacker_win==1 and stopped_by_fire==1",
          "held_in_melee==1 and attacker_fell_back==0 and attacker_surrendered==0",
          fmt::format("attacker_fell_back=={} and attacker_surrendered>0", attackers),
          fmt::format("defender_killed=={} and defender_fell_back>0",
                      defenders * assault.wall.squad_men)};
}

std::vector<std::string> impossible(const games::Town& town) {
  return {"attacker_win==1 and attack_broken==1", "assaults<=1 and melees>1",
          "surrendered==0 and defender_surrendered>0",
          fmt::format("out_of_time==1 and turns<{}", town.turns)};
}

std::vector<std::string> impossible(const games::Barrage& barrage) {
  return {"bombs==0 and killed>0", "bombs<=1 and air_bursts>1",
          fmt::format("wiped_out==1 and killed<{}", games::lay_out(barrage).men.size()),
          fmt::format("miss>{} and ranging_moves<{}", barrage.ranging.tolerance,
                      barrage.most_ranging_moves())};
}

std::vector<std::string> impossible(const games::RulesFile&) { return {}; }

}  // namespace

double mean(const model::Histogram& histogram) {
  return static_cast<double>(add_up(histogram)) / static_cast<double>(histogram.total());
}

std::string broken_invariants(const model::Scenario& scenario,
                              const model::Expressions& expressions, const model::Tally& tally) {
  if (tally.histograms.size() != scenario.kind->metrics.size() + expressions.size()) {
    return "there is a histogram for each metric and test";
  }
  return Audit(scenario, expressions, tally).faults();
}

model::Expressions impossible_tests(const model::Scenario& scenario) {
  model::Expressions expressions;
  for (const std::string& text :
       std::visit([](const auto& typed) { return impossible(typed); }, games::rules_of(scenario))) {
    expressions.push_back(expression_of(*scenario.kind, text));
  }
  return expressions;
}

}  // namespace killdice::testing
