#pragma once

#include "page_front_end.hpp"

namespace killdice::web {

/// A game of a built-in kind, as the example that has the same rules.
Json as_rules(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
