#include "model/play.hpp"

#include <bit>

#include "model/digest.hpp"
#include "model/key.hpp"

namespace killdice::model {

namespace {

/// Unlike a strategy's own identity, this tells which site has which tactic.
void add_strategy(Digest& digest, const Strategy& strategy) {
  digest.add(strategy.identity);
  for (const Tactic& tactic : strategy.tactics)
    digest.add(tactic.numbers.size())
        .add(tactic.numbers.empty() ? 0 : tactic.numbers.entries()[0].first);
}

}  // namespace

SharedStrategy seal(Strategy strategy) {
  // Sums, since the order of the entries means nothing, and the sites may be moved about.
  strategy.identity = 0;
  for (const Tactic& tactic : strategy.tactics) {
    std::uint64_t entries = 0;
    for (const auto& [key, number] : tactic.numbers.entries())
      entries += scrambled(key + std::bit_cast<std::uint64_t>(number));
    if (entries == 0) continue;
    strategy.identity += Digest()
                             .add(entries)
                             .add(static_cast<std::uint64_t>(tactic.form))
                             .add_decimal(tactic.cutoff)
                             .value();
  }
  return std::make_shared<const Strategy>(std::move(strategy));
}

std::uint64_t Play::identity() const {
  const bool seeks_best = sides[0].how == How::best || sides[1].how == How::best;
  if (sides[0].how == How::best && sides[1].how == How::best && !practice && !except &&
      attempt == 0)
    return 0;
  Digest digest;
  for (const Way& way : sides) {
    digest.add(way.word());
    if (way.strategy) add_strategy(digest, *way.strategy);
  }
  if (seeks_best) digest.add(practice.value_or(0)).add(attempt);
  if (except) digest.add(except->first).add(static_cast<std::uint64_t>(except->second));
  return digest.value();
}

Policy::Policy(const Play& play, int decisions) {
  static const SharedStrategy blank = seal({});
  for (int side = 0; side < kSides; ++side)
    strategies[side] = play.sides[side].strategy ? play.sides[side].strategy : blank;
  for (int decision = 0; decision < decisions; ++decision) {
    const How how = play.sides[side_of(decision)].how;
    hows.push_back(how == How::best ? How::saved : how);
  }
  if (play.except) hows[play.except->first] = play.except->second;
}

const Tactic* Policy::tactic(int decision) const {
  const std::vector<Tactic>& tactics = strategies[side_of(decision)]->tactics;
  return tactics.empty() ? nullptr : &tactics[site_of(decision)];
}

std::uint64_t Policy::identity() const {
  Digest digest;
  for (const How how : hows) digest.add(static_cast<std::uint64_t>(how));
  for (const SharedStrategy& strategy : strategies) add_strategy(digest, *strategy);
  return digest.value();
}

}  // namespace killdice::model
