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
        counted_tests_(dice_, rows_),
        attackers_(tables.attacker_arms, tables.rules.attacker.squads, rows_),
        support_(tables.support_arms, tables.rules.support.squads, rows_),
        defenders_(tables.defender_arms, tables.rules.defender.squads, rows_),
        card_(rows_, games::assault_kind(), expressions, tally) {
    for (const Side<T>* side : {&attackers_, &support_, &defenders_}) arm(*side);
    muster(support_);
    // The wall writes these straight onto the card, and `note_killed` turns survivors into the
    // killed.
    attackers_.fates = {card_[metric::attacker_killed], card_[metric::attacker_surrendered],
                        card_[metric::attacker_fell_back]};
    defenders_.fates = {card_[metric::defender_killed], card_[metric::defender_surrendered],
                        card_[metric::defender_fell_back]};
  }

  void play(std::uint64_t trials) {
    while (trials > 0) {
      dice_.pass = {row_length_for(trials)};
      const std::size_t played = std::min<std::uint64_t>(trials, dice_.pass.length);
      exchange_fire(played);
      wall_.charge(attackers_, defenders_);
      if (tables_.melee_tests) {
        counted_tests_.after_melee(*tables_.melee_tests, attackers_, defenders_, wall_.outcome);
      } else {
        wall_.test_after_melee(attackers_, defenders_);
      }
      note_endings();
      note_killed(attackers_);
      note_killed(defenders_);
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

  void muster(const Side<T>& side) const {
    for (const Squad<T>& squad : side.squads) {
      dice_.pass.fill(squad.boxes, tables_.wall.full_sheet);
      dice_.pass.fill(squad.men, tables_.rules.wall.squad_men);
    }
  }

  void issue_grenades(const Side<T>& side, const games::Group& group) const {
    for (const Squad<T>& squad : throwers(side)) dice_.pass.fill(squad.grenades, group.grenades);
  }

  static Squads<T> throwers(const Side<T>& side) {
    return side.arms.has_grenades ? side.squads : Squads<T>();
  }

  void exchange_fire(std::size_t trials) {
    const games::Assault& rules = tables_.rules;
    muster(attackers_);
    muster(defenders_);
    issue_grenades(attackers_, rules.attacker);
    const Row<T> defenders_used = card_[metric::defender_grenades_used];
    if (const std::optional<DefendersFire>& known = tables_.defenders_fire) {
      wall_.exchange_known_fire(attackers_, support_, defenders_, *known, trials);
      const V thrown = V::all(known->grenades);
      const Row<T> closing = wall_.closing;
      for (const std::size_t i : dice_.pass) defenders_used.set(i, thrown & closing[i]);
    } else {
      issue_grenades(defenders_, rules.defender);
      wall_.exchange_fire(attackers_, support_, defenders_);
      note_grenades(defenders_, rules.defender, defenders_used);
    }
    note_grenades(attackers_, rules.attacker, card_[metric::attacker_grenades_used]);
  }

  void note_endings() const {
    const Outcome<T> outcome = wall_.outcome;
    const Row<T> attacker_win = card_[metric::attacker_win];
    const Row<T> taken_by_fire = card_[metric::taken_by_fire];
    const Row<T> taken_in_melee = card_[metric::taken_in_melee];
    const Row<T> stopped_by_fire = card_[metric::stopped_by_fire];
    const Row<T> held_in_melee = card_[metric::held_in_melee];
    const V one = V::all(1);
    for (const std::size_t i : dice_.pass) {
      const V taken = one & outcome.taken[i];
      const V held = one ^ taken;
      const V melee = outcome.came_to_melee[i];
      attacker_win.set(i, taken);
      taken_by_fire.set(i, taken.unless(melee));
      taken_in_melee.set(i, taken & melee);
      stopped_by_fire.set(i, held.unless(melee));
      held_in_melee.set(i, held & melee);
    }
  }

  void note_grenades(const Side<T>& side, const games::Group& group, Row<T> grenades_used) const {
    const Squads<T> squads = throwers(side);
    const V issued = V::all(group.squads * group.grenades);
    for (const std::size_t i : dice_.pass) {
      V used = issued;
      for (const Squad<T>& squad : squads) used -= squad.grenades[i];
      grenades_used.set(i, used);
    }
  }

  void note_killed(const Side<T>& side) const {
    const Row<T> survivors = side.fates.survivors;
    const V men = V::all(static_cast<int>(side.squads.size()) * tables_.rules.wall.squad_men);
    for (const std::size_t i : dice_.pass) survivors.set(i, men - survivors[i]);
  }

  const AssaultTables& tables_;
  Rows<T> rows_;
  Dice<T> dice_;
  Wall<T> wall_;
  CountedTests<T> counted_tests_;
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
