#pragma once

#include <string>

#include "service/core/document.hpp"

namespace killdice::sim {

/// A document as lines of text. It leaves out the background and all that is folded away. Of the
/// figures it draws only cards, since the tables have the numbers of the rest.
std::string terminal_text(const service::Document& document);

}  // namespace killdice::sim
