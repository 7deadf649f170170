#pragma once

#include <string>
#include <string_view>

#include "analysis/executor.hpp"

// The workbench's face over service/. web/page/src/engine/ has the shapes of its JSON: calls.ts for
// the requests, and protocol.ts for what they hold.
namespace killdice::web {

/// Answers `{"call": NAME, ...}` with `{"result": ...}`, or with `{"error": REMARK}`.
std::string call(std::string_view request, const analysis::OnProgress& on_progress);

}  // namespace killdice::web
