#pragma once

#include <string>
#include <vector>

#include "model/kind.hpp"

namespace killdice::service {

/// A game's files, which name each other in quotes, with nothing to say where the user keeps them.
/// The file called `first` is renamed `sent_as`, and comes first. A path in a text that is
/// absolute, or climbs and then leads down through several folders, is cut to its last part, with a
/// number if that is taken. The files are named to match, so that they still find each other.
std::vector<model::SourceFile> files_to_send(const std::vector<model::SourceFile>& files,
                                             const std::string& first, const std::string& sent_as);

}  // namespace killdice::service
