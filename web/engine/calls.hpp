#pragma once

#include <string>
#include <string_view>

#include "model/metric.hpp"
#include "page_front_end.hpp"

// The workbench's face over service/. web/page/src/engine/ has the shapes of its JSON: calls.ts for
// the requests, and protocol.ts for what they hold.
namespace killdice::web {

/// Answers `{"call": NAME, ...}` with `{"result": ...}`, or with `{"error": REMARK}`.
std::string call(std::string_view request, const analysis::OnProgress& on_progress);

// The calls that need no trials.

/// The built-in scenarios, the examples, the names in the rules language, and the commands' forms.
Json catalogue(PageFrontEnd& front, const Json& request);
Json forms_json();
/// What a game can be asked, and a control for each of its parameters.
Json describe(PageFrontEnd& front, const Json& request);
Json metric_json(const model::Metric& metric);
/// How near to each end of a slider's track its number can go, with the others as they are.
Json reach(PageFrontEnd& front, const Json& request);
/// The game in some files' bytes.
Json open_files(PageFrontEnd& front, const Json& request);
/// A scenario file with all of a game's changes, and the rules that it names.
Json save_game(PageFrontEnd& front, const Json& request);
/// A game of a built-in kind, as the example that has the same rules.
Json as_rules(PageFrontEnd& front, const Json& request);

// Questions that one worker answers by itself.

Json ask(PageFrontEnd& front, const Json& request);
/// A run with as many trials as take a moment. It also says how many those were, and how many the
/// question wants.
Json ask_roughly(PageFrontEnd& front, const Json& request);
/// One trial in words, each line with its place in the rules.
Json explain(PageFrontEnd& front, const Json& request);

// A run or a sweep on several workers, which share no memory. Each plays some cells, or a part of
// one cell's blocks, and one then adds up the tallies. Any way of sharing gives the same counts.

/// How many tasks there are, and whether one may be split.
Json plan_shares(PageFrontEnd& front, const Json& request);
/// Plays `part` of `parts` of each task from `first` to `end`. It gives their results as a text
/// for `gather_shares`, and its whole cells for `draw_cells`. A fault ends it at that task.
Json play_share(PageFrontEnd& front, const Json& request);
/// A sweep's charts, from the cells that are finished so far.
Json draw_cells(PageFrontEnd& front, const Json& request);
/// The answer, from the results of every share in any order. If one of them met a fault, it gives
/// the first fault and the cells before it instead.
Json gather_shares(PageFrontEnd& front, const Json& request);

}  // namespace killdice::web
