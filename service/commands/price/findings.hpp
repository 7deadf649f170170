#pragma once

#include <string>

#include "analysis/price/price.hpp"
#include "formats/records.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {

/// To three figures, or to as many as say what the budget buys: "4.25" and "±0.01".
Figure price_figure(double price, const analysis::Interval& interval, double budget);

/// What `price` found, for its files and for people. The arguments must outlive it.
class PriceFindings {
 public:
  PriceFindings(const analysis::PriceQuestion& question, const analysis::Prices& found);

  formats::Table prices_table() const;
  formats::Table pairs_table() const;
  std::string sentence() const;

 private:
  const std::string& name_of(std::size_t unit) const { return question_.units()[unit]; }
  /// "12 shields against 10 axes (66%)", for each.
  std::string meetings_text(const std::vector<analysis::Meeting>& meetings) const;
  /// "levy against trolls", for each.
  std::string pairs_text(const std::vector<std::array<std::size_t, 2>>& pairs) const;
  std::string prices_text() const;
  std::string evenness_text() const;
  std::string setbacks_text() const;
  std::string limits_text() const;

  const analysis::PriceQuestion& question_;
  const analysis::Prices& found_;
  model::Metric metric_;
};

}  // namespace killdice::service
