#include <fmt/core.h>

#include <map>
#include <utility>

#include "service/commands/check/command.hpp"
#include "service/commands/check/inquiry.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// An expectation with no name is called after its metric, so what it sets tells it from others.
std::string name_with_changes(const analysis::Claim& claim) {
  const std::string changes = changes_text(claim.settings->kind(), claim.expectation.changes);
  return claim.expectation.name + (changes.empty() ? "" : " with " + changes);
}

}  // namespace

std::vector<TestCase> test_cases(const Inquiry& inquiry, double seconds) {
  const std::vector<CheckedClaim> rows = dynamic_cast<const CheckInquiry&>(inquiry).rows();
  using SuiteAndName = std::pair<std::string, std::string>;
  const auto weight = [](const CheckedClaim& row) {
    return static_cast<double>(row.checked.estimate.trials.value_or(1));
  };
  std::map<SuiteAndName, int> namesakes;
  double all_weight = 0;
  for (const CheckedClaim& row : rows) {
    ++namesakes[{row.claim.scenario, row.claim.expectation.name}];
    all_weight += weight(row);
  }
  std::map<SuiteAndName, int> uses;
  std::vector<TestCase> cases;
  cases.reserve(rows.size());
  for (const CheckedClaim& row : rows) {
    const std::string& suite = row.claim.scenario;
    const std::string& own = row.claim.expectation.name;
    std::string name = namesakes[{suite, own}] > 1 ? name_with_changes(row.claim) : own;
    for (int use = 0; (use = ++uses[{suite, name}]) > 1;) name += fmt::format(" ({})", use);
    cases.push_back({suite, name, row.finding(), row.passed() ? "" : row.verdict(),
                     seconds * weight(row) / all_weight});
  }
  return cases;
}

}  // namespace killdice::service
