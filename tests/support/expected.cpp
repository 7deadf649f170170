#include "support/expected.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "support/data.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

using Row = std::vector<std::string>;

/// The rows under the heading. Only the last column may hold commas, and is then in quotes.
std::vector<Row> read_rows(const std::string& name, std::size_t columns) {
  std::istringstream lines(read_data("expected/" + name));
  std::vector<Row> rows;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    std::erase(line, '"');
    std::istringstream fields(line);
    Row& row = rows.emplace_back(columns);
    for (std::string& field : row) std::getline(fields, field, &field == &row.back() ? '\n' : ',');
  }
  return rows;
}

std::size_t metric_place(const rules::Kind& kind, const std::string& name) {
  if (const auto place = kind.find_metric(name)) return *place;
  throw std::runtime_error("the expected answers name an unknown metric, " + name);
}

void put(std::vector<double>& list, std::size_t place, double number) {
  list.resize(std::max(list.size(), place + 1));
  list[place] = number;
}

rules::Odds odds_from(const std::vector<Row>& rows, const rules::Scenario& scenario) {
  constexpr std::string_view kMan = "man_";
  rules::Odds odds;
  odds.distributions.resize(scenario.kind->metrics.size());
  odds.men.resize(scenario.empty_tally({}).men.size());
  for (const Row& row : rows) {
    const std::size_t value = std::stoul(row[2]);
    if (!row[1].starts_with(kMan)) {
      put(odds.distributions[metric_place(*scenario.kind, row[1])], value, std::stod(row[3]));
    } else if (value == 1) {
      put(odds.men, std::stoul(row[1].substr(kMan.size())) - 1, std::stod(row[3]));
    }
  }
  return odds;
}

rules::Tally tally_from(const std::vector<Row>& rows, const rules::Scenario& scenario) {
  rules::Tally tally = scenario.empty_tally({});
  for (const Row& row : rows) {
    tally.add(metric_place(*scenario.kind, row[1]), std::stoul(row[2]), std::stoull(row[3]));
  }
  const rules::Histogram& first = tally.histograms.front();
  tally.trials = std::accumulate(first.begin(), first.end(), std::uint64_t{0});
  return tally;
}

std::vector<Row> rows_of(std::vector<Row> rows, const std::string& name) {
  std::erase_if(rows, [&](const Row& row) { return row[0] != name; });
  return rows;
}

std::vector<ExpectedCase> read_cases() {
  const std::vector<Row> exact = read_rows("exact.csv", 4);
  const std::vector<Row> counted = read_rows("town.csv", 4);
  std::vector<ExpectedCase> cases;
  for (const Row& row : read_rows("cases.csv", 3)) {
    const std::string& name = row[0];
    const rules::Settings settings = settings_with(*rules::find_kind(row[1]), row[2]);
    if (const std::vector<Row> odds = rows_of(exact, name); !odds.empty()) {
      cases.push_back({name, settings, odds_from(odds, settings.resolve())});
    } else if (const std::vector<Row> counts = rows_of(counted, name); !counts.empty()) {
      cases.push_back({name, settings, tally_from(counts, settings.resolve())});
    } else {
      throw std::runtime_error("there is no expected answer for " + name);
    }
  }
  return cases;
}

}  // namespace

const std::vector<ExpectedCase>& expected_cases() {
  static const std::vector<ExpectedCase> cases = read_cases();
  return cases;
}

const ExpectedCase& expected_case(const std::string& name) {
  for (const ExpectedCase& known : expected_cases()) {
    if (known.name == name) return known;
  }
  throw std::invalid_argument("there is no expected case named " + name);
}

}  // namespace killdice::testing
