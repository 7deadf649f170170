#pragma once

#include "page_front_end.hpp"

namespace killdice::web {

/// One trial in words, each line with its place in the rules.
Json explain(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
