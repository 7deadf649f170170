#include "model/sheet.hpp"

#include <fmt/core.h>

#include "model/display.hpp"

namespace killdice::model {

std::string Sheet::place(int row_number, std::string_view heading) const {
  constexpr std::size_t kMostShownColumns = 40;
  const auto shown = [](std::string_view text) {
    return shortened(harmless(text), kMostShownColumns);
  };
  std::string text = harmless(file);
  if (!tab.empty()) text += ", tab " + shown(tab);
  if (row_number > 0) text += fmt::format(", row {}", row_number);
  if (!heading.empty()) text += ", column " + shown(heading);
  return text;
}

}  // namespace killdice::model
