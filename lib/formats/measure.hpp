#pragma once

#include <string_view>

#include "model/question.hpp"

// Metrics, tests and expressions as users type them: one line of the rules language, in which a
// name may be spelt loosely or by its label. `named` are the expressions that it may name. Each
// function throws InputError.
namespace killdice::formats {

/// A metric's name, an expression, or `NAME: EXPRESSION`, as after `--metric`.
model::Measure parse_measure(const model::Kind& kind, std::string_view text,
                             const model::Expressions& named = {});

/// An expression that gives a yes or a no.
model::Expression parse_test(const model::Kind& kind, std::string_view text,
                             const model::Expressions& named = {});
/// The same, to count only the trials that fit it.
model::Expression parse_given(const model::Kind& kind, std::string_view text,
                              const model::Expressions& named = {});
/// A test of the parameters alone, as after `--only`.
model::Expression parse_only(const model::Kind& kind, std::string_view text);

/// A line of `[metrics]`.
model::Expression parse_named(const model::Kind& kind, std::string_view name, std::string_view body,
                              const model::Expressions& named = {});

}  // namespace killdice::formats
