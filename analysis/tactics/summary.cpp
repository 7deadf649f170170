#include "analysis/tactics/summary.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace killdice::analysis {
namespace {

using Some = std::vector<const Census::Situation*>;
using Is = SeenTest::Is;

constexpr std::size_t kMostPreferences = 3;
/// The share of the situations that a further rule must put right.
constexpr double kLeastGain = 0.01;

Some real_choices(const Census& census) {
  Some all;
  for (const Census::Situation& situation : census.situations) {
    if (situation.options.size() > 1 && situation.per_battle > 0) all.push_back(&situation);
  }
  return all;
}

bool passes(const Census& census, const Census::Situation& situation, const SeenTest& test) {
  const int sight = situation.seen[test.seen];
  if (test.is == Is::the_same) return sight == test.against;
  const int number = census.sights[sight].number.value_or(0);
  if (test.is == Is::at_most) return number <= test.against;
  return number < census.sights[situation.seen[test.against]].number.value_or(0);
}

/// The sights that one thing has in these situations: numbers in their order, and then words.
std::vector<int> sights_of(const Census& census, const Some& situations, int seen) {
  std::set<int> distinct;
  for (const Census::Situation* situation : situations) distinct.insert(situation->seen[seen]);
  std::vector<int> sights(distinct.begin(), distinct.end());
  const auto rank = [&](int sight) {
    const Census::Sight& own = census.sights[sight];
    return std::tuple<bool, int, const std::string&>(!own.number, own.number.value_or(0), own.text);
  };
  std::stable_sort(sights.begin(), sights.end(), [&](int a, int b) { return rank(a) < rank(b); });
  return sights;
}

std::vector<SeenTest> tests_to_try(const Census& census, const Some& situations) {
  constexpr std::size_t kMostValuesTried = 100;
  constexpr std::size_t kMostWordsTried = 20;
  std::vector<SeenTest> tests;
  std::vector<int> numeric;
  for (int seen = 0; seen < std::ssize(situations[0]->seen); ++seen) {
    const std::vector<int> sights = sights_of(census, situations, seen);
    if (!census.sights[sights.back()].number) {
      if (sights.size() > kMostWordsTried) continue;
      for (const int sight : sights) tests.push_back({Is::the_same, seen, sight});
      continue;
    }
    numeric.push_back(seen);
    for (std::size_t i = 0; i + 1 < sights.size(); i += 1 + sights.size() / kMostValuesTried)
      tests.push_back({Is::at_most, seen, census.sights[sights[i]].number.value_or(0)});
  }
  for (const int seen : numeric) {
    for (const int other : numeric) {
      if (other != seen) tests.push_back({Is::below, seen, other});
    }
  }
  return tests;
}

struct Split {
  SeenTest test{};
  /// The weight of the further situations in which the advice would agree with the strategy.
  double gain = 0;
};

struct Leaf {
  std::vector<SeenTest> when;
  Some situations;
  Split best;
};

std::array<Some, 2> split_by(const Census& census, const Some& situations, const SeenTest& test) {
  std::array<Some, 2> parts;
  for (const Census::Situation* situation : situations)
    parts[passes(census, *situation, test) ? 0 : 1].push_back(situation);
  return parts;
}

/// A rare situation counts for more in a split than its share, since wrong advice there may be
/// dear.
double weight_of(const Census::Situation& situation) { return std::sqrt(situation.per_battle); }

/// About so many options' worth, each with its weight: the commonest as they are, and of the rest
/// one in every few, standing for those.
std::vector<Census::Situation> sample_of(const Some& all) {
  constexpr std::size_t kMostOptions = 12'000;
  std::size_t options = 0;
  for (const Census::Situation* situation : all) options += situation->options.size();
  const std::size_t stride = 1 + 2 * options / kMostOptions;
  std::vector<Census::Situation> sample;
  for (std::size_t place = 0, taken = 0; place < all.size();) {
    const std::size_t count = std::min(
        2 * taken < kMostOptions || options < kMostOptions ? 1 : stride, all.size() - place);
    sample.push_back(*all[place]);
    taken += all[place]->options.size();
    sample.back().per_battle = 0;
    for (std::size_t i = 0; i < count; ++i) sample.back().per_battle += weight_of(*all[place + i]);
    place += count;
  }
  return sample;
}

/// The weight of these situations that one pick agrees with; and that times its share of them all,
/// which as in the Gini index grows as they are sorted, even while the pick stays the same.
struct Fit {
  double agreeing;
  double purity;
};

Fit fit_of(const Census& census, const Some& situations) {
  const Pick pick = fit_pick(census, situations, 1);
  return {pick.agreeing, pick.agreeing * pick.agreeing / pick.per_battle};
}

/// An exception such as "1 man against 3" takes two tests, of which the first gains nothing. So
/// where no first test gains, it looks one ahead from the test that sorts the situations best.
Split best_split(const Census& census, const Some& situations, bool may_look_ahead) {
  // A later test is the less plain, and must do better by more than rounding.
  constexpr double kBetter = 1.001;
  const Fit whole = fit_of(census, situations);
  Split best;
  Split purest;
  for (const SeenTest& test : tests_to_try(census, situations)) {
    const auto [yes, no] = split_by(census, situations, test);
    if (yes.empty() || no.empty()) continue;
    const Fit of_yes = fit_of(census, yes);
    const Fit of_no = fit_of(census, no);
    const double gain = of_yes.agreeing + of_no.agreeing - whole.agreeing;
    if (gain > best.gain * kBetter) best = {test, gain};
    const double purer = of_yes.purity + of_no.purity - whole.purity;
    if (test.is != Is::below && purer > purest.gain * kBetter) purest = {test, purer};
  }
  if (!may_look_ahead || purest.gain == 0 || best.gain >= kLeastGain * whole.agreeing) return best;
  for (const Some& part : split_by(census, situations, purest.test)) {
    // It is shared between the two tests.
    const double gain = best_split(census, part, false).gain / 2;
    if (gain > best.gain) best = {purest.test, gain};
  }
  return best;
}

Leaf leaf_of(const Census& census, std::vector<SeenTest> when, Some situations) {
  const std::vector<Census::Situation> sample = sample_of(situations);
  Some few;
  for (const Census::Situation& situation : sample) few.push_back(&situation);
  const Split best = best_split(census, few, when.empty());
  return {std::move(when), std::move(situations), best};
}

}  // namespace

