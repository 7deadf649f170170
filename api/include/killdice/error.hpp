#pragma once

#include <killdice/export.hpp>
#include <stdexcept>
#include <string>

namespace killdice {

/// What every function here throws when it gives no answer. `what()` names the cause and the fix,
/// in words for people, which may change between releases.
class KILLDICE_EXPORT Error : public std::runtime_error {
 public:
  /// Why there is no answer. Later releases may add causes.
  enum class Cause {
    bad_input,  ///< a wrong name or value, an engine's refusal, or a mistake in a rules file
    stopped,    ///< the stop token ended the work
  };

  /// An error with this cause and message.
  Error(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

  /// Why there is no answer.
  Cause cause() const noexcept { return cause_; }

 private:
  Cause cause_;
};

}  // namespace killdice
