#pragma once

#include "page_front_end.hpp"

namespace killdice::web {

/// How near to each end of a slider's track its number can go, with the others as they are.
Json reach(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
