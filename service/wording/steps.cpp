#include "service/wording/steps.hpp"

#include <algorithm>
#include <set>

#include "model/display.hpp"
#include "model/wording.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostSpanValues = 6;
constexpr std::size_t kMostSpanColumns = 40;
constexpr std::size_t kLongestOddStride = 3;

}  // namespace

std::string span_words(const std::vector<model::Value>& values) {
  std::set<double> numbers;
  std::set<std::string> others;
  std::vector<std::string> listed;
  for (const model::Value& value : values) {
    const std::optional<double> number = model::number_in(value);
    const bool is_new =
        number ? numbers.insert(*number).second : others.insert(value_words(value)).second;
    if (is_new && listed.size() < kMostSpanValues)
      listed.push_back(model::shortened(value_words(value), kMostSpanColumns));
  }
  const std::size_t count = numbers.size() + others.size();
  const bool is_listed = count == listed.size();
  if (!others.empty() || count <= 2)
    return is_listed ? model::list_of(listed, "or") : grouped_count(count, "value");
  std::string ends = value_words(*numbers.begin()) + " to " + value_words(*numbers.rbegin());
  const bool is_unbroken =
      *numbers.rbegin() - *numbers.begin() == static_cast<double>(count - 1) &&
      std::all_of(numbers.begin(), numbers.end(), [](double n) { return is_whole({.mean = n}); });
  if (is_unbroken) return ends;
  return is_listed ? model::list_of(listed, "or") : grouped_count(count, "value") + " from " + ends;
}

std::vector<std::size_t> spread_out(std::size_t count, std::size_t most) {
  if (count == 0) return {};
  const std::size_t last = count - 1;
  std::size_t stride = std::max<std::size_t>(1, (last + most - 2) / (most - 1));
  if (stride > kLongestOddStride) stride = round_up_to_1_2_5(stride);
  std::vector<std::size_t> places;
  // One that would crowd the last is left out.
  for (std::size_t place = 0; place < last && 2 * (last - place) > stride; place += stride)
    places.push_back(place);
  places.push_back(last);
  return places;
}

}  // namespace killdice::service
