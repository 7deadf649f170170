#include "service/report/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/display.hpp"
#include "model/wording.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostChangeColumns = 40;
constexpr std::size_t kMostListedValues = 6;
/// A rules file of more lines than this, which is about a printed page, starts folded away.
constexpr std::ptrdiff_t kMostOpenLines = 70;

/// A parameter as the job had it.
class UsedValue {
 public:
  UsedValue(const SavedParameter& saved, const ReportContent& content)
      : saved_(saved), value_(value_words(saved.declared.default_value)) {
    if (const auto other = content.values.find(saved.declared.name);
        other != content.values.end()) {
      value_ = other->second;
      is_swept_ = true;
    }
    const auto span = content.spans.find(saved.declared.name);
    if (span != content.spans.end()) span_ = span->second;
  }

  bool counts() const { return saved_.in_effect || is_swept_; }
  bool is_varied() const { return is_swept_ && value_ == kVaried; }
  bool is_default() const { return !is_varied() && value_ == value_words(saved_.usual); }
  /// This is also true of a default that was set over the scenario's own value.
  bool is_changed() const {
    return !is_varied() && (saved_.changed || value_ != value_words(saved_.declared.default_value));
  }
  /// "3", or "varied: 1 to 8".
  std::string words() const { return span_.empty() ? value_ : value_ + ": " + span_; }

 private:
  const SavedParameter& saved_;
  std::string value_;
  std::string span_;
  /// Whether the job gave it values of its own, if only one.
  bool is_swept_ = false;
};

ReportTable changes_table(const SavedJob& job, const ReportContent& content) {
  ReportTable table{
      "Changed from the defaults", {"Rule", "Here", "Default", "Meaning"}, {0, 1, 2, 3}};
  for (const SavedParameter& saved : job.parameters()) {
    const UsedValue used(saved, content);
    // The forces say which of them were varied.
    if (!used.is_changed() && !(used.is_varied() && saved.group.empty())) continue;
    table.rows.push_back({heading_of(saved.declared), used.words(),
                          used.is_default() ? "the same" : value_words(saved.usual),
                          saved.declared.help});
  }
  table.note = content.whose_rules;
  if (table.rows.empty()) {
    const bool any_varied = std::any_of(content.values.begin(), content.values.end(),
                                        [](const auto& entry) { return entry.second == kVaried; });
    table.note = any_varied ? "Nothing but what was varied." : "Nothing.";
  }
  return table;
}

ReportTable rules_from(model::Source source, const SavedJob& job, const ReportContent& content) {
  ReportTable table{{}, {"Rule", "Value used", "Meaning"}, {0, 1, 2}, {}, true};
  for (const SavedParameter& saved : job.parameters()) {
    const model::Parameter& rule = saved.declared;
    const UsedValue used(saved, content);
    if (rule.source != source || !used.counts()) continue;
    table.rows.push_back(
        {heading_of(rule), used.words(), spaced({rule.help, "(" + rule.name + ")"})});
  }
  return table;
}

/// The first of a kind's files is the scenario's own, and the others are those that it includes.
void add_rules_texts(const Json& rules, const std::string& whose, Json& texts) {
  bool is_included = false;
  for (const Json& file : rules.at("files")) {
    const std::string path = file.at("name").get<std::string>();
    const std::string name = path.substr(path.rfind('/') + 1);
    const std::string text = file.at("text").get<std::string>();
    const auto is_it = [&](const Json& known) { return known.at("text") == text; };
    const bool is_long = std::count(text.begin(), text.end(), '\n') > kMostOpenLines;
    if (std::none_of(texts.begin(), texts.end(), is_it)) {
      texts.push_back(
          {{"title",
            fmt::format("{}{}: {}", is_included ? "Included rules" : "The rules", whose, name)},
           {"text", text},
           {"folded", is_included || is_long}});
    }
    is_included = true;
  }
}

}  // namespace

