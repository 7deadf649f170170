#include "formats/scenario_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "formats/axis.hpp"
#include "formats/document.hpp"
#include "formats/encoding.hpp"
#include "formats/entries.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/own_metrics.hpp"
#include "formats/play.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;

const std::vector<std::string> kTopKeys = {"kind", "rules", "title", "vary", "expect"};
/// With those that give way to a parameter of the same name.
const std::vector<std::string> kAllKeys = {"kind",        "rules",   "title",   "vary",   "expect",
                                           "description", "settled", "extends", "metrics"};

/// What a file needs of whoever names it.
struct Context {
  const std::vector<std::string>& overrides;
  const ReadRules& read;
  /// The files that lead to it by `extends`, and then itself.
  std::vector<std::string> chain;
  /// Those of the overrides, and of the files that lead to it.
  SheetSwaps swaps{};
};

ScenarioFile parse_in(std::string_view bytes, const Context& context);

/// A file's name as another file gives it.
std::string beside(std::string_view origin, std::string name) {
  replace_all(name, "\\", "/");  // as Windows writes a path
  if (!name.starts_with('/')) name.insert(0, origin.substr(0, origin.rfind('/') + 1));
  return name;
}

/// An earlier swap of the same sheet stands.
void add_swap(SheetSwaps& swaps, std::string_view name, std::string file) {
  if (is_sheet_name(file)) swaps.emplace(model::loose_key(unquote(name)), std::move(file));
}

class Reader {
 public:
  Reader(std::string_view bytes, const Context& context)
      : context_(context),
        origin_(context.chain.back()),
        document_(bytes, origin_),
        swaps_(all_swaps()),
        file_(starting_point()),
        kind_(file_.settings.kind()),
        axes_(kind_) {
    for (const std::string& change : context.overrides) {
      const std::string_view text = unquote(change);
      if (const auto index = match_parameter(kind_, text.substr(0, text.find('=')))) {
        overridden_.insert(*index);
      }
    }
  }

  ScenarioFile read() {
    for (const Entry& entry : document_.entries()) {
      at_entry(document_, entry, [&] {
        check_not_a_parameter_too(entry);
        if (head(entry.name) != "expect") read_entry(entry);
      });
    }
    file_.metrics = read_own_metrics(kind_, file_.metrics, metric_lines_);
    file_.expectations = read_expectations(document_, kind_, file_.metrics);
    return std::move(file_);
  }

 private:
  SheetSwaps all_swaps() const {
    SheetSwaps swaps = context_.swaps;
    for (const Entry& entry : document_.entries()) {
      if (entry.shape == Entry::Shape::text && !contains(entry.name, "."))
        add_swap(swaps, entry.name, beside(origin_, entry.text));
    }
    return swaps;
  }

  const Entry* find_key(std::string_view key) const {
    for (const Entry& entry : document_.entries()) {
      if (fold(entry.name) == key) return &entry;
    }
    return nullptr;
  }

  ScenarioFile starting_point() const {
    const model::SharedKind kind = own_kind();
    const Entry* extends = find_key("extends");
    if (kind && (extends == nullptr || match_parameter(*kind, extends->name))) {
      return {.settings = model::Settings(*kind), .swaps = swaps_};
    }
    if (extends == nullptr) {
      throw InputError(
          fmt::format("{}:1:1: the file does not say its kind; start it with kind = \"assault\", "
                      "\"town\" or \"barrage\", or with rules = \"NAME.kd\", above any [section]",
                      origin_));
    }
    ScenarioFile base = read_extended(*extends);
    if (kind && *kind != base.settings.kind()) {
      throw InputError(
          fmt::format("{}: {} is for {}, and this file for {}; take out this file's kind or rules",
                      document_.place(*extends), extends->text, with_article(base.settings.kind()),
                      with_article(*kind)));
    }
    return {.settings = std::move(base.settings),
            .settled = std::move(base.settled),
            .metrics = std::move(base.metrics),
            .extends = extends->text,
            .swaps = std::move(base.swaps)};
  }

  /// Null if the file names none. A mistake in the rules is told at its own place, and not at this
  /// file's.
  model::SharedKind own_kind() const {
    if (const Entry* rules = find_key("rules")) {
      std::string bytes;
      at_entry(document_, *rules, [&] {
        if (!is_rules_name(text_of(*rules))) {
          throw InputError(fmt::format("{} is not a rules file; give a name that ends in .kd",
                                       shown(rules->text)));
        }
        bytes = context_.read(beside(origin_, rules->text));
      });
      return parse_rules(bytes, beside(origin_, rules->text), context_.read, swaps_);
    }
    model::SharedKind kind;
    if (const Entry* entry = find_key("kind")) {
      at_entry(document_, *entry, [&] {
        if (is_rules_name(text_of(*entry))) {
          throw InputError(fmt::format(
              "a rules file is named by rules, not kind; write rules = \"{}\"", entry->text));
        }
        kind = parse_kind(entry->text).shared_from_this();
      });
    }
    return kind;
  }

