#pragma once

#include <string>

#include "service/core/content.hpp"

// What a document says of the game that was played.
namespace killdice::service {

/// "With Calibre = heavy"; empty if all is as the kind has it.
std::string changes_sentence(const Results& results, const Content& content, const Style& style);

/// It has no rows if the job has no army that stands as it is.
WordedTable armies_table(const Results& results, const Content& content);

Background background_of(const Results& results, const Content& content);

}  // namespace killdice::service
