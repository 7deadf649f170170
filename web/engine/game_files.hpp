#pragma once

#include "page_front_end.hpp"

// From files to a game, and back.
namespace killdice::web {

/// The game in some files' bytes.
Json open_files(PageFrontEnd& front, const Json& request);

/// A scenario file with all of a game's changes, and the rules that it names.
Json save_game(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
