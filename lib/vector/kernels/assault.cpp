#include "vector/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/kernels/assault.cpp"
#include <hwy/foreach_target.h>

#include "games/kinds.hpp"
#include "vector/kernels/sampler-inl.h"
#include "vector/kernels/wall-inl.h"
#include "vector/lanes/scorecard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

namespace metric = games::assault_metric;

/// Fights one wall in every lane, from fresh squads, a row of trials at a time.
template <class T>
class AssaultKernel {
 public:
  using V = Lanes<T>;

  AssaultKernel(const AssaultTables& tables, const ExpressionPlans& expressions,
                const dice::Address& address, std::uint64_t trials, model::Tally& tally)
      : tables_(tables),
        rows_(row_length_for(trials)),
        dice_(address, rows_, row_length_for(trials)),
        wall_(tables.wall, dice_, rows_),
        attackers_(tables.attacker_arms, tables.rules.attacker.squads, rows_),
        support_(tables.support_arms, tables.rules.support.squads, rows_),
        defenders_(tables.defender_arms, tables.rules.defender.squads, rows_),
        card_(rows_, games::assault_kind(), expressions, tally) {
    for (const Side<T>* side : {&attackers_, &support_, &defenders_}) arm(*side);
    muster(support_, 0);
    // The wall writes these straight onto the card, and `note_losses` turns survivors into the
    // killed.
    attackers_.fates = {card_[metric::attacker_killed], card_[metric::attacker_surrendered],
                        card_[metric::attacker_fell_back]};
    defenders_.fates = {card_[metric::defender_killed], card_[metric::defender_surrendered],
                        card_[metric::defender_fell_back]};
  }

  void play(std::uint64_t trials) {
    while (trials > 0) {
      dice_.pass = {row_length_for(trials)};
      muster(attackers_, tables_.rules.attacker.grenades);
      muster(defenders_, tables_.rules.defender.grenades);
      wall_.fight(attackers_, support_, defenders_);
      note_endings();
      note_losses(attackers_, tables_.rules.attacker, card_[metric::attacker_grenades_used]);
      note_losses(defenders_, tables_.rules.defender, card_[metric::defender_grenades_used]);

      const std::size_t played = std::min<std::uint64_t>(trials, dice_.pass.length);
      card_.count_first(played);
      trials -= played;
    }
    card_.flush();
  }

 private:
  void arm(const Side<T>& side) const {
    for (std::size_t squad = 0; squad < side.squads.size(); ++squad) {
      dice_.pass.fill(side.squads[squad].loadout, side.arms.loadouts[squad]);
    }
  }

  void muster(const Side<T>& side, int grenades) const {
    for (const Squad<T>& squad : side.squads) {
      dice_.pass.fill(squad.boxes, tables_.wall.full_sheet);
      dice_.pass.fill(squad.men, tables_.rules.wall.squad_men);
      if (side.arms.has_grenades) dice_.pass.fill(squad.grenades, grenades);
    }
  }

  void note_endings() const {
    for (const std::size_t i : dice_.pass) {
      const V taken = wall_.taken[i];
      const V melee = wall_.came_to_melee[i];
      card_[metric::attacker_win].set(i, taken.as_number());
      card_[metric::taken_by_fire].set(i, taken.unless(melee).as_number());
      card_[metric::taken_in_melee].set(i, (taken & melee).as_number());
      card_[metric::stopped_by_fire].set(i, (~(taken | melee)).as_number());
      card_[metric::held_in_melee].set(i, melee.unless(taken).as_number());
    }
  }

  void note_losses(const Side<T>& side, const games::Group& group, Row<T> grenades_used) const {
    const Squads<T> throwers = side.arms.has_grenades ? Squads<T>(side.squads) : Squads<T>();
    const Row<T> survivors = side.fates.survivors;
    const V men = V::all(group.squads * tables_.rules.wall.squad_men);
    const V grenades = V::all(group.squads * group.grenades);
    for (const std::size_t i : dice_.pass) {
      V used = grenades;
      for (const Squad<T>& squad : throwers) used -= squad.grenades[i];
      grenades_used.set(i, used);
      survivors.set(i, men - survivors[i]);
    }
  }

  const AssaultTables& tables_;
  Rows<T> rows_;
  Dice<T> dice_;
  Wall<T> wall_;
  Side<T> attackers_;
  Side<T> support_;
  Side<T> defenders_;
  Scorecard<T> card_;
};

SamplerPointer make_assault_sampler(const games::Assault& assault, SharedExpressions expressions) {
  return std::make_unique<KernelSampler<AssaultTables, AssaultKernel>>(assault,
                                                                       std::move(expressions));
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector {

SamplerPointer make_sampler(Target target, const games::Assault& assault,
                            SharedExpressions expressions) {
  return KILLDICE_FOR_TARGET(target, make_assault_sampler)(assault, std::move(expressions));
}

}  // namespace killdice::vector
#endif
