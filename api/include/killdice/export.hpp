#pragma once

/// Marks what the shared library exports. All else in it is hidden.
#define KILLDICE_EXPORT __attribute__((visibility("default")))

/// The library's own business, and no part of the interface.
namespace killdice::api {
struct Access;
struct ScenarioState;
struct TallyState;
}  // namespace killdice::api
