#include "formats/scenario_editor.hpp"

#include <algorithm>
#include <set>

#include "formats/encoding.hpp"
#include "formats/entries.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/toml_editor.hpp"
#include "formats/toml_spelling.hpp"
#include "formats/values.hpp"

namespace killdice::formats {
namespace {

bool holds_value(const Entry& entry, const model::Parameter& parameter, const model::Value& value) {
  try {
    return parse_value(parameter, typed(entry)) == value;
  } catch (const model::InputError&) {
    return false;
  }
}

void edit_values(TomlEditor& editor, const model::Settings& now, const model::Settings& wanted) {
  const model::Kind& kind = wanted.kind();
  std::set<std::size_t> indices;
  for (const model::Settings* settings : {&now, &wanted}) {
    const std::vector<std::size_t> own = settings->values().to_list();
    indices.insert(own.begin(), own.end());
  }
  for (const std::size_t i : indices) {
    const auto is_it = [&](const Entry& entry) {
      return match_parameter(kind, entry.name) == i && head(entry.name) != "vary" &&
             head(entry.name) != "expect";
    };
    const model::Value value = wanted.values()[i];
    const Entry* entry = editor.find(is_it);
    const bool is_right =
        entry != nullptr ? holds_value(*entry, kind.parameter(i), value) : now.values()[i] == value;
    if (!is_right) editor.set(is_it, kind.parameter(i).name, to_toml(value));
  }
}

void edit_metrics(TomlEditor& editor, const model::Expressions& now,
                  const model::Expressions& wanted) {
  for (const model::Expression& own : wanted) {
    const auto is_the_same = [&](const model::Expression& old) {
      return old.name == own.name && old.body == own.body;
    };
    if (std::any_of(now.begin(), now.end(), is_the_same)) continue;
    const auto is_it = [&](const Entry& entry) {
      return head(entry.name) == "metrics" && fold(tail(entry.name)) == fold(own.name);
    };
    editor.set(is_it, "metrics." + own.name, in_quotes(own.body));
  }
}

}  // namespace

std::string edit_scenario(std::string_view bytes, std::string_view origin,
                          const ScenarioFile& wanted, const ReadRules& read) {
  // Any value may be one that is not allowed, and is about to be replaced.
  std::vector<std::string> every_name;
  for (const model::Parameter& parameter : wanted.settings.kind().parameters) {
    every_name.push_back(parameter.name);
  }
  const ScenarioFile now = parse_scenario(bytes, origin, every_name, read);
  std::string storage;
  TomlEditor editor(std::string(decode(bytes, origin, kMostScenarioBytes, storage)), origin);
  if (now.title != wanted.title) {
    editor.set([](const Entry& entry) { return fold(entry.name) == "title"; }, "title",
               in_quotes(wanted.title));
  }
  if (now.swaps != wanted.swaps)
    throw model::InputError(
        "a sheet cannot be swapped in a file that is there already; add the line to it by hand");
  edit_values(editor, now.settings, wanted.settings);
  edit_metrics(editor, now.metrics, wanted.metrics);
  // What would not read back is refused here, before it can replace her file.
  parse_scenario(editor.text(), origin, {}, read);
  return std::string(has_byte_order_mark(bytes) ? kUtf8Mark : "") + editor.text();
}

}  // namespace killdice::formats
