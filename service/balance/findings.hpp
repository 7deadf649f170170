#pragma once

#include <string>
#include <vector>

#include "analysis/balance.hpp"
#include "service/page.hpp"
#include "service/scale.hpp"

namespace killdice::service {

/// What `balance` found, for its file and for people. The arguments must outlive it.
class BalanceFindings {
 public:
  BalanceFindings(const analysis::BalanceQuestion& question, const analysis::Balance& found);

  /// The finalists with this verdict.
  std::size_t count(analysis::Verdict within) const;
  /// The columns that the players chose.
  std::vector<std::string> plans() const;

  formats::Table table() const;
  std::string sentence() const;
  Page page() const;
  /// Those that changed nothing.
  std::vector<std::string> idle_parameters() const;

 private:
  std::string gap_text(const analysis::Finalist& finalist) const;
  Scale scale_of(const analysis::Finalist& finalist) const;
  /// Some of a finalist's columns, in words.
  std::string describe(const analysis::Finalist& finalist, std::size_t first,
                       std::size_t end) const;
  std::string method_text() const;

  const analysis::BalanceQuestion& question_;
  const analysis::Balance& found_;
  analysis::Grid grid_;
  model::Metric metric_;
  /// The grid's columns. The first `tuned_` make a setting, and the rest are plans.
  std::vector<std::string> names_;
  std::size_t tuned_ = 0;
};

}  // namespace killdice::service
