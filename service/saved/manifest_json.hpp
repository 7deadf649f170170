#pragma once

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "model/kind.hpp"

// What the readers of a manifest share. Each throws the JSON library's exceptions.
namespace killdice::service {

/// The manifest of any release up to this one, with the entries that this one would have written
/// as far as they can be worked out. One in a newer format is left as it is.
nlohmann::ordered_json todays_manifest(std::string_view text);

/// From its `rules`, or from one of its `other_rules`.
std::vector<model::SourceFile> rules_files_in(const nlohmann::ordered_json& rules);

}  // namespace killdice::service
