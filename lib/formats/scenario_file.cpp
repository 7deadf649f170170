#include "formats/scenario_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/axis.hpp"
#include "formats/document.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using Shape = Entry::Shape;

const std::vector<std::string> kTopKeys = {"kind", "title", "vary", "expect"};

/// A name's first dotted part, folded, and what follows it.
std::string head(std::string_view name) { return fold(name.substr(0, name.find('.'))); }
std::string_view tail(std::string_view name) {
  const std::size_t dot = name.find('.');
  return dot == kNone ? "" : name.substr(dot + 1);
}

const std::string& text_of(const Entry& entry) {
  if (entry.shape == Shape::text) return entry.text;
  throw InputError(fmt::format("{} takes text; put it in quotes", shown(entry.name)));
}

/// A value as it would be typed after `--set`.
std::string typed(const Entry& entry) {
  if (entry.shape == Shape::text) return entry.text;
  if (entry.shape == Shape::table) throw InputError("a table is not a value; give a plain one");
  std::string list = "[";
  for (const Entry& item : entry.items) {
    if (item.shape == Shape::text && (contains(item.text, ",") || trim(item.text).empty())) {
      throw InputError(fmt::format("{} is not one number; in a list, write decimals with a point",
                                   shown(item.text)));
    }
    list += (list.size() > 1 ? "," : "") + typed(item);
  }
  return list + "]";
}

/// The names that one part of a file has given so far, and their lines.
class Given {
 public:
  void add(const std::string& name, const Entry& entry) {
    const auto [first, is_new] = lines_.emplace(name, entry.line);
    if (is_new) return;
    throw InputError(
        fmt::format("{} is given twice, here and on line {}; keep one", name, first->second));
  }

 private:
  std::map<std::string, std::size_t> lines_;
};

class Reader {
 public:
  Reader(std::string_view bytes, std::string_view origin, const std::vector<std::string>& overrides)
      : document_(bytes, origin), kind_(find_kind(origin)), file_{model::Settings(kind_)} {
    for (const std::string& change : overrides) {
      const std::string_view text = unquote(change);
      if (const auto place = match_parameter(kind_, text.substr(0, text.find('=')))) {
        overridden_.insert(*place);
      }
    }
  }

  ScenarioFile read() {
    std::vector<Entry> lone_expectation;  // under [expect], with single brackets
    for (const Entry& entry : document_.entries()) {
      if (head(entry.name) != "expect") {
        at(entry, [&] { read_entry(entry); });
      } else if (!tail(entry.name).empty()) {
        lone_expectation.emplace_back(entry).name = tail(entry.name);
      } else if (entry.shape == Shape::list) {
        for (const Entry& item : entry.items) read_expectation(item, item.items);
      } else {
        read_expectation(entry, {});
      }
    }
    if (!lone_expectation.empty()) read_expectation(lone_expectation[0], lone_expectation);
    return std::move(file_);
  }

 private:
  /// Does `work`, and puts the entry's place in front of any error.
  template <class Work>
  void at(const Entry& entry, const Work& work) const {
    try {
      work();
    } catch (const InputError& error) {
      throw InputError(error.problem().after(document_.place(entry) + ": "));
    }
  }

  const model::Kind& find_kind(std::string_view origin) const {
    for (const Entry& entry : document_.entries()) {
      if (fold(entry.name) != "kind") continue;
      const model::Kind* kind = nullptr;
      at(entry, [&] { kind = &parse_kind(text_of(entry)); });
      return *kind;
    }
    throw InputError(
        fmt::format("{}:1:1: the file does not say its kind; start it with kind = \"assault\", "
                    "\"town\" or \"barrage\", above any [section]",
                    origin));
  }

  void read_entry(const Entry& entry) {
    const std::string key = fold(entry.name);
    if (key == "kind" || key == "title") {
      given_.add(key, entry);
      if (key == "title") file_.title = trim(text_of(entry));
    } else if (is_empty_section(entry.name, entry) ||
               (head(entry.name) == "vary" && is_empty_section(tail(entry.name), entry))) {
      return;
    } else if (head(entry.name) == "vary") {
      read_axis(entry);
    } else {
      check_not_misplaced(entry);
      read_setting(entry);
    }
  }

  void read_setting(const Entry& entry) {
    const std::size_t place = parse_parameter(kind_, entry.name);
    given_.add(kind_.parameters[place].name, entry);
    try {
      file_.settings.set(place, parse_value(kind_.parameters[place], typed(entry)));
    } catch (const InputError&) {
      if (!overridden_.contains(place)) throw;
    }
  }

  /// A heading with nothing under it, as when its lines have been made comments.
  bool is_empty_section(std::string_view name, const Entry& entry) const {
    return entry.shape == Shape::table && is_section(fold(name));
  }

  bool is_section(const std::string& key) const {
    const auto is_in = [&](const model::Parameter& known) { return head(known.name) == key; };
    return key == "vary" || std::any_of(kind_.parameters.begin(), kind_.parameters.end(), is_in);
  }

