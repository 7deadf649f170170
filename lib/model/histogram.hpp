#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "model/reach.hpp"

namespace killdice::model {

/// A weight for each whole number: the trials in which a metric had that value, or its probability.
/// Values may be negative or far apart. The usual ones, from 0 to a few thousand, index an array,
/// and the rest are in a map, so a metric that is either -1,000,000 or 1,000,000 costs two entries.
template <class Weight>
class BasicHistogram {
 public:
  struct Bin {
    int value = 0;
    Weight weight{};
  };

  BasicHistogram() = default;
  /// The weights of 0, 1, 2 and so on.
  BasicHistogram(const std::vector<Weight>& from_zero) {
    for (std::size_t value = 0; value < from_zero.size(); ++value) {
      add(static_cast<int>(value), from_zero[value]);
    }
  }
  BasicHistogram(std::initializer_list<Weight> from_zero)
      : BasicHistogram(std::vector<Weight>(from_zero)) {}

  void add(int value, Weight weight) {
    if (weight == 0) return;
    const auto index = static_cast<unsigned>(value);
    if (index < small_.size()) [[likely]] {
      small_[index] += weight;
    } else {
      add_past_the_end(value, weight);
    }
  }

  BasicHistogram& operator+=(const BasicHistogram& other) {
    if (small_.size() < other.small_.size()) small_.resize(other.small_.size());
    for (std::size_t i = 0; i < other.small_.size(); ++i) small_[i] += other.small_[i];
    for (const auto& [value, weight] : other.rest_) rest_[value] += weight;
    if (other.reach_) reach_ = other.reach_->joined(reach_.value_or(*other.reach_));
    return *this;
  }

  Weight operator[](int value) const {
    if (static_cast<unsigned>(value) < small_.size()) return small_[value];
    const auto found = rest_.find(value);
    return found == rest_.end() ? Weight{} : found->second;
  }

  bool empty() const { return small_.empty() && rest_.empty(); }

  /// The values that have a weight, lowest first.
  std::vector<Bin> bins() const {
    std::vector<Bin> all;
    all.reserve(small_.size() + rest_.size());
    auto next = rest_.begin();
    for (; next != rest_.end() && next->first < 0; ++next)
      all.push_back({next->first, next->second});
    for (std::size_t value = 0; value < small_.size(); ++value) {
      if (small_[value] != 0) all.push_back({static_cast<int>(value), small_[value]});
    }
    for (; next != rest_.end(); ++next) all.push_back({next->first, next->second});
    return all;
  }

  /// The ends of `bins`, which must not be empty.
  int lowest() const {
    if (small_.empty() || (!rest_.empty() && rest_.begin()->first < 0)) return rest_.begin()->first;
    int value = 0;
    while (small_[value] == 0) ++value;
    return value;
  }
  int highest() const {
    if (small_.empty() || (!rest_.empty() && rest_.rbegin()->first > 0))
      return rest_.rbegin()->first;
    return static_cast<int>(small_.size()) - 1;
  }

  Weight total() const {
    Weight sum{};
    for (const Bin& bin : bins()) sum += bin.weight;
    return sum;
  }

  /// Whether `from_zero` is short, and holds every value.
  bool is_compact() const { return rest_.empty(); }

  /// The weights of `first`, `first + 1` and so on up to the highest value. None may be lower.
  std::vector<Weight> dense_from(int first) const {
    if (empty()) return {};
    if (lowest() < first) throw std::logic_error("a histogram begins below its first value");
    std::vector<Weight> weights(highest() - first + 1);
    for (const Bin& bin : bins()) weights[bin.value - first] = bin.weight;
    return weights;
  }
  std::vector<Weight> from_zero() const { return dense_from(0); }

  /// What its result can come to, where that has been worked out.
  const std::optional<Reach>& reach() const { return reach_; }
  void set_reach(const Reach& reach) { reach_ = reach; }

  /// Of the weights alone.
  bool operator==(const BasicHistogram& other) const {
    return small_ == other.small_ && rest_ == other.rest_;
  }

 private:
  static constexpr unsigned kSmallValues = 4096;

  [[gnu::noinline]] void add_past_the_end(int value, Weight weight) {
    if (static_cast<unsigned>(value) >= kSmallValues) {
      rest_[value] += weight;
      return;
    }
    small_.resize(value + 1);
    small_.back() = weight;
  }

  /// It never ends with a 0, nor does `rest_` hold one, so equal histograms have equal members.
  std::vector<Weight> small_;
  std::map<int, Weight> rest_;
  std::optional<Reach> reach_;
};

/// The trials in which a metric had each value.
using Histogram = BasicHistogram<std::uint64_t>;
/// The probability of each value.
using Probabilities = BasicHistogram<double>;

}  // namespace killdice::model