std::vector<Advice> advise(const Census& census) {
  constexpr std::size_t kMostLeaves = 7;
  const Some all = real_choices(census);
  if (all.empty()) return {};
  double weight = 0;
  for (const Census::Situation* situation : all) weight += weight_of(*situation);

  std::vector<Leaf> leaves = {leaf_of(census, {}, all)};
  while (leaves.size() < kMostLeaves) {
    const auto leaf =
        std::max_element(leaves.begin(), leaves.end(),
                         [](const Leaf& a, const Leaf& b) { return a.best.gain < b.best.gain; });
    if (leaf->best.gain < kLeastGain * weight) break;
    auto [yes, no] = split_by(census, leaf->situations, leaf->best.test);
    std::vector<SeenTest> when = leaf->when;
    when.push_back(leaf->best.test);
    *leaf = leaf_of(census, when, std::move(yes));
    when.back().holds = false;
    leaves.insert(leaf + 1, leaf_of(census, std::move(when), std::move(no)));
  }
  std::vector<Advice> advice;
  advice.reserve(leaves.size());
  for (Leaf& leaf : leaves)
    advice.push_back({std::move(leaf.when), fit_pick(census, leaf.situations, kMostPreferences)});
  return advice;
}

std::optional<TacticCard> card_of(const Census& census) {
  constexpr std::size_t kMostSquares = 1000;
  const Some all = real_choices(census);
  const std::size_t things = all.empty() ? 0 : all[0]->seen.size();
  if (things == 0 || things > 2) return std::nullopt;
  TacticCard card{0, sights_of(census, all, 0)};
  if (things == 2) card.columns = sights_of(census, all, 1);
  if (card.columns.size() > card.rows.size()) {
    card.down = 1;
    std::swap(card.rows, card.columns);
  }
  const std::size_t width = std::max<std::size_t>(card.columns.size(), 1);
  if (card.rows.size() * width > kMostSquares) return std::nullopt;

  std::map<std::pair<int, int>, Some> squares;
  for (const Census::Situation* situation : all)
    squares[{situation->seen[card.down], things == 2 ? situation->seen[1 - card.down] : 0}]
        .push_back(situation);
  for (const int row : card.rows) {
    for (std::size_t column = 0; column < width; ++column) {
      const Some& own = squares[{row, things == 2 ? card.columns[column] : 0}];
      card.picks.push_back(own.empty() ? Pick{} : fit_pick(census, own, 1));
    }
  }
  return card;
}

std::vector<int> never_taken(const Census& census) {
  constexpr double kLeastShareOffered = 0.01;
  std::vector<double> offered(census.looks.size());
  std::vector<double> taken(census.looks.size());
  double all = 0;
  for (const Census::Situation* situation : real_choices(census)) {
    all += situation->per_battle;
    for (const Census::Option& option : situation->options) {
      offered[option.look] += situation->per_battle;
      taken[option.look] += option.share;
    }
  }
  std::vector<int> never;
  for (int look = 0; look < std::ssize(offered); ++look) {
    if (offered[look] > kLeastShareOffered * all && taken[look] == 0) never.push_back(look);
  }
  return never;
}

}  // namespace killdice::analysis
