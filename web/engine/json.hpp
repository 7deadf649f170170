#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace killdice::web {

/// Not `ordered_json`, which copies all that an object holds each time that it grows.
using Json = nlohmann::json;

inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// An array of what `convert` makes of each item.
template <class Items, class Convert>
Json array_of(const Items& items, const Convert& convert) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(convert(item));
  return all;
}

}  // namespace killdice::web
