#pragma once

#include <array>
#include <string>

#include "model/errors.hpp"
#include "model/question.hpp"

namespace killdice::testing {

/// The message that `parse` is refused with, and after it any advice as "<action subject>".
template <class Parse>
std::string refusal(const Parse& parse) {
  try {
    parse();
  } catch (const model::InputError& error) {
    constexpr std::array kActions = {"",
                                     "use_engine",
                                     "list_parameters",
                                     "vary",
                                     "use_cells_file",
                                     "give_as_field",
                                     "save_example",
                                     "follow_example"};
    const auto [action, subject] = error.problem().advice;
    if (action == model::Advice::Action::none) return error.what();
    return error.problem().text + " <" + kActions.at(static_cast<std::size_t>(action)) + " " +
           subject + ">";
  }
  return "(accepted)";
}

/// An axis on one line: "Close: 0.5 light | Open: - heavy", with a dash for an empty entry.
inline std::string describe(const model::Axis& axis) {
  std::string text;
  for (std::size_t step = 0; step < axis.steps(); ++step) {
    if (step > 0) text += " | ";
    if (!axis.labels.empty()) text += axis.labels[step] + ": ";
    for (std::size_t i = 0; i < axis.parameters.size(); ++i) {
      const auto value = axis.unpack(step, i);
      text += (i > 0 ? " " : "") + (value ? model::to_text(*value) : "-");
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
