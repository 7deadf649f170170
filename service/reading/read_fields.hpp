#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/effort.hpp"
#include "service/core/request.hpp"

// The fields that several commands take. Each reader throws InputError with the field's name in
// front.
namespace killdice::service {

/// A whole number from `low` to `high`.
std::optional<std::uint64_t> read_count(const Request& request, Field field, std::uint64_t low,
                                        std::uint64_t high);
/// A figure in a metric's units. `2%` is allowed for a yes/no metric.
std::optional<double> read_number(const Request& request, Field field, bool yes_no);
/// The same for a precision or a tolerance, which for a chance is less than 1.
std::optional<double> read_margin(const Request& request, Field field, bool yes_no);

/// The engine, the seed, the threads and the instruction set.
runner::Method read_method(const Request& request);
std::optional<std::uint64_t> read_trials(const Request& request);
/// The trials and the precision.
analysis::Effort read_effort(const Request& request, bool yes_no);
std::optional<std::size_t> read_top(const Request& request);

/// Each NAME=VALUE, and each NAME=VALUES, of a field.
std::vector<model::Change> read_changes(const Request& request, const model::Kind& kind,
                                        Field field = Field::set);
std::vector<model::Axis> read_axes(const Request& request, const model::Kind& kind,
                                   Field field = Field::vary);
/// The tests that combinations of parameters must pass.
model::Expressions read_only(const Request& request, const model::Kind& kind);

}  // namespace killdice::service
