#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace killdice::model {

/// A fix that depends on the front end. An engine knows that another engine would do; whether that
/// is chosen by an option, a member or a menu is for the front end to say.
struct Advice {
  enum class Action {
    none,
    use_engine,       ///< the subject is the engine
    list_parameters,  ///< the subject is the kind
    vary,             ///< give several values as an axis
    use_cells_file,
    give_as_field,   ///< the subject is a field of the request, such as "trials"
    save_example,    ///< the subject is an example rules file, which is not yet on the disk
    follow_example,  ///< start from a scenario file that killdice writes
  };

  Action action = Action::none;
  std::string subject{};

  bool operator==(const Advice&) const = default;
};

/// Why a question, or one cell of it, has no answer.
struct Problem {
  /// The place, the cause, and any fix that is the same in every front end.
  std::string text{};
  Advice advice{};

  /// The same problem, with `lead` before its text.
  Problem after(std::string_view lead) const { return {std::string(lead) + text, advice}; }
  bool operator==(const Problem&) const = default;
};

/// Something that the user gave is wrong. Whoever knows the place (a file and line, an option)
/// puts it in front with `at_place`.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& text, Advice advice = {})
      : std::runtime_error(text), advice_(std::move(advice)) {}
  explicit InputError(const Problem& problem) : InputError(problem.text, problem.advice) {}

  Problem problem() const { return {what(), advice_}; }

 private:
  Advice advice_;
};

/// Values that are each allowed do not fit together. A sweep skips such a cell.
class Conflict : public InputError {
 public:
  using InputError::InputError;
};

/// An engine cannot answer for this scenario, and names one that can. A sweep skips such a cell.
class Refusal : public InputError {
 public:
  Refusal(const std::string& cause, std::string engine_that_can)
      : InputError(cause, {Advice::Action::use_engine, std::move(engine_that_can)}) {}
};

/// A designer's own rules went wrong as they were run. It ends the job, where an InputError would
/// only skip a cell. The message has the place, the cause and the line.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `read`, and puts `place` in front of the message of any InputError that it throws.
template <class Read>
auto at_place(std::string_view place, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(error.problem().after(std::string(place) + ": "));
  }
}

}  // namespace killdice::model
