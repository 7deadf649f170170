#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

// What a rules file with `choose` declares.
namespace killdice::model {

/// The side that wants the aim high is 0, and the one that wants it low is 1.
inline constexpr int kSides = 2;
constexpr double sign_of(int side) { return side == 0 ? 1 : -1; }

/// One `choose` in the text.
struct ChoiceSite {
  /// No two have the same.
  std::string name;
  /// Its keywords, in the order written.
  std::vector<std::string> looks_at{};
  /// Whether it has a `by`, and the fields which that is seen to give.
  bool has_by = false;
  std::vector<std::string> knows{};
  /// False for a side that it surely never asks.
  std::array<bool, kSides> asks{};
};

/// A *decision* is a site for one side.
constexpr int decision_of(int site, int side) { return kSides * site + side; }
constexpr int site_of(int decision) { return decision / kSides; }
constexpr int side_of(int decision) { return decision % kSides; }

struct Choices {
  /// One may be empty.
  std::array<std::string, kSides> sides{};
  std::vector<ChoiceSite> sites{};

  bool empty() const { return sites.empty(); }
  int decisions() const { return kSides * static_cast<int>(sites.size()); }
  bool has(int decision) const { return sites[site_of(decision)].asks[side_of(decision)]; }
  bool is_asked(int side) const {
    for (const ChoiceSite& site : sites) {
      if (site.asks[side]) return true;
    }
    return false;
  }
};

/// What the sides play for: the sum of some metrics, each times its score. It is one metric with a
/// score of 1, or else the endings.
struct Aim {
  std::vector<std::pair<std::size_t, double>> scores{};
  /// The metric's name, or "the score (won 1, drawn 0.5, lost 0)".
  std::string name{};

  bool is_one_metric() const { return scores.size() == 1 && scores[0].second == 1; }
  /// `metric` gives a value by its index.
  template <class Metric>
  double of(const Metric& metric) const {
    double total = 0;
    for (const auto& [index, score] : scores) total += score * metric(index);
    return total;
  }
};

}  // namespace killdice::model
