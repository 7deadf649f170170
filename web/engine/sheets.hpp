#pragma once

#include <string>

#include "game.hpp"

// Spreadsheets that are dropped on the page. A workbook is held as formats::as_kept_workbook has
// it.
namespace killdice::web {

/// With all its tabs, from the texts of its parts by their paths. One that is past a limit is left
/// out, with a note. Throws InputError.
std::string workbook_from_parts(PageFrontEnd& front, const std::string& name, const Json& parts);

/// Takes out of the game's workbooks the tabs that it does not read, since a game goes into links.
/// If it has a mistake, those stay that its files name, or else the first.
void drop_other_tabs(Game& game);

}  // namespace killdice::web
