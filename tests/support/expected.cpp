#include "support/expected.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "games/kinds.hpp"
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

std::size_t metric_index(const model::Kind& kind, const std::string& name) {
  if (const auto place = kind.find_metric(name)) return *place;
  throw std::runtime_error("the expected answers name an unknown metric, " + name);
}

model::Odds odds_from(const std::vector<Row>& rows, const model::Scenario& scenario) {
  constexpr std::string_view kMan = "man_";
  model::Odds odds;
  odds.distributions.resize(scenario.kind->metrics.size());
  odds.items.resize(scenario.empty_tally({}).items.size());
  for (const Row& row : rows) {
    const int value = std::stoi(row[2]);
    if (!row[1].starts_with(kMan)) {
      odds.distributions[metric_index(*scenario.kind, row[1])].add(value, std::stod(row[3]));
    } else if (value == 1) {
      odds.items.at(std::stoul(row[1].substr(kMan.size())) - 1) = std::stod(row[3]);
    }
  }
  return odds;
}

model::Tally tally_from(const std::vector<Row>& rows, const model::Scenario& scenario) {
  model::Tally tally = scenario.empty_tally({});
  for (const Row& row : rows) {
    tally.add(metric_index(*scenario.kind, row[1]), std::stoi(row[2]), std::stoull(row[3]));
  }
  tally.trials = tally.histograms.front().total();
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
    const model::Settings settings = settings_with(*games::find_kind(row[1]), row[2]);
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
