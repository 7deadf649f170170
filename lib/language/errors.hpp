#pragma once

#include "rules/errors.hpp"

namespace killdice::language {

using rules::Conflict;
using rules::InputError;
using rules::Refusal;

/// The rules themselves went wrong as they were run. It ends a job, where a Conflict skips a cell.
class Fault : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace killdice::language
