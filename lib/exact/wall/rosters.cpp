#include "exact/wall/rosters.hpp"

#include <utility>

namespace killdice::exact {
namespace {

/// A roster as the number of squads that have each status or a later one. Entry 0 counts the dead
/// too, and so is all the squads; a last entry is always 0. Rosters are numbered in the dictionary
/// order of these.
using AtLeast = std::vector<int>;

/// Steps to the next roster, or gives false after the last.
bool advance(AtLeast& at_least) {
  for (std::size_t place = at_least.size() - 2; place > 0; --place) {
    if (at_least[place] < at_least[place - 1]) {
      ++at_least[place];
      return true;
    }
    at_least[place] = 0;
  }
  return false;
}

Roster roster_of(const AtLeast& at_least, int squad_men) {
  Roster roster;
  for (int place = status::kDead + 1; place < status::count(squad_men); ++place) {
    roster.squads[place] = at_least[place] - at_least[place + 1];
  }
  for (int men = 1; men <= squad_men; ++men) {
    roster.standing_squads += roster.squads[status::standing(men)];
    roster.standing_men += men * roster.squads[status::standing(men)];
  }
  return roster;
}

/// For each length and limit, the lists of that many numbers from 0 to the limit that never rise.
std::vector<std::vector<std::uint32_t>> count_falling_lists(int lengths, int most) {
  std::vector lists(lengths, std::vector<std::uint32_t>(most + 1, 1));
  for (int length = 1; length < lengths; ++length) {
    for (int limit = 1; limit <= most; ++limit) {
      lists[length][limit] = lists[length][limit - 1] + lists[length - 1][limit];
    }
  }
  return lists;
}

/// Adds to `sum` the distribution of a line's count plus one squad's, which is `most` at most.
void add_counts(const Distribution& line, const std::array<double, games::kMostMen + 1>& squad,
                int most, Distribution& sum) {
  sum.resize(line.size() + most);
  for (int count = 0; count <= most; ++count) {
    if (squad[count] == 0) continue;
    for (std::size_t before = 0; before < line.size(); ++before) {
      sum[before + count] += line[before] * squad[count];
    }
  }
}

}  // namespace

void Line::merge(Line other) {
  if (empty()) {
    *this = std::move(other);
    return;
  }
  add_scaled(rosters, other.rosters);
  add_scaled(killed, other.killed);
  add_scaled(grenades, other.grenades);
}

double count_rosters(int squads, int squad_men) {
  double count = 1;
  for (int i = 1; i < status::count(squad_men); ++i) count = count * (squads + i) / i;
  return count;
}

Rosters::Rosters(int squads, int squad_men)
    : squad_men_(squad_men), statuses_(status::count(squad_men)) {
  const auto lists = count_falling_lists(statuses_, squads);
  counts_.assign(lists.back().begin(), lists.back().end());
  rosters_.reserve(counts_[squads]);
  with_one_more_.reserve(counts_[squads - 1] * statuses_);

  AtLeast at_least(statuses_ + 1);
  at_least[0] = squads;
  do {
    auto number = static_cast<std::uint32_t>(rosters_.size());
    rosters_.push_back(roster_of(at_least, squad_men));
    if (at_least[1] == squads) continue;
    with_one_more_.push_back(number);
    for (int place = 1; place < statuses_; ++place) {
      // Raising an entry by one skips all the ways to fill in the entries after it.
      number += lists[statuses_ - 1 - place][at_least[place]];
      with_one_more_.push_back(number);
    }
  } while (advance(at_least));
}

void Rosters::extend(const Line& line, const Fate& fate, Line& longer) const {
  longer.squads = line.squads + 1;
  add_counts(line.killed, fate.killed, squad_men_, longer.killed);
  add_counts(line.grenades, fate.grenades, squad_men_, longer.grenades);

  longer.rosters.resize(counts_[longer.squads]);
  for (int place = 0; place < statuses_; ++place) {
    const double chance = fate.status[place];
    if (chance == 0) continue;
    for (std::size_t number = 0; number < line.rosters.size(); ++number) {
      longer.rosters[with_one_more_[number * statuses_ + place]] += line.rosters[number] * chance;
    }
  }
}

Distribution Rosters::standing_men(const Line& line) const {
  Distribution men(line.squads * squad_men_ + 1);
  for (std::size_t number = 0; number < line.rosters.size(); ++number) {
    men[rosters_[number].standing_men] += line.rosters[number];
  }
  return men;
}

}  // namespace killdice::exact
