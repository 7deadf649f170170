#pragma once

#include <string>

#include "rules/errors.hpp"
#include "rules/question.hpp"

namespace killdice::testing {

/// The message that `parse` is refused with.
template <class Parse>
std::string refusal(const Parse& parse) {
  try {
    parse();
  } catch (const rules::InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

/// An axis on one line: "Close: 0.5 light | Open: - heavy", with a dash for an empty entry.
inline std::string describe(const rules::Axis& axis) {
  std::string text;
  for (std::size_t step = 0; step < axis.steps(); ++step) {
    if (step > 0) text += " | ";
    if (!axis.labels.empty()) text += axis.labels[step] + ": ";
    for (std::size_t i = 0; i < axis.parameters.size(); ++i) {
      const auto value = axis.unpack(step, i);
      text += (i > 0 ? " " : "") + (value ? rules::to_text(*value) : "-");
    }
  }
  return text;
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

/// Some text, and what must come of it: a result, or part of a message.
struct Example {
  std::string text;
  std::string outcome;
};

}  // namespace killdice::testing
