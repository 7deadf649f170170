#include "service/core/background.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/sheets/shelf.hpp"
#include "model/display.hpp"
#include "model/wording.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostChangeColumns = 40;
/// A rules file of more lines than this, which is about a printed page, starts folded away.
constexpr std::ptrdiff_t kMostOpenLines = 70;

/// A parameter as the job had it.
class UsedValue {
 public:
  UsedValue(const UsedParameter& rule, const Content& content)
      : rule_(rule), value_(value_words(rule.declared.default_value)) {
    if (const auto other = content.values.find(rule.declared.name); other != content.values.end()) {
      value_ = other->second;
      is_swept_ = true;
    }
    const auto span = content.spans.find(rule.declared.name);
    if (span != content.spans.end()) span_ = span->second;
  }

  bool counts() const { return rule_.in_effect || is_swept_; }
  bool is_varied() const { return is_swept_ && value_ == kVaried; }
  bool is_default() const { return !is_varied() && value_ == value_words(rule_.usual); }
  /// This is also true of a default that was set over the scenario's own value.
  bool is_changed() const {
    return !is_varied() && (rule_.changed || value_ != value_words(rule_.declared.default_value));
  }
  /// "3", or "varied: 1 to 8".
  std::string words() const { return span_.empty() ? value_ : value_ + ": " + span_; }

 private:
  const UsedParameter& rule_;
  std::string value_;
  std::string span_;
  /// Whether the job gave it values of its own, if only one.
  bool is_swept_ = false;
};

std::vector<WordedColumn> columns_of_words(std::initializer_list<const char*> headings) {
  std::vector<WordedColumn> columns;
  for (const char* heading : headings) columns.push_back({heading, true});
  return columns;
}

WordedTable changes_table(const Results& results, const Content& content) {
  WordedTable table{"Changed from the defaults",
                    columns_of_words({"Rule", "Here", "Default", "Meaning"})};
  for (const UsedParameter& rule : results.parameters) {
    const UsedValue used(rule, content);
    // The forces say which of them were varied.
    if (!used.is_changed() && !(used.is_varied() && rule.group.empty())) continue;
    table.add({heading_of(rule.declared), used.words(),
               used.is_default() ? "the same" : value_words(rule.usual), rule.declared.help});
  }
  table.note = content.whose_rules;
  if (table.rows.empty()) {
    const bool any_varied = std::any_of(content.values.begin(), content.values.end(),
                                        [](const auto& entry) { return entry.second == kVaried; });
    table.note = any_varied ? "Nothing but what was varied." : "Nothing.";
  }
  return table;
}

WordedTable rules_from(model::Source source, const Results& results, const Content& content) {
  WordedTable table{.columns = columns_of_words({"Rule", "Value used", "Meaning"}), .folded = true};
  for (const UsedParameter& rule : results.parameters) {
    const model::Parameter& declared = rule.declared;
    const UsedValue used(rule, content);
    if (declared.source != source || !used.counts()) continue;
    table.add(
        {heading_of(declared), used.words(), spaced({declared.help, "(" + declared.name + ")"})});
  }
  return table;
}

void add_sheet(const model::SourceFile& kept, std::string_view whose, std::vector<Passage>& all) {
  constexpr std::size_t kMostShownBytes = 50'000;
  for (auto& [name, text, read_as] :
       formats::tables_to_show({kept.name.substr(kept.name.rfind('/') + 1), kept.text})) {
    if (text.size() > kMostShownBytes)
      text = text.substr(0, text.find_last_of("\r\n", kMostShownBytes) + 1) +
             "(manifest.json has the rest)\n";
    all.push_back({fmt::format("The spreadsheet{}: {}", whose, name), text, true});
  }
}

