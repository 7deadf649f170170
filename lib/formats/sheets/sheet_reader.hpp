#pragma once

#include <memory>

#include "formats/sheets/tab.hpp"
#include "model/sheet.hpp"

namespace killdice::formats {

/// Makes sense of a tab's table, for rules that ask this of it. Errors name `shown_as`, and the
/// sheet's `file` is the request's. Throws InputError.
std::shared_ptr<const model::Sheet> read_sheet(const Tab& tab, const model::SheetRequest& request,
                                               const std::string& shown_as);

}  // namespace killdice::formats
