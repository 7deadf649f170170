#include "service/commands/catalogue/examples.hpp"

#include <algorithm>
#include <utility>

#include "formats/rules_file.hpp"
#include "formats/values.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

const formats::ExampleRules& find_example(const std::string& name) {
  std::vector<std::string> names;
  for (const formats::ExampleRules& example : formats::examples()) names.emplace_back(example.name);
  const std::string stem = formats::is_rules_name(name) ? name.substr(0, name.rfind('.')) : name;
  return formats::examples()[formats::parse_choice(stem, names, "example")];
}

model::SharedKind kind_of(const formats::ExampleRules& example) {
  return formats::parse_rules(
      example.text, std::string(example.name) + ".kd", [](const std::string& name) {
        for (const formats::ExampleRules& sheet : formats::example_sheets()) {
          if (sheet.name == name) return std::string(sheet.text);
        }
        return std::string(find_example(name).text);
      });
}

}  // namespace

Listed list_examples() {
  formats::Table records{{"name", "title"}};
  WordedTable listing{.columns = {{"Example", true}, {"Title", true}}};
  for (const formats::ExampleRules& example : formats::examples()) {
    const std::vector<std::string> row = {std::string(example.name), kind_of(example)->summary};
    records.records.emplace_back(row.begin(), row.end());
    listing.add(row);
  }
  return {{.tables = {std::move(listing)}}, {.tables = {{"examples.csv", std::move(records)}}}};
}

model::SharedKind example_kind(const std::string& name) { return kind_of(find_example(name)); }

Rewritten as_rules_file(const model::Settings& built_in) {
  const model::Kind& kind = built_in.kind();
  Rewritten rules{model::Settings(*example_kind(kind.example))};
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    const model::Value value = built_in.values()[i];
    std::string name = kind.parameter(i).name;
    std::replace(name.begin(), name.end(), '.', '_');
    try {
      rules.settings.set(name, value);
    } catch (const model::InputError&) {
      // What an example has no parameter for, it plays at the kind's default.
      if (value == kind.parameter(i).default_value) continue;
      rules.lost.push_back(heading_of(kind.parameter(i)) + " = " + value_words(value));
    }
  }
  return rules;
}

}  // namespace killdice::service
