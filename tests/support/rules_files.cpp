#include "support/rules_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <sstream>
#include <utility>

#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "support/data.hpp"
#include "support/random_scenarios.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

using CsvRow = std::vector<std::string>;

/// Without the heading.
std::vector<CsvRow> language_table(const std::string& name) {
  std::istringstream lines(read_data("language/" + name));
  std::vector<CsvRow> rows;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const boost::tokenizer<boost::escaped_list_separator<char>> fields(line);
    rows.emplace_back(fields.begin(), fields.end());
  }
  rows.erase(rows.begin());
  return rows;
}

LanguageCase read_language_case(const CsvRow& row) {
  enum Column { kFile, kSettings, kAnswer, kHow };
  const model::SharedKind kind = rules_file("cases/" + row[kFile]);
  LanguageCase known{row[kAnswer].substr(0, row[kAnswer].rfind('.')),
                     row.back(),
                     settings_with(*kind, row[kSettings]),
                     {}};
  model::Tally tally{0, std::vector<model::Histogram>(kind->metrics.size()), {}};
  model::Odds odds{std::vector<model::Probabilities>(kind->metrics.size()), {}};
  for (const CsvRow& entry : language_table("answers/" + row[kAnswer])) {
    const int value = std::stoi(entry[1]);
    if (entry[0] == "fault_at_line") {
      known.fault_line = value;
    } else if (const auto metric = kind->find_metric(entry[0]); !metric) {
      throw std::runtime_error(row[kFile] + " has no metric " + entry[0]);
    } else if (row[kHow] == "sampled") {
      tally.add(*metric, value, std::stoull(entry[2]));
    } else {
      odds.distributions[*metric].add(value, std::stod(entry[2]));
    }
  }
  known.was_walked = row[kHow] == "exact";
  tally.trials = tally.histograms[0].total();
  known.answer = row[kHow] == "sampled" ? model::Outcome(tally) : odds;
  return known;
}

/// Gives both the values that `drawn` has for the parameters that they share.
void share_values(const model::Settings& drawn, TwinScenarios& twins) {
  const std::vector<model::Parameter>& parameters = drawn.kind().parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    std::string name = parameters[i].name;
    std::replace(name.begin(), name.end(), '.', '_');
    if (!twins.written.kind().find_parameter(name)) continue;
    twins.written.set(name, drawn.values()[i]);
    twins.built_in.set(i, drawn.values()[i]);
  }
}

}  // namespace

model::SharedKind rules_file(const std::string& name) {
  const auto read = [](const std::string& path) { return read_data("language/" + path); };
  return games::declare_rules_file({name, read(name)}, read);
}

model::SharedKind rules_from_text(const std::string& text,
                                  const std::vector<model::SourceFile>& others) {
  return games::declare_rules_file({"rules.kd", text}, language::reader_of(others));
}

model::SharedKind rules_with_slips(const std::string& text) {
  return games::declare_rules_file({"rules.kd", text}, language::reader_of({}),
                                   language::Slips::allow);
}

const std::vector<LanguageCase>& language_cases() {
  static const std::vector<LanguageCase> cases = [] {
    std::vector<LanguageCase> found;
    std::string last_answer;
    for (const CsvRow& row : language_table("index.csv")) {
      // A case has a row for each figure that was published.
      if (std::exchange(last_answer, row[2]) != row[2]) found.push_back(read_language_case(row));
    }
    return found;
  }();
  return cases;
}

std::string difference(const std::vector<model::Metric>& metrics, const model::Odds& a,
                       const model::Odds& b, double tolerance) {
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    model::Probabilities either = a.distributions[i];
    either += b.distributions[i];
    for (const auto& bin : either.bins()) {
      const double first = a.distributions[i][bin.value];
      const double second = b.distributions[i][bin.value];
      if (std::abs(first - second) <= tolerance) continue;
      return fmt::format("{} = {} has a chance of {} against {}", metrics[i].name, bin.value, first,
                         second);
    }
  }
  return {};
}

TwinScenarios random_twins(const std::string& file, std::uint64_t seed, int number) {
  constexpr std::uint64_t kNextSeed = 1'000'003;
  const model::Kind& built_in = file == "wall.kd"   ? games::assault_kind()
                                : file == "town.kd" ? games::town_kind()
                                                    : games::barrage_kind();
  const model::SharedKind written = rules_file("cases/" + file);
  for (;; seed += kNextSeed) {
    TwinScenarios twins{model::Settings(built_in), model::Settings(*written)};
    try {
      share_values(random_scenario(built_in, seed, number), twins);
      twins.built_in.resolve();
    } catch (const model::InputError&) {
      continue;  // the file does not allow a value, or lacks a parameter that the value needs
    }
    return twins;
  }
}

model::Tally as_counted_by(const model::Kind& written, const model::Kind& built_in,
                           const model::Tally& tally) {
  model::Tally counted{tally.trials, {}, {}};
  for (const model::Metric& metric : written.metrics) {
    const auto place = built_in.find_metric(metric.name);
    if (!place) throw std::runtime_error(built_in.name + " has no metric " + metric.name);
    counted.histograms.push_back(tally.histograms[*place]);
  }
  return counted;
}

}  // namespace killdice::testing
