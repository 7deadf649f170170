#include "vector/probes/probes.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/probes/probes.cpp"
#include <hwy/foreach_target.h>

#include "vector/lanes/dice-inl.h"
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
  if (dice == 2) return cut_all<Cut::a_die_a_byte>(sides, spare_key);
  return cut_all<Cut::three_dice>(sides, spare_key);
}

template <class T>
ProbedDraws draw_in(const DrawTables& tables, int first, const dice::Address& address) {
  Rows<T> rows(kLongestRow);
  const Row<T> random = rows.make();
  const SpareBits spare = Generator(address).fill(random.data, kLongestRow * sizeof(T));
  const Row<T> row = rows.make();
  for (std::size_t lane = 0; lane < kLongestRow; ++lane)
    row.data[lane] = first + lane % kShuffleEntries;
  Dice<T>(address, rows, kLongestRow).draw(tables, {first, first + kShuffleEntries - 1}, row);

  ProbedDraws probed;
  for (std::size_t lane = 0; lane < kLongestRow; ++lane) {
    probed.bytes.push_back(static_cast<std::int8_t>(random.data[lane]));
    probed.spare_bits.push_back(spare(lane));
    probed.outcomes.push_back(row.data[lane]);
  }
  return probed;
}

ProbedDraws draw(const DrawTables& tables, int first, bool wide, const dice::Address& address) {
  return wide ? draw_in<Word>(tables, first, address)
              : draw_in<std::uint8_t>(tables, first, address);
}

model::Tally score(const model::Kind& kind, const model::Expressions& expressions,
                   const std::vector<Word>& row, bool by_lane) {
  const model::Scenario scenario{kind.shared_from_this()};
  const ExpressionPlans plans(scenario, expressions);
  model::Tally tally = scenario.empty_tally(expressions);
  Rows<Word> rows(kLongestRow);
  Scorecard<Word> card(rows, kind, plans, tally);
  std::copy(row.begin(), row.end(), card[0].data);
  std::vector<std::uint16_t> lanes(row.size());
  std::iota(lanes.begin(), lanes.end(), 0);
  by_lane ? card.count_lanes(lanes) : card.count_first(row.size());
  card.flush();
  return tally;
}

Probes probes() { return {name_of(HWY_TARGET), random_bytes, cut_every_word, draw, score}; }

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