std::string span_words(const analysis::Grid& grid, std::size_t axis, std::size_t column) {
  std::set<double> numbers;
  std::set<std::string> others;
  std::vector<std::string> listed;
  for (std::size_t step = 0; step < grid.axes()[axis].steps(); ++step) {
    const model::Value value = grid.value(axis, step, column);
    const std::optional<double> number = model::number_in(value);
    const bool is_new =
        number ? numbers.insert(*number).second : others.insert(value_words(value)).second;
    if (is_new && listed.size() < kMostListedValues)
      listed.push_back(formats::shortened(value_words(value), kMostChangeColumns));
  }
  const std::size_t count = numbers.size() + others.size();
  const bool is_listed = count == listed.size();
  if (!others.empty() || count <= 2)
    return is_listed ? model::list_of(listed, "or") : grouped_count(count, "value");
  std::string ends = value_words(*numbers.begin()) + " to " + value_words(*numbers.rbegin());
  const bool is_unbroken =
      *numbers.rbegin() - *numbers.begin() == static_cast<double>(count - 1) &&
      std::all_of(numbers.begin(), numbers.end(), [](double n) { return is_whole({.mean = n}); });
  if (is_unbroken) return ends;
  return is_listed ? model::list_of(listed, "or") : grouped_count(count, "value") + " from " + ends;
}

std::string changes_text(const SavedJob& job, const ReportContent& content) {
  std::vector<std::string> changes;
  for (const SavedParameter& saved : job.parameters()) {
    const UsedValue used(saved, content);
    if (!used.is_changed()) continue;
    changes.push_back(heading_of(saved.declared) + " = " +
                      formats::shortened(used.words(), kMostChangeColumns));
  }
  return changes.empty() ? "" : "With " + model::list_of(changes, "and");
}

Json forces_json(const SavedJob& job, const ReportContent& content) {
  Json groups = Json::array();
  if (!content.has_one_setting) return groups;
  for (const SavedParameter& saved : job.parameters()) {
    const UsedValue used(saved, content);
    if (saved.group.empty() || !used.counts()) continue;
    const auto is_its = [&](const Json& group) { return group.at("title") == saved.group; };
    auto group = std::find_if(groups.begin(), groups.end(), is_its);
    if (group == groups.end()) {
      // A house rule is declared after the rules that it includes, but is shown before them.
      group = groups.insert(groups.begin(),
                            Json{{"title", saved.group}, {"note", content.whose_rules}});
    }
    (*group)["entries"].push_back({{"label", heading_of(saved.declared)},
                                   {"value", used.words()},
                                   {"unusual", !used.is_default()}});
  }
  return groups;
}

std::vector<ReportTable> setting_tables(const SavedJob& job, const ReportContent& content) {
  std::vector<ReportTable> tables = content.setting;
  if (!content.has_one_setting || job.parameters().empty()) return tables;
  // That nothing was changed is worth saying only if no other table shows a change.
  ReportTable changes = changes_table(job, content);
  if (tables.empty() || !changes.rows.empty()) tables.push_back(std::move(changes));
  return tables;
}

std::string assumed_text(const SavedJob& job, const ReportContent& content) {
  const std::size_t count = rules_from(model::Source::assumed, job, content).rows.size();
  if (count == 0 || !content.has_one_setting) return {};
  return fmt::format("The answer also rests on {}.", grouped_count(count, "assumed rule"));
}

std::vector<ReportTable> rule_tables(const SavedJob& job, const ReportContent& content) {
  std::vector<ReportTable> tables;
  const auto add = [&](model::Source source, std::string title, std::string_view note) {
    ReportTable rules = rules_from(source, job, content);
    rules.title = std::move(title);
    rules.note = spaced({note, content.whose_rules});
    if (!rules.rows.empty()) tables.push_back(std::move(rules));
  };
  add(model::Source::written, "Written in the rules", "");
  add(model::Source::assumed, "Assumed rules",
      spaced({job.built_in() ? "The magazine articles leave these open," : "These are guesses,",
              "so the answer rests on the values chosen here. “killdice sensitivity” shows how far "
              "other readings move it."}));
  add(model::Source::printed, "Rules that the articles give",
      "A scenario may change these too: the value is the one that was used.");
  return tables;
}

Json rules_texts(const SavedJob& job) {
  Json texts = Json::array();
  if (job.manifest().contains("rules")) add_rules_texts(job.manifest()["rules"], "", texts);
  const Json others = job.manifest().value("other_rules", Json::object());
  for (const auto& [scenario, rules] : others.items())
    add_rules_texts(rules, job.command() == "compare" ? " of B" : "", texts);
  return texts;
}

}  // namespace killdice::service
