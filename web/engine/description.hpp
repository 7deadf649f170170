#pragma once

#include "model/metric.hpp"
#include "page_front_end.hpp"

// The calls that need no trials.
namespace killdice::web {

/// The built-in scenarios, the examples, and the names in the rules language.
Json catalogue(PageFrontEnd& front, const Json& request);

/// What a game can be asked, and a control for each of its parameters.
Json describe(PageFrontEnd& front, const Json& request);

Json metric_json(const model::Metric& metric);

}  // namespace killdice::web
