#include <fmt/core.h>

#include <cmath>
#include <sstream>

#include "service/commands/sensitivity/study.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kUsualWorthRows = 30;

/// What worth.csv says of the additive fit behind its worths.
struct WorthFit {
  bool has_steps = false;
  bool is_priced = false;
  /// Empty if there were too many values to fit.
  std::optional<analysis::FitQuality> quality{};
};

WorthFit read_fit(const Study& study) {
  WorthFit fit;
  for (const auto row = study.results.table(kWorthFile); row->next();) {
    fit.has_steps = true;
    fit.is_priced |= row->figure("in_units").has_value();
    if (const std::optional<double> miss = row->figure("fit_error")) {
      fit.quality = {*miss, analysis::is_poor_fit(*miss, study.spread, study.metric.is_yes_no()),
                     row->figure("fit_margin").value_or(study.spread.margin)};
    }
  }
  return fit;
}

/// A name says what its numbers are for, where they could be taken for a total. A label does so
/// already.
std::string priced_name(const Study& study, const std::string& names) {
  if (!study.style.names) return heading_of(study.results.parameter(names));
  std::string text;
  std::istringstream parts(names);
  for (std::string name; std::getline(parts, name, '+');)
    text += (text.empty() ? "" : "+") + name + study.results.parameter(name).each;
  return text;
}

/// `is_rough` is for a poor fit, of whose own error the margin says nothing.
std::string in_units_text(const analysis::Figure& worth, bool is_the_unit, bool is_rough) {
  const auto& [value, interval] = worth;
  const bool exact = interval.low == interval.high;
  if (exact && value == 0) return "0";
  if (is_the_unit) return fmt::format("{:+g}", value);
  if (exact) return is_rough ? fmt::format("about {:+.2g}", value) : fmt::format("{:+.2f}", value);
  const bool has_a_sign = worth.longer_arm() < std::abs(value);
  return (is_rough && has_a_sign ? "about " : "") + Scale(false, 1).change(value, interval);
}

}  // namespace

bool shows_worth(const Study& study) {
  return !study.is_of_readings ||
         study.results.fact("unit") == study.results.detail<std::string>("unit");
}

WordedTable steps_table(const Study& study) {
  const std::string& unit = study.results.detail<std::string>("unit");
  const WorthFit fit = read_fit(study);
  WordedTable table{.title = "What each step is worth",
                    .columns = {{"Rule", true}, {"From"}, {"To"}, {study.change_heading("Change")}},
                    .folded = !shows_worth(study)};
  if (fit.is_priced) table.columns.push_back({"Worth, in\n" + priced_name(study, unit)});
  for (const auto row = study.results.table(kWorthFile); row->next();) {
    const std::string name = row->text("parameter");
    const auto value = [&](const char* column) {
      return study.short_value(value_entry(*row, column, study.style));
    };
    const std::optional<analysis::Figure> change = read_figure(*row, "change", "change");
    table.add({priced_name(study, name), value("from"), value("to"),
               change ? study.scale.change(change->value, change->interval) : ""});
    if (!fit.is_priced) continue;
    const std::optional<analysis::Figure> worth = read_figure(*row, "in_units", "in_units");
    table.rows.back().entries.push_back(
        worth ? in_units_text(*worth, name == unit, fit.quality && fit.quality->poor) : "–");
  }
  const std::string warning = worth_warning(study, study.style.names ? "--unit" : "unit");
  table.note =
      spaced({fit.is_priced ? "Worth comes from a fit in which the rules' effects add up." : "",
              warning.empty() ? "" : "Warning: " + warning});
  cut_rows(table, kWorthFile, study.style, kUsualWorthRows);
  return table;
}

std::string worth_warning(const Study& study, const std::string& unit_field) {
  const std::string& name = study.results.detail<std::string>("unit");
  const auto [has_steps, is_priced, fit] = read_fit(study);
  if (name.empty() || !has_steps) return {};
  const std::string unit =
      study.style.names ? priced_name(study, name) : in_quotes(study.results.parameter(name).label);
  if (!fit) return "there are too many values to fit a worth to each; take longer steps.";
  if (!is_priced) {
    return fmt::format("{} has no clear slope, so nothing can be priced in it; choose another {}.",
                       unit, unit_field);
  }
  if (!fit->poor) return {};
  if (!analysis::is_poor_fit(fit->error - fit->margin, study.spread, study.metric.is_yes_no())) {
    return fmt::format(
        "the additive fit behind each worth in {} may be poor, or the trials too few to show that "
        "it holds. What a step is worth may depend on the other values, so take it as a rough "
        "guide.",
        unit);
  }
  return fmt::format(
      "the additive fit behind each worth in {} misses a combination by {}{}. What a step is worth "
      "depends on the other values, so take it as a rough guide.",
      unit, study.scale.size(fit->error, fit->margin).text(), study.scale.unit());
}

}  // namespace killdice::service
