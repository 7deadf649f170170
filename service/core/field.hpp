#pragma once

#include <array>
#include <string_view>

namespace killdice::service {

/// What a request can say besides its scenarios. A field means the same in every command.
enum class Field {
  set,
  set_a,
  set_b,
  vary,
  cells,
  tune,
  max_over,
  min_over,
  target,
  tolerance,
  unit,
  metric,
  given,
  only,
  ours,
  theirs,
  base,
  budget,
  where,
  trial,
  trials,
  precision,
  seed,
  engine,
  threads,
  simd,
  top,
  sort,
  shard,
};

/// Their names, in that order.
inline constexpr std::array<std::string_view, 29> kFieldNames = {
    "set",     "set-a",     "set-b", "vary",   "cells",  "tune",      "max-over", "min-over",
    "target",  "tolerance", "unit",  "metric", "given",  "only",      "ours",     "theirs",
    "base",    "budget",    "where", "trial",  "trials", "precision", "seed",     "engine",
    "threads", "simd",      "top",   "sort",   "shard"};
static_assert(kFieldNames.size() == static_cast<std::size_t>(Field::shard) + 1);

inline std::string_view name_of(Field field) {
  return kFieldNames[static_cast<std::size_t>(field)];
}

}  // namespace killdice::service
