#include "service/reading/read_fields.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "formats/measure.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "vector/engine.hpp"

namespace killdice::service {

std::optional<std::uint64_t> read_count(const Request& request, Field field, std::uint64_t low,
                                        std::uint64_t high) {
  return request.read(
      field, [&](const std::string& text) { return formats::parse_count(text, low, high); });
}

std::optional<double> read_number(const Request& request, Field field, bool yes_no) {
  const Request::Given* given = request.find(field);
  if (given != nullptr && given->number) return given->number;
  return request.read(field,
                      [&](const std::string& text) { return formats::parse_number(text, yes_no); });
}

std::optional<double> read_margin(const Request& request, Field field, bool yes_no) {
  const std::optional<double> margin = read_number(request, field, yes_no);
  if (!margin) return margin;
  const Request::Given& given = *request.find(field);
  if (!yes_no || *margin < 1 || given.number) return margin;
  const std::string start = fmt::format("{}: a chance runs from 0 to 1, so {} is no margin; ",
                                        request.name_of(field), given.text);
  if (formats::contains(given.text, "%")) throw model::InputError(start + "give less than 100%");
  throw model::InputError(start + fmt::format("for percentage points write {}%", *margin));
}

runner::Method read_method(const Request& request) {
  runner::Method method{.quota = request.front.processor_quota()};
  const auto parse_engine = [](const std::string& text) {
    return static_cast<runner::Engine>(formats::parse_choice(
        text, {runner::kEngineNames.begin(), runner::kEngineNames.end()}, "engine"));
  };
  const auto parse_set = [](const std::string& text) {
    const std::vector<std::string>& sets = vector::instruction_sets();
    return sets[formats::parse_choice(text, sets, "instruction set")];
  };
  constexpr std::uint64_t kAnySeed = std::numeric_limits<std::uint64_t>::max();
  method.engine = request.read(Field::engine, parse_engine).value_or(method.engine);
  method.seed = read_count(request, Field::seed, 0, kAnySeed).value_or(method.seed);
  method.threads =
      static_cast<int>(read_count(request, Field::threads, 1, runner::kMostThreads).value_or(0));
  method.instruction_set = request.read(Field::simd, parse_set).value_or("");
  return method;
}

std::optional<std::uint64_t> read_trials(const Request& request) {
  return read_count(request, Field::trials, 1, runner::kMostTrials);
}

analysis::Effort read_effort(const Request& request, bool yes_no) {
  const analysis::Effort effort{read_trials(request),
                                read_margin(request, Field::precision, yes_no)};
  if (!effort.precision || (*effort.precision > 0 && std::isfinite(*effort.precision)))
    return effort;
  throw model::InputError(fmt::format("{}: {} is not above 0; give a margin such as 0.001",
                                      request.name_of(Field::precision),
                                      request.find(Field::precision)->text));
}

std::optional<std::size_t> read_top(const Request& request) {
  return read_count(request, Field::top, 1, runner::kMostTrials);
}

model::Expressions read_only(const Request& request, const model::Kind& kind) {
  return request.read_all(Field::only,
                          [&](const std::string& text) { return formats::parse_only(kind, text); });
}

std::vector<model::Change> read_changes(const Request& request, const model::Kind& kind,
                                        Field field) {
  return request.read_all(
      field, [&](const std::string& text) { return formats::parse_change(kind, text); });
}

std::vector<model::Axis> read_axes(const Request& request, const model::Kind& kind, Field field) {
  return request.read_all(field,
                          [&](const std::string& text) { return formats::parse_axis(kind, text); });
}

}  // namespace killdice::service