  ScenarioFile read_extended(const Entry& entry) const {
    Context next = context_;
    next.swaps = swaps_;
    std::string bytes;
    at_entry(document_, entry, [&] {
      if (const BuiltIn* built_in = find_built_in(text_of(entry))) {
        next.chain = {std::string(built_in->name)};
        bytes = built_in->toml;
        return;
      }
      if (!lower_case(entry.text).ends_with(".toml") && !is_rules_name(entry.text)) {
        throw InputError(
            fmt::format("{} is not a scenario; give a name that ends in .toml, or that of a "
                        "built-in scenario",
                        shown(entry.text)));
      }
      next.chain.push_back(beside(origin_, entry.text));
      check_no_circle(next.chain);
      bytes = context_.read(next.chain.back());
    });
    return parse_in(bytes, next);
  }

  static void check_no_circle(const std::vector<std::string>& chain) {
    const auto is_the_last = [&](const std::string& name) {
      return std::filesystem::path(name).lexically_normal() ==
             std::filesystem::path(chain.back()).lexically_normal();
    };
    const auto first = std::find_if(chain.begin(), chain.end(), is_the_last);
    if (first + 1 != chain.end()) {
      std::string circle = *first;
      for (auto name = first + 1; name != chain.end(); ++name) circle += " extends " + *name;
      throw InputError(circle +
                       ", which is a circle; let one of them say its kind or rules instead");
    }
    if (chain.size() <= kMostExtended) return;
    throw InputError(
        fmt::format("more than {} files extend one another, perhaps in a circle; shorten the chain",
                    kMostExtended));
  }

  void check_not_a_parameter_too(const Entry& entry) const {
    if (!is_scenario_key(entry.name)) return;
    const std::optional<std::size_t> parameter = match_parameter(kind_, entry.name);
    if (!parameter) return;
    throw InputError(fmt::format(
        "{} is one of a scenario file's own keys, and a parameter of {} too; rename the parameter",
        kind_.parameter(*parameter).name, kind_.name));
  }

  void read_entry(const Entry& entry) {
    const std::string key = fold(entry.name);
    if (key == "kind" || key == "rules") {
      given_.add(kind_.is_built_in() ? "kind" : "the kind or the rules", entry);
    } else if (is_empty_section(kind_, entry.name, entry)) {
      return;
    } else if (head(entry.name) == "vary") {
      if (tail(entry.name).empty()) {
        throw InputError("vary is a section; write [vary], and under it lines of NAME = VALUES");
      }
      axes_.read(entry, file_.vary);
    } else if (match_parameter(kind_, entry.name) || !read_own_key(key, entry)) {
      check_not_misplaced(entry);
      read_setting(entry);
    }
  }

  /// Returns false if the entry is none of these.
  bool read_own_key(const std::string& key, const Entry& entry) {
    if (key == "title") {
      file_.title = trim(text_of(entry));
    } else if (key == "description") {
      file_.description = trim(text_of(entry));
    } else if (key == "settled") {
      read_settled(entry);
    } else if (head(entry.name) == "metrics") {
      read_metric_line(entry);
    } else if (head(entry.name) == "play" && !is_section(kind_, "play")) {
      read_play_line(entry);
    } else if (key != "extends") {
      return false;
    }
    given_.add(key, entry);
    return true;
  }

  void read_settled(const Entry& entry) {
    std::vector<std::string_view> names;
    for (const Entry& item : entry.items) names.emplace_back(text_of(item));
    if (entry.shape != Entry::Shape::list) names = split_values(text_of(entry));
    for (const std::string_view name : names) {
      const std::size_t index = parse_parameter(kind_, name);
      if (std::count(file_.settled.begin(), file_.settled.end(), index) == 0)
        file_.settled.push_back(index);
    }
  }

