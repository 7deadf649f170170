#pragma once

#include <random>
#include <string>
#include <vector>

namespace killdice::testing {

/// One of the samples, with one to three slips: a byte changed, a stretch lost, or a stretch of
/// another sample put in.
inline std::string mutate(const std::vector<std::string>& samples, std::mt19937_64& random) {
  constexpr std::size_t kLongestStretch = 8;
  const std::string marks = "0159 \t\r\n.,;:=+-_%#e\"'\\[]{}<>";
  const auto below = [&](std::size_t limit) { return static_cast<std::size_t>(random() % limit); };
  std::string text = samples[below(samples.size())];
  for (std::size_t slips = 1 + below(3); slips > 0; --slips) {
    const std::size_t place = below(text.size() + 1);
    const std::size_t stretch = 1 + below(kLongestStretch);
    const std::string& other = samples[below(samples.size())];
    switch (below(4)) {
      case 0:
        text.replace(place, 1, 1, static_cast<char>(random()));
        break;
      case 1:
        text.insert(place, 1, marks[below(marks.size())]);
        break;
      case 2:
        text.erase(place, stretch);
        break;
      default:
        text.insert(place, other, below(other.size()), stretch);
    }
  }
  return text;
}

}  // namespace killdice::testing