std::vector<Passage> rules_files(const Results& results, const Content& content) {
  std::vector<Passage> all;
  std::set<std::string_view> seen;
  for (const RulesFiles& rules : results.rules) {
    // With one setting, another scenario can only be the second of two.
    const char* whose = rules.scenario.empty() || !content.has_one_setting ? "" : " of B";
    for (const model::SourceFile& file : rules.files) {
      if (!seen.insert(file.text).second) continue;
      if (formats::is_sheet_name(file.name)) {
        add_sheet(file, whose, all);
        continue;
      }
      const bool is_included = &file != &rules.files.front();
      const bool is_long = std::count(file.text.begin(), file.text.end(), '\n') > kMostOpenLines;
      all.push_back({fmt::format("{}{}: {}", is_included ? "Included rules" : "The rules", whose,
                                 file.name.substr(file.name.rfind('/') + 1)),
                     file.text, is_included || is_long});
    }
  }
  return all;
}

std::vector<Forces> forces_of(const Results& results, const Content& content) {
  std::vector<Forces> groups;
  for (const UsedParameter& rule : results.parameters) {
    const UsedValue used(rule, content);
    if (rule.group.empty() || !used.counts()) continue;
    const auto is_its = [&](const Forces& group) { return group.title == rule.group; };
    auto group = std::find_if(groups.begin(), groups.end(), is_its);
    // A house rule is declared after the rules that it includes, but is shown before them.
    if (group == groups.end())
      group = groups.insert(groups.begin(), {rule.group, content.whose_rules});
    group->entries.push_back({heading_of(rule.declared), used.words(), !used.is_default()});
  }
  return groups;
}

std::vector<WordedTable> rule_tables(const Results& results, const Content& content) {
  std::vector<WordedTable> tables;
  const auto add = [&](model::Source source, std::string title, std::string_view note) {
    WordedTable rules = rules_from(source, results, content);
    rules.title = std::move(title);
    rules.note = spaced({note, content.whose_rules});
    if (!rules.rows.empty()) tables.push_back(std::move(rules));
  };
  add(model::Source::written, "Written in the rules", "");
  add(model::Source::assumed, "Assumed rules",
      spaced({results.built_in ? "The magazine articles leave these open," : "These are guesses,",
              "so the answer rests on the values chosen here. “killdice sensitivity” shows how far "
              "other readings move it."}));
  add(model::Source::printed, "Rules that the articles give",
      "A scenario may change these too: the value is the one that was used.");
  return tables;
}

}  // namespace

std::string changes_sentence(const Results& results, const Content& content, const Style& style) {
  std::vector<std::string> changes;
  for (const UsedParameter& rule : results.parameters) {
    const UsedValue used(rule, content);
    if (!used.is_changed()) continue;
    const bool as_typed = style.names && !content.values.contains(rule.declared.name);
    const std::string value = as_typed ? model::to_text(rule.declared.default_value) : used.words();
    changes.push_back(style.heading(rule.declared) + (style.names ? "=" : " = ") +
                      model::shortened(value, kMostChangeColumns));
  }
  return changes.empty() ? "" : "With " + model::list_of(changes, "and");
}

WordedTable armies_table(const Results& results, const Content& content) {
  WordedTable table{"The armies", columns_of_words({"Army", "Cost", "Units"})};
  for (const auto& [key, list] : results.facts) {
    if (!key.starts_with(kArmyFact)) continue;
    const std::string name = key.substr(kArmyFact.size());
    const std::string cost = results.fact(std::string(kCostFact) + name);
    // The reasons would be cut short in a column.
    const std::size_t reasons = cost.find(", with ");
    table.add({name, cost.substr(0, reasons), list});
    if (reasons != std::string::npos)
      table.note =
          spaced({table.note, "The army " + name + " is not legal" + cost.substr(reasons) + "."});
  }
  table.note = spaced({table.note, content.whose_rules});
  return table;
}

Background background_of(const Results& results, const Content& content) {
  Background background{.description = results.description,
                        .rules = rule_tables(results, content),
                        .files = rules_files(results, content)};
  if (!content.has_one_setting || results.parameters.empty()) return background;
  background.forces = forces_of(results, content);
  // That nothing was changed is worth saying only if no other table shows a change.
  WordedTable changes = changes_table(results, content);
  if (content.setting.empty() || !changes.rows.empty())
    background.changes.push_back(std::move(changes));
  if (const std::size_t count = rules_from(model::Source::assumed, results, content).rows.size()) {
    background.assumed =
        fmt::format("The answer also rests on {}.", grouped_count(count, "assumed rule"));
  }
  return background;
}

}  // namespace killdice::service
