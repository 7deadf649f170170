#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "language/syntax/tree.hpp"

// The dice notations of rulebooks and dice rollers, and how each is said in a rules file.
namespace killdice::language {

/// The message for a spelling such as `3d6!`, `4dF`, `2d20kl1` or `nd6`; or nothing, if it does not
/// look like dice. The number of dice or of sides may be one letter, or one of the `names`.
std::optional<std::string> foreign_dice(std::string_view spelt,
                                        std::span<const std::string> names = {});

/// The message for `roll(13d10 >= 5)`, if that is what the argument is like.
std::optional<std::string> comparison_in_roll(const Expr& argument);

}  // namespace killdice::language
