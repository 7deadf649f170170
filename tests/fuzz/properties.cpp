#include "properties.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <string>

#include "formats/cells_file.hpp"
#include "formats/measure.hpp"
#include "formats/records.hpp"
#include "formats/scenario_file.hpp"
#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "language/expression/evaluator.hpp"
#include "model/errors.hpp"

namespace killdice::testing {
namespace {

using model::Axis;
using model::Kind;

/// Longer axes are checked in their first steps, to leave the time for other inputs.
constexpr std::size_t kCheckedSteps = 200;
constexpr std::string_view kOrigin = "file";

void require(bool holds, std::string_view property) {
  if (!holds) throw std::logic_error(std::string(property));
}

/// The result, or nothing after a refusal of one line that starts with `place`.
template <class Parse>
auto attempt(const Parse& parse, std::string_view place = "") -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const model::InputError& error) {
    const std::string_view message = error.what();
    require(message.starts_with(place), "an error names its file");
    require(message.find('\n') == std::string_view::npos, "an error is one line");
    return std::nullopt;
  }
}

void check_reads_back(const model::Parameter& parameter, const model::Value& value) {
  const auto again =
      attempt([&] { return formats::parse_value(parameter, model::to_text(value)); });
  require(again == value, "a value is allowed, and reads back from its text");
}

void check_axis(const Kind& kind, const Axis& axis) {
  require(axis.steps() >= 1 && axis.steps() <= model::kMostCells, "an axis has 1 to 1e6 steps");
  require(axis.values.size() == axis.steps() * axis.parameters.size(), "every step is whole");
  require(axis.labels.empty() || axis.labels.size() == axis.steps(), "each step has its label");
  for (std::size_t step = 0; step < std::min(axis.steps(), kCheckedSteps); ++step) {
    for (std::size_t i = 0; i < axis.parameters.size(); ++i) {
      if (const auto value = axis.unpack(step, i)) {
        check_reads_back(kind.parameters[axis.parameters[i]], *value);
      }
    }
  }
}

bool same(const Axis& a, const Axis& b) {
  return a.parameters == b.parameters && a.values == b.values && a.labels == b.labels &&
         a.own_columns == b.own_columns;
}

/// The axis as a sweep writes it in cells.csv.
std::string as_results(const Kind& kind, const Axis& axis) {
  formats::Table table{{"cell", "status"}};
  if (!axis.labels.empty()) table.columns.emplace_back("label");
  for (const model::OwnColumn& own : axis.own_columns) table.columns.push_back(own.heading);
  for (const std::size_t place : axis.parameters)
    table.columns.push_back(kind.parameters[place].name);
  for (std::size_t step = 0; step < axis.steps(); ++step) {
    formats::Record record = {std::uint64_t{step + 1}, std::string("ok")};
    if (!axis.labels.empty()) record.emplace_back(axis.labels[step]);
    for (const model::OwnColumn& own : axis.own_columns)
      record.push_back(formats::own_field(own.entries[step]));
    for (std::size_t i = 0; i < axis.parameters.size(); ++i) {
      const auto value = axis.unpack(step, i);
      record.push_back(value ? formats::Field(*value) : formats::Field());
    }
    table.records.push_back(record);
  }
  return formats::to_csv(table);
}

bool is_read_as_rules(std::string_view bytes) {
  const auto has_play = attempt([&] { return formats::has_a_play_function(bytes, kOrigin); });
  if (!has_play.value_or(false)) return false;
  try {
    return !formats::parse_scenario(bytes, kOrigin).settings.kind().is_built_in();
  } catch (const model::InputError&) {
    return true;
  }
}

}  // namespace

bool check_values(std::string_view bytes) {
  bool accepted = false;
  for (const Kind* kind : {&games::town_kind(), &games::barrage_kind()}) {
    if (const auto change = attempt([&] { return formats::parse_change(*kind, bytes); })) {
      check_reads_back(kind->parameters[change->parameter], change->value);
      accepted = true;
    }
    if (const auto axis = attempt([&] { return formats::parse_axis(*kind, bytes); })) {
      check_axis(*kind, *axis);
      accepted = true;
    }
  }
  const auto count = attempt([&] { return formats::parse_count(bytes, 1, UINT64_MAX); });
  require(!count || *count >= 1, "a count is within its bounds");
  const auto number = attempt([&] { return formats::parse_number(bytes, true); });
  require(!number || std::isfinite(*number), "a number is finite");
  return accepted;
}

bool check_tests(std::string_view bytes) {
  const Kind& kind = games::town_kind();
  const auto measure = attempt([&] { return formats::parse_measure(kind, bytes); });
  if (!measure) return false;
  const std::string name = measure->describe(kind).name;
  const auto again =
      attempt([&] { return formats::parse_measure(kind, name, measure->expressions); });
  require(again && again->describe(kind).name == name, "a measure reads back from its name");
  const model::Settings settings(kind);
  language::ExpressionEvaluator evaluator(settings.values());
  for (const model::Expression& expression : measure->expressions) {
    require(!expression.metrics.empty(), "an expression reads a metric");
    require(expression.metrics.back() < kind.metrics.size(),
            "an expression is of the kind's metrics");
    try {
      const int value = evaluator.value_of(expression, std::vector<int>(kind.metrics.size(), 1));
      require(value >= expression.bounds.least && value <= expression.bounds.greatest,
              "an expression keeps to its bounds");
    } catch (const model::Fault&) {
      continue;
    }
  }
  return true;
}

bool check_cells(std::string_view bytes) {
  const Kind& kind = games::barrage_kind();
  const auto axis = attempt([&] { return formats::parse_cells(kind, bytes, kOrigin); }, kOrigin);
  if (!axis) return false;
  check_axis(kind, *axis);
  const std::string results = as_results(kind, *axis);
  const auto again = attempt([&] { return formats::parse_cells(kind, results, kOrigin); });
  require(again && same(*again, *axis), "cells read back from the results of their sweep");
  return true;
}

bool check_scenario(std::string_view bytes) {
  // A rules file has properties of its own: its errors quote the line at fault, for one.
  if (is_read_as_rules(bytes)) return check_rules(bytes);
  const auto file = attempt([&] { return formats::parse_scenario(bytes, kOrigin); }, kOrigin);
  if (!file) return false;
  attempt([&] { return file->settings.resolve(); });
  for (const Axis& axis : file->vary) {
    check_axis(file->settings.kind(), axis);
    if (axis.steps() > kCheckedSteps) return true;
  }
  const std::string text = formats::write_scenario(*file);
  const auto again = attempt([&] { return formats::parse_scenario(text, kOrigin); });
  require(again && again->settings == file->settings && again->title == file->title &&
              std::equal(file->vary.begin(), file->vary.end(), again->vary.begin(),
                         again->vary.end(), same) &&
              formats::write_scenario(*again) == text,
          "a scenario reads back from the file that init prints");
  return true;
}

}  // namespace killdice::testing
