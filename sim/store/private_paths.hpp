#pragma once

#include <string>
#include <vector>

#include "model/kind.hpp"

// What is written to be sent must not say where the user keeps her files. A path is private if it
// is absolute or climbs with `..`. One that leads down from the current folder stays as it is.
namespace killdice::sim {

/// Makes known a path that results may come to name.
void keep_private(const std::string& path);

/// Makes known another spelling of a path, which a job may give in its place.
void keep_private(const std::string& path, const std::string& spelling);

/// The last part of a private path, with a number if another known path ends alike: "a (2).toml".
std::string name_to_send(const std::string& path);

/// The text, with `name_to_send` in place of each known private path.
std::string without_folders(std::string text);

/// A kind's sources, as seen from the first one's folder if that is private.
std::vector<model::SourceFile> rules_to_send(const std::vector<model::SourceFile>& files);

/// The note that tells a user which files have gone into something that she may send.
std::string packed_text(const std::string& holder, const std::vector<std::string>& names);

}  // namespace killdice::sim
