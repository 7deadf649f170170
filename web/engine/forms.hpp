#pragma once

#include "json.hpp"

namespace killdice::web {

/// The form of each command that has one, as web/page/src/engine/forms.ts has them.
Json forms_json();

}  // namespace killdice::web
