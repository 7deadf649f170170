#pragma once

#include "page_front_end.hpp"

// Questions that one worker answers by itself.
namespace killdice::web {

Json ask(PageFrontEnd& front, const Json& request);

/// A run with as many trials as take a moment. It also says how many those were, and how many the
/// question wants.
Json ask_roughly(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
