#pragma once

#include <nlohmann/json_fwd.hpp>

#include "service/core/document.hpp"

namespace killdice::service {

/// Each struct is an object with its members' names, and each enum its word. A missing number is
/// written as null. A panel's drawing also has `sort`, its type's name: "bars", "heat_map".
void to_json(nlohmann::json& json, const Document& document);
void to_json(nlohmann::json& json, const Chart& chart);
void to_json(nlohmann::json& json, const WordedTable& table);

}  // namespace killdice::service
