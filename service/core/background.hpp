#pragma once

#include <string>

#include "service/core/content.hpp"

// What a document says of the game that was played.
namespace killdice::service {

/// "With Calibre = heavy"; empty if all is as the kind has it.
std::string changes_sentence(const Results& results, const Content& content, const Style& style);

Background background_of(const Results& results, const Content& content);

}  // namespace killdice::service
