#include "formats/scenario_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/axis.hpp"
#include "formats/document.hpp"
#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using Shape = Entry::Shape;

const std::vector<std::string> kTopKeys = {"kind", "rules", "title", "vary", "expect"};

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
  Reader(std::string_view bytes, std::string_view origin, const std::vector<std::string>& overrides,
         const ReadRules& read)
      : document_(bytes, origin),
        file_{model::Settings(*find_kind(origin, read))},
        kind_(file_.settings.kind()) {
    for (const std::string& change : overrides) {
      const std::string_view text = unquote(change);
      if (const auto index = match_parameter(kind_, text.substr(0, text.find('=')))) {
        overridden_.insert(*index);
      }
    }
  }

  ScenarioFile read() {
    std::vector<Entry> lone_expectation;  // under [expect], with single brackets
    for (const Entry& entry : document_.entries()) {
      at(entry, [&] { check_not_a_parameter_too(entry); });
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

  const Entry* find_key(std::string_view key) const {
    for (const Entry& entry : document_.entries()) {
      if (fold(entry.name) == key) return &entry;
    }
    return nullptr;
  }

  model::SharedKind find_kind(std::string_view origin, const ReadRules& read) const {
    if (const Entry* rules = find_key("rules")) return read_rules(*rules, origin, read);
    if (const Entry* entry = find_key("kind")) {
      model::SharedKind kind;
      at(*entry, [&] {
        if (is_rules_name(text_of(*entry))) {
          throw InputError(fmt::format(
              "a rules file is named by rules, not kind; write rules = \"{}\"", entry->text));
        }
        kind = parse_kind(entry->text).shared_from_this();
      });
      return kind;
    }
    throw InputError(
        fmt::format("{}:1:1: the file does not say its kind; start it with kind = \"assault\", "
                    "\"town\" or \"barrage\", or with rules = \"NAME.kd\", above any [section]",
                    origin));
  }

  /// A mistake in the rules is told at its own index, and not at this file's.
  model::SharedKind read_rules(const Entry& entry, std::string_view origin,
                               const ReadRules& read) const {
    std::string name;
    std::string bytes;
    at(entry, [&] {
      if (!is_rules_name(text_of(entry))) {
        throw InputError(
            fmt::format("{} is not a rules file; give a name that ends in .kd", shown(entry.text)));
      }
      name = entry.text;
      replace_all(name, "\\", "/");  // as Windows writes a path
      if (!name.starts_with('/')) name.insert(0, origin.substr(0, origin.rfind('/') + 1));
      bytes = read(name);
    });
    return parse_rules(bytes, name, read);
  }

  void check_not_a_parameter_too(const Entry& entry) const {
    if (!is_scenario_key(entry.name)) return;
    const std::optional<std::size_t> parameter = match_parameter(kind_, entry.name);
    if (!parameter) return;
    throw InputError(fmt::format(
        "{} is one of a scenario file's own keys, and a parameter of {} too; rename the parameter",
        kind_.parameters[*parameter].name, kind_.name));
  }

  void read_entry(const Entry& entry) {
    const std::string key = fold(entry.name);
    if (key == "kind" || key == "rules" || key == "title") {
      given_.add(key == "title"        ? key
                 : kind_.is_built_in() ? "kind"
                                       : "the kind or the rules",
                 entry);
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
    const std::size_t index = parse_parameter(kind_, entry.name);
    given_.add(kind_.parameters[index].name, entry);
    try {
      file_.settings.set(index, parse_value(kind_.parameters[index], typed(entry)));
    } catch (const InputError&) {
      if (!overridden_.contains(index)) throw;
    }
  }

  /// A heading with nothing under it, as when its lines have been made comments.
  bool is_empty_section(std::string_view name, const Entry& entry) const {
    return entry.shape == Shape::table && is_section(fold(name));
  }

  bool is_section(const std::string& key) const {
    const auto is_in = [&](const model::Parameter& known) {
      // A rules file's attacker_squads may stand as squads under [attacker].
      return fold(known.name.substr(
                 0, known.name.find_first_of(kind_.is_built_in() ? "." : "_"))) == key;
    };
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
      throw InputError(fold(name) + " is not part of a scenario",
                       {model::Advice::Action::give_as_field, fold(name)});
    }
    const std::string near = suggest(head(name), kTopKeys);
    if (near.empty() || is_section(head(name))) return;
    throw InputError(fmt::format("unknown name {}; {}", shown(head(name)), near));
  }

  model::Change read_change(std::string_view name, const Entry& entry, Given& given) const {
    const std::size_t index = parse_parameter(kind_, name);
    given.add(kind_.parameters[index].name, entry);
    return {index, parse_value(kind_.parameters[index], typed(entry))};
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
    for (const std::size_t index : axis.parameters)
      varied_.add(kind_.parameters[index].name, entry);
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
  ScenarioFile file_;
  const model::Kind& kind_;
  std::set<std::size_t> overridden_;
  Given given_;
  Given varied_;
  std::size_t cells_ = 1;
};

/// Notepad saves firefight.kd as firefight.kd.txt, and a pipe has no name at all.
bool has_a_play_function(std::string_view bytes, std::string_view origin) {
  std::string storage;
  return contains("\n" + std::string(decode(bytes, origin, kMostScenarioBytes, storage)),
                  "\ndef play(");
}

}  // namespace

ScenarioFile parse_scenario(std::string_view bytes, std::string_view origin,
                            const std::vector<std::string>& overrides, const ReadRules& read) {
  const ReadRules read_or_refuse = read ? read : [](const std::string& name) -> std::string {
    throw InputError("there is no file " + name + " to read here");
  };
  if (!is_rules_name(origin)) {
    try {
      return Reader(bytes, origin, overrides, read_or_refuse).read();
    } catch (const InputError&) {
      if (!has_a_play_function(bytes, origin)) throw;
    }
  }
  const model::SharedKind kind = parse_rules(bytes, std::string(origin), read_or_refuse);
  return {model::Settings(*kind), kind->summary};
}

bool is_scenario_key(std::string_view name) { return match(name, kTopKeys).has_value(); }

const BuiltIn* find_built_in(std::string_view name) {
  const std::string wanted = lower_case(trim(name));
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.name == wanted) return &built_in;
  }
  return nullptr;
}

}  // namespace killdice::formats
