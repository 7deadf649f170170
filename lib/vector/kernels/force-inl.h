// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_FORCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_FORCE_INL_H
#undef KILLDICE_FORCE_INL_H
#else
#define KILLDICE_FORCE_INL_H
#endif

#include "vector/kernels/kit-inl.h"
#include "vector/kernels/wall-inl.h"
#include "vector/lanes/records-inl.h"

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

  /// `pass` is the lanes in use, which the kernel changes.
  AttackingForce(const TownTables& tables, const Pass<T>& pass, Rows<T>& rows)
      : assault(tables.attacker_arms, 0, rows),
        support(tables.attacker_arms, 0, rows),
        tables_(tables),
        layout_(tables.attacker_kit),
        pass_(pass),
        ranks_dealt_(rows.make(tables.assault_places + tables.support_places)) {
    for (const int loadout : tables.attacker_arms.loadouts) {
      const Row<T> grenades = layout_.grenades_apart ? rows.make() : Row<T>();
      squads_.push_back({rows.make(), grenades, rows.make(), rows.make(), loadout});
    }
  }

  /// Adds what lasts from turn to turn.
  void list_fields(std::vector<Field<T>>& fields) const {
    for (const Member& squad : squads_) {
      fields.push_back({squad.kit, layout_.fresh});
      if (layout_.grenades_apart) fields.push_back({squad.grenades, layout_.fresh_grenades});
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

  /// Ranks the squads by most men, then most grenades, then lowest number. Squads out of play come
  /// last.
  HWY_NOINLINE void rank() const {
    const Kits<T> kits(tables_.wall, layout_);
    const Lookup<T> weight(tables_.rank_weight);
    const bool grenades_apart = layout_.grenades_apart;
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) {
        const V kit = squad.kit[i];
        const V grenades = grenades_apart ? squad.grenades[i] : kits.grenades(kit);
        squad.key.set(i, weight(kits.boxes(kit)) + grenades);
      }
    }
    // One that is left over goes first, when there is no squad to compare it with.
    if (squads_.size() % 2 == 1) pass_.fill(squads_.front().rank, 0);
    for (std::size_t number = squads_.size() % 2; number < squads_.size(); number += 2) {
      rank_two(number);
    }
  }

  /// The same, for a force that has not yet fought.
  void rank_by_number() const {
    for (std::size_t number = 0; number < squads_.size(); ++number) {
      pass_.fill(squads_[number].rank, static_cast<int>(number));
    }
  }

  /// Deals to the `wall`th of each lane's `walls`, if it has so many, every `walls`th squad by
  /// rank: first to assault, then to support. No lane can fill more than so many `places`. It adds
  /// the men who assault to `men_sent`.
  HWY_NOINLINE void deal(int wall, Row<T> walls, int places, Row<T> men_sent) {
    assault.use_places(std::min(places, tables_.assault_places));
    support.use_places(std::clamp(places - tables_.assault_places, 0, tables_.support_places));
    const std::span<const Row<T>> ranks(ranks_dealt_.data(),
                                        assault.squads.size() + support.squads.size());
    const V first_rank = V::all(wall);
    for (const std::size_t i : pass_) {
      const V step = walls[i];
      V rank = first_rank | first_rank.at_least(step);  // no squad's rank is all ones
      for (const Row<T> dealt : ranks) {
        dealt.set(i, rank);
        rank = rank.plus_capped(step);
      }
    }
    places_.assign(assault.squads.begin(), assault.squads.end());
    places_.insert(places_.end(), support.squads.begin(), support.squads.end());

    copy<Way::out>(places_.size(), &Member::kit, &Squad<T>::kit);
    if (layout_.grenades_apart) {
      copy<Way::out>(assault.squads.size(), &Member::grenades, &Squad<T>::grenades);
    }
    // The first squads have loadout 0, and often all do.
    if (squads_.back().loadout != 0) send_loadouts();
    const Kits<T> kits(tables_.wall, layout_);
    for (const Squad<T> place : assault.squads) {
      for (const std::size_t i : pass_) men_sent.add(i, kits.unpack(place, i));
    }
    for (const Squad<T> place : support.squads) {
      for (const std::size_t i : pass_) place.men.set(i, kits.men(place.kit[i]));
    }
  }

  /// Copies back the squads that assaulted. Nothing happens to those in support.
  HWY_NOINLINE void take_back() const {
    const Kits<T> kits(tables_.wall, layout_);
    for (const Squad<T>& fought : assault.squads) kits.pack(pass_, fought);
    copy<Way::back>(assault.squads.size(), &Member::kit, &Squad<T>::kit);
    if (layout_.grenades_apart) {
      copy<Way::back>(assault.squads.size(), &Member::grenades, &Squad<T>::grenades);
    }
  }

 private:
  enum class Way { out, back };

  struct Member {
    Row<T> kit;
    /// If they are apart from the kit.
    Row<T> grenades;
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
#pragma GCC unroll 2
      for (const Member& other : lower_numbers) {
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

  /// Copies a field between the first so many places and the squads of their ranks. A place whose
  /// rank no squad has gets 0.
  template <Way kWay>
  void copy(std::size_t places, Row<T> Member::*own, Row<T> Squad<T>::*at_wall) const {
    // The rows of three places just fit in the registers.
    std::size_t first = 0;
    for (; places - first >= 3 && places - first != 4; first += 3) {
      copy<kWay>(first, own, at_wall, std::make_index_sequence<3>());
    }
    for (; places - first >= 2; first += 2) {
      copy<kWay>(first, own, at_wall, std::make_index_sequence<2>());
    }
    if (first < places) copy<kWay>(first, own, at_wall, std::make_index_sequence<1>());
  }

  template <Way kWay, std::size_t... k>
  HWY_NOINLINE void copy(std::size_t first, Row<T> Member::*own, Row<T> Squad<T>::*at_wall,
                         std::index_sequence<k...> /*places*/) const {
    const std::span<const Member> squads = squads_;
    const std::array ranks_dealt = {ranks_dealt_[first + k]...};
    const std::array places = {places_[first + k].*at_wall...};
    for (const std::size_t i : pass_) {
      const std::array ranks = {ranks_dealt[k][i]...};
      std::array values = {kWay == Way::out ? V::zero() : places[k][i]...};
      for (const Member& squad : squads) {
        const V rank = squad.rank[i];
        V value = (squad.*own)[i];
        if constexpr (kWay == Way::out) {
          ((values[k] |= value & rank.equals(ranks[k])), ...);
        } else {
          ((value = rank.equals(ranks[k]).pick(values[k], value)), ...);
          (squad.*own).set(i, value);
        }
      }
      if constexpr (kWay == Way::out) (places[k].set(i, values[k]), ...);
    }
  }

  void send_loadouts() const {
    for (std::size_t place = 0; place < places_.size(); ++place) {
      const Row<T> ranks = ranks_dealt_[place];
      for (const std::size_t i : pass_) {
        V loadout = V::zero();
        for (auto squad = squads_.rbegin(); squad->loadout != 0; ++squad) {
          loadout |= V::all(squad->loadout) & squad->rank[i].equals(ranks[i]);
        }
        places_[place].loadout.set(i, loadout);
      }
    }
  }

  const TownTables& tables_;
  KitLayout layout_;
  const Pass<T>& pass_;
  std::vector<Member> squads_;
  /// The assault places and then the support, and the rank of the squad in each.
  std::vector<Squad<T>> places_;
  std::vector<Row<T>> ranks_dealt_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
