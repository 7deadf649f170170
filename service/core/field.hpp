#pragma once

#include <string_view>

namespace killdice::service {

/// Something that a request can say besides its scenarios. Those here mean the same in every
/// command that takes them. A command's own are in its `command.hpp`.
struct Field {
  /// As on the command line, without the dashes. The text must outlive every request.
  std::string_view name;

  bool operator==(const Field&) const = default;
  bool operator<(const Field& other) const { return name < other.name; }

  static const Field set, vary, only, metric, given, target, tolerance;
  static const Field trials, precision, seed, engine, threads, simd, top, sort;
  static const Field play, practice;
};

inline constexpr Field Field::set{"set"};
inline constexpr Field Field::vary{"vary"};
inline constexpr Field Field::only{"only"};
inline constexpr Field Field::metric{"metric"};
inline constexpr Field Field::given{"given"};
inline constexpr Field Field::target{"target"};
inline constexpr Field Field::tolerance{"tolerance"};
inline constexpr Field Field::trials{"trials"};
inline constexpr Field Field::precision{"precision"};
inline constexpr Field Field::seed{"seed"};
inline constexpr Field Field::engine{"engine"};
inline constexpr Field Field::threads{"threads"};
inline constexpr Field Field::simd{"simd"};
inline constexpr Field Field::top{"top"};
inline constexpr Field Field::sort{"sort"};
inline constexpr Field Field::play{"play"};
inline constexpr Field Field::practice{"practice"};

}  // namespace killdice::service
