#pragma once

#include "run/method.hpp"
#include "service/core/request.hpp"

// What a request asks to have counted. Each reader throws InputError with the field's name in
// front.
namespace killdice::service {

/// The metric of interest, which is by default the kind's first, and then any given test. For a
/// command that counts nothing else.
model::Measure read_measure(const Request& request, const formats::ScenarioFile& scenario);

/// The scenario's own metrics, all that the request names, and then any given test. The first that
/// it names is the one of interest. Those of the scenario's that the engine cannot count are left
/// out, with a note, unless they are asked for.
model::Measure read_metrics(const Request& request, const formats::ScenarioFile& scenario,
                            runner::Engine engine);

/// The scenario's, with the request's given test for each that has none of its own.
std::vector<model::Expectation> read_expectations(const Request& request,
                                                  const formats::ScenarioFile& scenario);

/// Throws InputError if the request has a field that this command has no use for.
void refuse_field(const Request& request, Field field, const std::string& why);

}  // namespace killdice::service
