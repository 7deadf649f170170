#pragma once

#include <array>
#include <string>
#include <string_view>

#include "model/play.hpp"

// strategy.json: how each side of a game plays, as `tactics` found it.
namespace killdice::formats {

inline constexpr const char* kStrategyFile = "strategy.json";

/// No way may be How::best.
std::string strategy_text(const model::Choices& choices,
                          const std::array<model::Way, model::kSides>& ways);

/// The way of each side, by its name; a side that the file lacks has none. Throws InputError if the
/// text is no such file, or the decisions have changed.
std::array<std::optional<model::Way>, model::kSides> parse_strategy(const model::Choices& choices,
                                                                    std::string_view text);

}  // namespace killdice::formats
