#include "formats/entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/axis.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"

namespace killdice::formats {

using model::InputError;

std::string head(std::string_view name) { return fold(name.substr(0, name.find('.'))); }

std::string_view tail(std::string_view name) {
  const std::size_t dot = name.find('.');
  return dot == kNone ? "" : name.substr(dot + 1);
}

const std::string& text_of(const Entry& entry) {
  if (entry.shape == Entry::Shape::text) return entry.text;
  throw InputError(fmt::format("{} takes text; put it in quotes", shown(entry.name)));
}

std::string typed(const Entry& entry) {
  if (entry.shape == Entry::Shape::text) return entry.number.empty() ? entry.text : entry.number;
  if (entry.shape == Entry::Shape::table)
    throw InputError("a table is not a value; give a plain one");
  std::string list = "[";
  for (const Entry& item : entry.items) {
    if (item.shape == Entry::Shape::text && (contains(item.text, ",") || trim(item.text).empty())) {
      throw InputError(fmt::format("{} is not one number; in a list, write decimals with a point",
                                   shown(item.text)));
    }
    list += (list.size() > 1 ? "," : "") + typed(item);
  }
  return list + "]";
}

bool is_section(const model::Kind& kind, const std::string& key) {
  const auto is_in = [&](const model::Parameter& known) {
    // A rules file's attacker_squads may stand as squads under [attacker].
    return fold(known.name.substr(0, known.name.find_first_of(kind.is_built_in() ? "." : "_"))) ==
           key;
  };
  return key == "vary" || key == "metrics" ||
         std::any_of(kind.parameters.begin(), kind.parameters.end(), is_in);
}

bool is_empty_section(const model::Kind& kind, std::string_view name, const Entry& entry) {
  return entry.shape == Entry::Shape::table && is_section(kind, fold(name));
}

void GivenNames::add(const std::string& name, const Entry& entry) {
  const auto [first, is_new] = lines_.emplace(name, entry.line);
  if (is_new) return;
  throw InputError(
      fmt::format("{} is given twice, here and on line {}; keep one", name, first->second));
}

void AxisReader::read(const Entry& entry, std::vector<model::Axis>& axes) {
  if (is_empty_section(kind_, tail(entry.name), entry)) return;
  std::vector<std::string> items(entry.items.size());
  std::transform(entry.items.begin(), entry.items.end(), items.begin(), typed);
  const std::string values = entry.shape == Entry::Shape::text ? typed(entry) : "";
  const std::vector<std::string_view> alternatives =
      items.empty() ? split_values(kind_, tail(entry.name), values)
                    : std::vector<std::string_view>(items.begin(), items.end());
  model::Axis axis = make_axis(kind_, tail(entry.name), alternatives, kMostCells / cells_);
  for (const std::size_t index : axis.parameters) varied_.add(kind_.parameter(index).name, entry);
  cells_ *= axis.steps();
  axes.push_back(std::move(axis));
}

}  // namespace killdice::formats
