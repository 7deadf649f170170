#include "model/metric.hpp"

#include <algorithm>
#include <array>

#include "model/display.hpp"

namespace killdice::model {

bool Metric::is_a_draw() const {
  constexpr std::array kWords = {"_draw_", "_draws_", "_drawn_",    "_tie_",
                                 "_ties_", "_tied_",  "_stalemate_"};
  const std::string words = "_" + case_folded(name) + "_";
  return is_yes_no() && std::any_of(kWords.begin(), kWords.end(), [&](const char* word) {
           return words.find(word) != std::string::npos;
         });
}

}  // namespace killdice::model
