// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_FORCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_FORCE_INL_H
#undef KILLDICE_FORCE_INL_H
#else
#define KILLDICE_FORCE_INL_H
#endif

#include "vector/kernels/kit-inl.h"
#include "vector/kernels/wall-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The attacker's squads in a town: it ranks them, deals them to a wall and takes them back.
template <class T>
class AttackingForce {
 public:
  using V = Lanes<T>;

  /// The places at the wall that is being fought.
  Side<T> assault;
  Side<T> support;

  AttackingForce(const TownTables& tables, Pass<T> pass, Rows<T>& rows)
      : assault(tables.attacker_arms, tables.assault_places, rows),
        support(tables.attacker_arms, tables.support_places, rows),
        tables_(tables),
        pass_(pass),
        ranks_dealt_(rows.make(tables.assault_places)) {
    for (const int loadout : tables.attacker_arms.loadouts) {
      squads_.push_back({rows.make(), rows.make(), rows.make(), loadout});
    }
  }

  /// Gives the flagged lanes a fresh force.
  HWY_NOINLINE void muster(Row<T> fresh) const {
    const V kit = V::all(tables_.fresh_kit(tables_.rules.attacker));
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) squad.kit.set_if(i, fresh[i], kit);
    }
  }

  HWY_INLINE V men_in_play(const Kits<T>& kits, std::size_t i) const {
    V men = V::zero();
    for (const Member& squad : squads_) men += kits.men(squad.kit[i]);
    return men;
  }

  HWY_INLINE V squads_in_play(std::size_t i) const {
    V squads = V::all(static_cast<int>(squads_.size()));
    for (const Member& squad : squads_) squads = squads.minus_one_if(squad.kit[i].is_zero());
    return squads;
  }

  /// Ranks the squads as they stood at the start of each lane's turn: most men, then most grenades,
  /// then lowest number. Squads out of play come last.
  HWY_NOINLINE void rank(Row<T> new_turn) const {
    const Kits<T> kits(tables_);
    const Lookup<T> weight(tables_.rank_weight);
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) {
        const V kit = squad.kit[i];
        squad.key.set_if(i, new_turn[i], weight(kits.boxes(kit)) + kits.grenades(kit));
      }
    }
    // One that is left over goes first, when there is no squad to compare it with.
    if (squads_.size() % 2 == 1) pass_.fill(squads_.front().rank, 0);
    for (std::size_t number = squads_.size() % 2; number < squads_.size(); number += 2) {
      rank_two(number);
    }
  }

  /// Deals to the `wall`th of this turn's `walls` every `walls`th squad by rank: first to assault,
  /// then to support. It adds the men who assault to `men_sent`.
  HWY_NOINLINE void deal(Row<T> wall, Row<T> walls, Row<T> men_sent) const {
    const Kits<T> kits(tables_);
    for (const std::size_t i : pass_) {
      V rank = wall[i];
      V men = men_sent[i];
      for (std::size_t place = 0; place < assault.squads.size(); ++place) {
        ranks_dealt_[place].set(i, rank);
        men += send(rank, assault.squads[place], kits, i);
        rank += walls[i];
      }
      for (const Squad<T>& place : support.squads) {
        send(rank, place, kits, i);
        rank += walls[i];
      }
      men_sent.set(i, men);
    }
  }

  /// Copies back the squads that assaulted. Nothing happens to those in support.
  HWY_NOINLINE void take_back() const {
    const Kits<T> kits(tables_);
    const Squads<T> places = assault.squads;
    for (const Squad<T>& fought : places) kits.pack(pass_, fought);
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) {
        const V rank = squad.rank[i];
        V kit = squad.kit[i];
        const Row<T>* rank_dealt = ranks_dealt_.data();
        for (const Squad<T>& fought : places) {
          kit = rank.equals((*rank_dealt++)[i]).pick(fought.kit[i], kit);
        }
        squad.kit.set(i, kit);
      }
    }
  }

 private:
  struct Member {
    Row<T> kit;
    /// As at the start of the turn: a number that is greater for a better squad, and its rank from
    /// 0.
    Row<T> key;
    Row<T> rank;
    int loadout;
  };

  /// Ranks this squad and the next among the lower numbers, which are ranked among themselves. Each
  /// starts behind them all, and changes places with those that it beats.
  HWY_INLINE void rank_two(std::size_t number) const {
    const Member first = squads_[number];
    const Member second = squads_[number + 1];
    const std::span<const Member> lower_numbers(squads_.data(), number);
    for (const std::size_t i : pass_) {
      const V first_key = first.key[i];
      const V second_key = second.key[i];
      const V swapped = first_key.below(second_key);
      V first_rank = V::all(static_cast<int>(number)).plus_one_if(swapped);
      V second_rank = V::all(static_cast<int>(number + 1)).minus_one_if(swapped);
      for (const Member other : lower_numbers) {
        const V by_first = other.key[i].below(first_key);
        const V by_second = other.key[i].below(second_key);
        first_rank = first_rank.minus_one_if(by_first);
        second_rank = second_rank.minus_one_if(by_second);
        other.rank.set(i, other.rank[i].plus_one_if(by_first).plus_one_if(by_second));
      }
      first.rank.set(i, first_rank);
      second.rank.set(i, second_rank);
    }
  }

  /// Copies the squad of this rank, if there is one, to a place at the wall, and returns its men.
  HWY_INLINE V send(V rank, const Squad<T>& place, const Kits<T>& kits, std::size_t i) const {
    V kit = V::zero();
    for (const Member& squad : squads_) kit |= squad.kit[i] & squad.rank[i].equals(rank);
    // The first squads have loadout 0, and often all do.
    V loadout = V::zero();
    for (auto squad = squads_.rbegin(); squad->loadout != 0; ++squad) {
      loadout |= V::all(squad->loadout) & squad->rank[i].equals(rank);
    }
    place.loadout.set(i, loadout);
    return kits.unpack(kit, place, i);
  }

  const TownTables& tables_;
  Pass<T> pass_;
  std::vector<Member> squads_;
  /// For each assault place, the rank of the squad in it.
  std::vector<Row<T>> ranks_dealt_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
