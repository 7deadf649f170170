#pragma once

#include <stdexcept>

namespace killdice::rules {

/// Something that the user gave is wrong. The message names the cause and the fix, and whoever
/// knows the place (a file and line, an option) puts it in front.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Values that are each allowed do not fit together. A sweep skips such a cell.
class Conflict : public InputError {
 public:
  using InputError::InputError;
};

/// An engine cannot answer for this scenario, and names one that can. A sweep skips such a cell.
class Refusal : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace killdice::rules
