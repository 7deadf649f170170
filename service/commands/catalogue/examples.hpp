#pragma once

#include <string>
#include <vector>

#include "model/settings.hpp"
#include "service/commands/catalogue/catalogue.hpp"

// The example rules files.
namespace killdice::service {

/// Their names and titles.
Listed list_examples();

/// The example of this name, with or without `.kd`. Throws InputError if there is none.
model::SharedKind example_kind(const std::string& name);

struct Rewritten {
  model::Settings settings;
  /// The values that it could not take: "Melee ties = defender".
  std::vector<std::string> lost{};
};

/// The example that has a built-in kind's rules, with as many of these values as it can take.
Rewritten as_rules_file(const model::Settings& built_in);

}  // namespace killdice::service
