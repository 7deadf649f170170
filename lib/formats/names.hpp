#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/kind.hpp"

// Names as people type them.
namespace killdice::formats {

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.emplace_back(item.name);
  return names;
}

/// What is left of a name without letter case, spaces, dots, hyphens, underscores and the
/// differences between British and American spelling. Names match if these are equal. A sign and a
/// decimal point stay.
std::string fold(std::string_view name);

std::optional<std::size_t> match(std::string_view text, const std::vector<std::string>& names);
/// Among choices, which may be any text. A hyphen before a digit is a sign here, and text that is
/// near to two of them matches neither.
std::optional<std::size_t> match_word(std::string_view text, const std::vector<std::string>& words);
std::optional<std::size_t> match_parameter(const model::Kind& kind, std::string_view text);
std::optional<std::size_t> match_metric(const model::Kind& kind, std::string_view text);

/// "did you mean 'defender.hmg'?", or nothing if no name is near.
std::string suggest(std::string_view text, const std::vector<std::string>& names);

/// "an assault", "a barrage", "firefight.kd".
std::string with_article(const model::Kind& kind);

}  // namespace killdice::formats
