// A depth-first search of the tree of throws, which plays each path again from its start.
#include "support/every_throw.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <numeric>

#include "games/kinds.hpp"
#include "language/player.hpp"

namespace killdice::testing {
namespace {

struct TooRare {};

class WalkingThrower final : public language::Thrower {
 public:
  explicit WalkingThrower(double rarest) : rarest_(rarest) {}

  int roll(const language::Die& die) override {
    return choose([&] { return language::chances_of(die); });
  }

  /// Face by face: how many of the dice that are left show it.
  void pool(const language::Die& die, std::span<int> places) override {
    const std::vector<double> chances =
        places.empty() ? std::vector<double>{} : language::chances_of(die);
    for (int face = 0; !places.empty(); ++face) {
      const auto ways = [&] {
        const double rest = std::accumulate(chances.begin() + face, chances.end(), 0.0);
        const boost::math::binomial showing(static_cast<double>(places.size()),
                                            std::min(1.0, chances[face] / rest));
        std::vector<double> counts(places.size() + 1);
        for (std::size_t count = 0; count < counts.size(); ++count)
          counts[count] = pdf(showing, count);
        return counts;
      };
      const std::size_t count = face + 1 == die.faces() ? places.size() : choose(ways);
      std::fill_n(places.begin(), count, face);
      places = places.subspan(count);
    }
  }

  language::ChanceSample chance(double percent) override {
    return {choose([&] { return std::vector{percent / 100, 1 - percent / 100}; }) == 0};
  }

  double weight() const { return weight_; }

  /// Turns to the next path, if there is one.
  bool move_on() {
    while (!path_.empty() && ++path_.back().taken == path_.back().chances.size()) path_.pop_back();
    depth_ = 0;
    weight_ = 1;
    return !path_.empty();
  }

 private:
  struct Fork {
    std::vector<double> chances;
    std::size_t taken = 0;
  };

  template <class Ways>
  int choose(const Ways& ways) {
    if (depth_ == path_.size()) path_.push_back({ways()});
    const Fork& fork = path_[depth_++];
    weight_ *= fork.chances[fork.taken];
    if (weight_ < rarest_) throw TooRare{};
    return static_cast<int>(fork.taken);
  }

  double rarest_;
  std::vector<Fork> path_;
  std::size_t depth_ = 0;
  double weight_ = 1;
};

}  // namespace

std::optional<model::Odds> walk_every_throw(const model::Scenario& scenario,
                                            std::uint64_t most_trials, double rarest) {
  language::Player player(*std::get<games::RulesFile>(games::rules_of(scenario)).setup);
  WalkingThrower thrower(rarest);
  model::Odds odds;
  odds.distributions.resize(scenario.kind->metrics.size());
  for (std::uint64_t trials = 0; trials < most_trials; ++trials) {
    try {
      const std::span<const int> values = player.play(thrower);
      for (std::size_t i = 0; i < values.size(); ++i)
        odds.distributions[i].add(values[i], thrower.weight());
    } catch (const TooRare&) {  // the path is dropped
    }
    if (!thrower.move_on()) return odds;
  }
  return std::nullopt;
}

}  // namespace killdice::testing
