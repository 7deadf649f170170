#include "vector/probes/probes.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/probes/probes.cpp"
#include <hwy/foreach_target.h>

#include "vector/lanes/alike-inl.h"
#include "vector/lanes/scorecard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

std::vector<std::uint8_t> random_bytes(const dice::Address& address, std::size_t count) {
  Generator generator(address);
  Rows<std::uint8_t> rows(kLongestRow);
  const Row<std::uint8_t> row = rows.make();
  std::vector<std::uint8_t> bytes;
  while (bytes.size() < count) {
    generator.fill(row.data, kLongestRow);
    bytes.insert(bytes.end(), row.data, row.data + kLongestRow);
  }
  bytes.resize(count);
  return bytes;
}

template <Cut kCut>
std::vector<Word> cut_all(int sides, std::uint64_t spare_key) {
  constexpr std::size_t kWords = 1 << 16;
  Rows<Word> rows(kWords);
  const Row<Word> words = rows.make();
  std::iota(words.data, words.data + kWords, Word{0});
  const FaceCutter<kCut> cutter(sides, {spare_key, 0}, words);
  for (const std::size_t i : Pass<Word>{kWords}) cutter.cut(i, words[i]);
  return {words.data, words.data + kWords};
}

std::vector<Word> cut_every_word(int dice, int sides, std::uint64_t spare_key) {
  if (dice == 1) return cut_all<Cut::one_die>(sides, spare_key);
  return cut_all<Cut::a_die_a_byte>(sides, spare_key);
}

template <class T>
ProbedDraws draw_in(const DrawTables& tables, int first, int span, const dice::Address& address) {
  Rows<T> rows(kLongestRow);
  const Row<T> random = rows.make();
  const SpareBits spare = Generator(address).fill(random.data, kLongestRow * sizeof(T));
  const Row<T> row = rows.make();
  for (std::size_t lane = 0; lane < kLongestRow; ++lane) row.data[lane] = first + lane % span;
  Dice<T>(address, rows, kLongestRow).template draw<3>(tables, {first, first + span - 1}, row);

  ProbedDraws probed;
  for (std::size_t lane = 0; lane < kLongestRow; ++lane) {
    probed.bytes.push_back(static_cast<std::int8_t>(random.data[lane]));
    probed.spare_bits.push_back(spare(lane));
    probed.outcomes.push_back(row.data[lane]);
  }
  return probed;
}

ProbedDraws draw(const DrawTables& tables, int first, int span, bool wide,
                 const dice::Address& address) {
  return wide ? draw_in<Word>(tables, first, span, address)
              : draw_in<std::uint8_t>(tables, first, span, address);
}

template <class T>
std::vector<std::uint64_t> count_alike_in(const AliasShuffle& table, int pairs,
                                          const dice::Address& address) {
  Rows<T> rows(kLongestRow);
  Dice<T> dice(address, rows, kLongestRow);
  AlikeDraws<T> alike(dice, rows);
  const Row<T> first = rows.make();
  const Row<T> second = rows.make();
  std::vector<std::uint64_t> counts(kShuffleEntries * kShuffleEntries);
  for (int pair = 0; pair < pairs; ++pair) {
    alike.draw(table, first);
    alike.draw(table, second);
    for (std::size_t lane = 0; lane < kLongestRow; ++lane) {
      ++counts.at(kShuffleEntries * first.data[lane] + second.data[lane]);
    }
  }
  return counts;
}

std::vector<std::uint64_t> count_alike(const AliasShuffle& table, int pairs, bool wide,
                                       const dice::Address& address) {
  return wide ? count_alike_in<Word>(table, pairs, address)
              : count_alike_in<std::uint8_t>(table, pairs, address);
}

model::Tally score(const model::Kind& kind, const model::Expressions& expressions,
                   const std::vector<Word>& row) {
  const model::Scenario scenario{kind.shared_from_this()};
  const ExpressionPlans plans(scenario, expressions);
  model::Tally tally = scenario.empty_tally(expressions);
  Rows<Word> rows(kLongestRow);
  Scorecard<Word> card(rows, kind, plans, tally);
  std::copy(row.begin(), row.end(), card[0].data);
  card.count_first(row.size());
  card.flush();
  return tally;
}

Probes probes() {
  return {name_of(HWY_TARGET), random_bytes, cut_every_word, draw, count_alike, score};
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector {

std::vector<Probes> all_probes() {
  std::vector<Probes> all;
  for (const Target target : runnable_targets())
    all.push_back(KILLDICE_FOR_TARGET(target, probes)());
  return all;
}

}  // namespace killdice::vector
#endif
