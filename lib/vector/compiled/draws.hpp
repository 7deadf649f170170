#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "dice/byte_table.hpp"
#include "vector/tables/memo.hpp"
#include "vector/tables/table.hpp"

// The tables by which a compiled rules file draws. Each takes one random byte a lane, and settles
// the few that escape with 64 more bits: see dice::ByteTable.
namespace killdice::vector {

/// A byte below `threshold` succeeds, and one equal to it does if its spare bits are below `rest`.
struct Attempt {
  int threshold = 0;
  std::uint64_t rest = 0;

  /// `chance` is from 0 and below 1.
  explicit Attempt(double chance);
};

/// Distributions of any number and size, looked up one lane at a time.
struct Gathered {
  static constexpr std::uint16_t kEscapes = 0xFFFF;

  std::vector<dice::ByteTable> tables;
  /// For each distribution in turn, the outcome of each byte.
  std::vector<std::uint16_t> outcomes;

  Gathered() = default;
  explicit Gathered(const std::vector<dice::Distribution>& distributions);
};

/// A few small distributions are shuffled, and any others are gathered.
struct FamilyTables {
  std::optional<DrawTables> shuffled;
  Gathered gathered;

  explicit FamilyTables(const std::vector<dice::Distribution>& distributions);
};

/// The successes of any number of tries with one chance.
class BinomialTables {
 public:
  /// Up to this many tries are shuffled, a handful at a time.
  static constexpr int kMostShuffled = 45;
  /// More are gathered: what is under a batch in one draw, and the whole batches in another.
  static constexpr int kBatch = 128;

  /// The cells of a sweep share them.
  static std::shared_ptr<const BinomialTables> of(double chance);
  explicit BinomialTables(double chance);

  const DrawTables& handfuls() const { return handfuls_; }
  const Gathered& singles() const;
  const Gathered& batches() const;

 private:
  double chance_;
  DrawTables handfuls_;
  Lazy<Gathered> singles_;
  Lazy<Gathered> batches_;
};

}  // namespace killdice::vector
