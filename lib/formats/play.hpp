#pragma once

#include <string_view>

#include "formats/rules_file.hpp"
#include "model/settings.hpp"

// How the sides play, as it is typed after --play or under [play]. These throw InputError.
namespace killdice::formats {

/// The side with this name, as it may be typed.
int parse_side(const model::Choices& choices, std::string_view name);

/// Sets the way of one side, or of both. `how` is best, usual, random or a folder that `tactics`
/// wrote, whose strategy `read` is asked for.
void set_play(model::Settings& settings, std::optional<int> side, std::string_view how,
              const ReadRules& read);

std::uint64_t parse_practice(std::string_view text);

/// The `[play]` section of a scenario file, or nothing if the rules have no choices.
std::string write_play(const model::Settings& settings);

}  // namespace killdice::formats
