#pragma once

#include <cstdint>
#include <vector>

#include "dice/address.hpp"
#include "model/kind.hpp"
#include "vector/tables/alias_shuffle.hpp"
#include "vector/targets.hpp"

namespace killdice::vector {

/// A row of draws, beside the random numbers that they were made from.
struct ProbedDraws {
  std::vector<std::int8_t> bytes;
  std::vector<std::uint64_t> spare_bits;
  std::vector<int> outcomes;
};

/// The kernels' own primitives for one target, behind plain functions.
struct Probes {
  const char* name;
  /// The first bytes of a block's generator.
  std::vector<std::uint8_t> (*random_bytes)(const dice::Address& address, std::size_t count);
  /// What each of the 65,536 words becomes when it is cut into 1 or 2 dice. The words that are
  /// thrown again use `spare_key`.
  std::vector<std::uint16_t> (*cut_every_word)(int dice, int sides, std::uint64_t spare_key);
  /// Lane n draws from distribution `first + n % span`, in byte lanes or in wide ones.
  ProbedDraws (*draw)(const DrawTables& tables, int first, int span, bool wide,
                      const dice::Address& address);
  /// Draws from a table of 16 outcomes in so many pairs of rows, and counts each lane's two
  /// outcomes as 16 times the first plus the second.
  std::vector<std::uint64_t> (*count_alike)(const AliasShuffle& table, int pairs, bool wide,
                                            const dice::Address& address);
  /// The tally of a kind's one metric, whose row has these numbers in 16-bit lanes.
  model::Tally (*score)(const model::Kind& kind, const model::Expressions& expressions,
                        const std::vector<std::uint16_t>& row);
};

/// For each target that this machine can run, best first.
std::vector<Probes> all_probes();

}  // namespace killdice::vector