  void read_play_line(const Entry& entry) {
    const std::string_view name = tail(entry.name);
    if (entry.shape == Entry::Shape::table) return;
    const model::Choices& choices = kind_.choices;
    if (choices.empty())
      throw InputError(with_article(kind_) +
                       " has no choose, so there is nobody to play; take [play] out");
    if (fold(name) == "practice" &&
        !match_word(name, {choices.sides.begin(), choices.sides.end()})) {
      file_.settings.play().practice = parse_practice(typed(entry));
      return;
    }
    if (!name.empty() && !match_word(name, {choices.sides.begin(), choices.sides.end()}) &&
        (match(name, kAllKeys) || match_parameter(kind_, name)))
      throw InputError(shown(name) + " stands under [play]; move it above the first [section]");
    set_play(file_.settings, name.empty() ? std::nullopt : std::optional(parse_side(choices, name)),
             text_of(entry),
             [&](const std::string& file) { return context_.read(beside(origin_, file)); });
  }

  void read_metric_line(const Entry& entry) {
    const std::string name(tail(entry.name));
    if (name.empty()) {
      throw InputError(
          "metrics is a section; write [metrics], and under it lines of NAME = \"EXPRESSION\"");
    }
    if (match(name, kAllKeys) || match_parameter(kind_, name)) {
      throw InputError(
          fmt::format("{} stands under [metrics]; move it above the first [section], or give the "
                      "metric another name",
                      shown(name)));
    }
    metric_lines_.push_back({document_.place(entry), name, text_of(entry)});
  }

  void read_setting(const Entry& entry) {
    const std::size_t index = parse_parameter(kind_, entry.name);
    given_.add(kind_.parameter(index).name, entry);
    if (kind_.parameter(index).domain.names_a_sheet && is_sheet_name(entry.text)) return;
    try {
      file_.settings.set(index, parse_value(kind_.parameter(index), typed(entry)));
    } catch (const InputError&) {
      if (!overridden_.contains(index)) throw;
    }
  }

  /// Refuses, in better words than "unknown parameter", what is near to something else.
  void check_not_misplaced(const Entry& entry) const {
    const std::string& name = entry.name;
    if (match_parameter(kind_, name)) return;
    if (match(tail(name), kAllKeys) || match_parameter(kind_, tail(name))) {
      if (is_section(kind_, head(name))) {
        throw InputError(fmt::format("{} stands under [{}]; move it above the first [section]",
                                     shown(tail(name)), head(name)));
      }
    }
    if (match(name, {"trials", "seed", "engine", "threads", "precision", "metric"})) {
      throw InputError(fold(name) + " is not part of a scenario",
                       {model::Advice::Action::give_as_field, fold(name)});
    }
    const std::string near = suggest(head(name), kAllKeys);
    if (near.empty() || is_section(kind_, head(name))) return;
    throw InputError(fmt::format("unknown name {}; {}", shown(head(name)), near));
  }

  const Context& context_;
  const std::string& origin_;
  Document document_;
  SheetSwaps swaps_;
  ScenarioFile file_;
  const model::Kind& kind_;
  std::set<std::size_t> overridden_;
  GivenNames given_;
  AxisReader axes_;
  std::vector<MetricLine> metric_lines_;
};

ScenarioFile parse_in(std::string_view bytes, const Context& context) {
  const std::string& origin = context.chain.back();
  if (!is_rules_name(origin)) {
    try {
      return Reader(bytes, context).read();
    } catch (const InputError&) {
      if (!has_a_play_function(bytes, origin)) throw;
    }
  }
  const model::SharedKind kind = parse_rules(bytes, origin, context.read, context.swaps);
  return {.settings = model::Settings(*kind), .title = kind->summary, .swaps = context.swaps};
}

}  // namespace

ScenarioFile parse_scenario(std::string_view bytes, std::string_view origin,
                            const std::vector<std::string>& overrides, const ReadRules& read) {
  const ReadRules read_or_refuse = read ? read : [](const std::string& name) -> std::string {
    throw InputError("there is no file " + name + " to read here");
  };
  Context context{overrides, read_or_refuse, {std::string(origin)}};
  for (auto change = overrides.rbegin(); change != overrides.rend(); ++change) {
    const std::string_view text = unquote(*change);
    const std::size_t equals = text.find('=');
    if (equals != kNone)
      add_swap(context.swaps, text.substr(0, equals),
               std::string(unquote(text.substr(equals + 1))));
  }
  ScenarioFile file = parse_in(bytes, context);
  const model::Kind& kind = file.settings.kind();
  std::erase_if(file.swaps, [&](const auto& swap) {
    const std::optional<std::size_t> index = kind.find_parameter(swap.first);
    return !index || !kind.parameter(*index).domain.names_a_sheet;
  });
  return file;
}

bool has_a_play_function(std::string_view bytes, std::string_view origin) {
  std::string storage;
  return contains("\n" + std::string(decode(bytes, origin, kMostScenarioBytes, storage)),
                  "\ndef play(");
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