  /// Refuses, in better words than "unknown parameter", what is near to something else.
  void check_not_misplaced(const Entry& entry) const {
    const std::string& name = entry.name;
    if (match_parameter(kind_, name)) return;
    if (match(tail(name), kTopKeys) || match_parameter(kind_, tail(name))) {
      if (is_section(head(name))) {
        throw InputError(fmt::format("{} stands under [{}]; move it above the first [section]",
                                     shown(tail(name)), head(name)));
      }
    }
    if (match(name, {"trials", "seed", "engine", "threads", "precision", "metric"})) {
      throw InputError(
          fmt::format("{0} is not part of a scenario; give it as the option --{0}", fold(name)));
    }
    const std::string near = suggest(head(name), kTopKeys);
    if (near.empty() || is_section(head(name))) return;
    throw InputError(fmt::format("unknown name {}; {}", shown(head(name)), near));
  }

  model::Change read_change(std::string_view name, const Entry& entry, Given& given) const {
    const std::size_t place = parse_parameter(kind_, name);
    given.add(kind_.parameters[place].name, entry);
    return {place, parse_value(kind_.parameters[place], typed(entry))};
  }

  void read_axis(const Entry& entry) {
    if (tail(entry.name).empty()) {
      throw InputError("vary is a section; write [vary], and under it lines of NAME = VALUES");
    }
    std::vector<std::string> items(entry.items.size());
    std::transform(entry.items.begin(), entry.items.end(), items.begin(), typed);
    const std::vector<std::string_view> alternatives =
        items.empty() ? split_values(entry.text)
                      : std::vector<std::string_view>(items.begin(), items.end());
    model::Axis axis = make_axis(kind_, tail(entry.name), alternatives, kMostCells / cells_);
    for (const std::size_t place : axis.parameters)
      varied_.add(kind_.parameters[place].name, entry);
    cells_ *= axis.steps();
    file_.vary.push_back(std::move(axis));
  }

  void read_expectation(const Entry& start, const std::vector<Entry>& entries) {
    model::Expectation expectation;
    Given given;
    const Entry* between = nullptr;
    for (const Entry& entry : entries) {
      at(entry, [&] {
        const std::string key = expectation_key(entry);
        if (key != "set") given.add(key, entry);
        if (key == "name") expectation.name = trim(text_of(entry));
        if (key == "metric") expectation.measure = parse_measure(kind_, text_of(entry));
        if (key == "between") between = &entry;
        if (key == "set" && !tail(entry.name).empty() &&
            !is_empty_section(tail(entry.name), entry)) {
          expectation.changes.push_back(read_change(tail(entry.name), entry, given));
        }
      });
    }
    const model::Metric metric = expectation.measure.describe(kind_);
    at(between != nullptr ? *between : start, [&] { read_bounds(between, metric, expectation); });
    if (expectation.name.empty()) expectation.name = metric.name;
    file_.expectations.push_back(std::move(expectation));
  }

  static std::string expectation_key(const Entry& entry) {
    static const std::vector<std::string> keys = {"name", "metric", "between", "set"};
    if (head(entry.name) != "set") return keys[parse_choice(entry.name, keys, "[[expect]] key")];
    if (!tail(entry.name).empty() || entry.shape == Shape::table) return "set";
    throw InputError("set takes a table; write set = { NAME = VALUE, NAME = VALUE }");
  }

  static void read_bounds(const Entry* between, const model::Metric& metric,
                          model::Expectation& expectation) {
    if (between == nullptr || between->items.size() != 2) {
      throw InputError(
          "an [[expect]] needs two bounds; write between = [LOW, HIGH], decimals with a point");
    }
    expectation.low = parse_bound(typed(between->items[0]), metric.is_yes_no());
    expectation.high = parse_bound(typed(between->items[1]), metric.is_yes_no());
    if (expectation.low > expectation.high) {
      throw InputError("between runs backwards; put the lower bound first");
    }
    if (std::isinf(expectation.low) && expectation.low == expectation.high) {
      throw InputError("no figure is between these; write [LOW, inf] or [-inf, HIGH]");
    }
    const auto is_no_chance = [](double end) { return std::isfinite(end) && (end < 0 || end > 1); };
    if (metric.is_yes_no() && (is_no_chance(expectation.low) || is_no_chance(expectation.high))) {
      throw InputError(fmt::format(
          "{} is a probability, so its bounds are from 0 to 1; write 45% as 0.45 or \"45%\"",
          shown(metric.name)));
    }
  }

  Document document_;
  const model::Kind& kind_;
  ScenarioFile file_;
  std::set<std::size_t> overridden_;
  Given given_;
  Given varied_;
  std::size_t cells_ = 1;
};

}  // namespace

ScenarioFile parse_scenario(std::string_view bytes, std::string_view origin,
                            const std::vector<std::string>& overrides) {
  return Reader(bytes, origin, overrides).read();
}

const BuiltIn* find_built_in(std::string_view name) {
  const std::string wanted = lower_case(trim(name));
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.name == wanted) return &built_in;
  }
  return nullptr;
}

}  // namespace killdice::formats
