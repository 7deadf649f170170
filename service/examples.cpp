#include "service/examples.hpp"

#include <utility>

#include "formats/rules_file.hpp"
#include "formats/values.hpp"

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
      example.text, std::string(example.name) + ".kd",
      [](const std::string& name) { return std::string(find_example(name).text); });
}

}  // namespace

Answer list_examples() {
  formats::Table records{{"name", "title"}};
  Listing listing{{{"Example"}, {"Title"}}};
  for (const formats::ExampleRules& example : formats::examples()) {
    const Listing::Row row = {std::string(example.name), kind_of(example)->summary};
    records.records.emplace_back(row.begin(), row.end());
    listing.add(row);
  }
  return {.page = {std::move(listing)}, .tables = {{"examples.csv", std::move(records)}}};
}

std::vector<model::SourceFile> example_files(const std::string& name) {
  return kind_of(find_example(name))->sources;
}

}  // namespace killdice::service
