#pragma once

#include "model/errors.hpp"

namespace killdice::language {

using model::Conflict;
using model::Fault;
using model::InputError;
using model::Refusal;

}  // namespace killdice::language
