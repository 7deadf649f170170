#pragma once

#include <string>

#include "service/core/content.hpp"

namespace killdice::sim {

inline constexpr service::Style kTerminalStyle{
    .names = true, .figures = false, .background = false};

/// A document as lines of text. It leaves out the background and all that is folded away. Of the
/// figures it draws only cards, since the tables have the numbers of the rest.
std::string terminal_text(const service::Document& document);

}  // namespace killdice::sim
