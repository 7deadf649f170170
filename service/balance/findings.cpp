#include "service/balance/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/axes.hpp"
#include "model/wording.hpp"
#include "service/numbers.hpp"

namespace killdice::service {
namespace {

using analysis::BalanceQuestion;
using analysis::Finalist;
using analysis::Verdict;

/// In the order of `Verdict`.
constexpr std::array<const char*, 3> kWithin = {"yes", "no", "unsure"};

std::string within_text(const Finalist& finalist) {
  return kWithin[static_cast<std::size_t>(finalist.within)];
}

}  // namespace

BalanceFindings::BalanceFindings(const BalanceQuestion& question, const analysis::Balance& found)
    : question_(question),
      found_(found),
      grid_(analysis::balance_grid(question)),
      metric_(question.measure.describe(question.settings.kind())),
      names_(grid_.varied_names()) {
  for (const model::Axis& axis : question.tune) tuned_ += axis.parameters.size();
}

std::size_t BalanceFindings::count(Verdict within) const {
  return std::count_if(found_.finalists.begin(), found_.finalists.end(),
                       [&](const Finalist& finalist) { return finalist.within == within; });
}

std::vector<std::string> BalanceFindings::plans() const {
  return {names_.begin() + static_cast<std::ptrdiff_t>(tuned_), names_.end()};
}

formats::Table BalanceFindings::table() const {
  formats::Table all{{"rank"}};
  all.columns.insert(all.columns.end(), names_.begin(), names_.end());
  all.columns.insert(all.columns.end(),
                     {"estimate", "ci_low", "ci_high", "gap", "within", "trials"});
  for (const Finalist& finalist : found_.finalists) {
    formats::Record record = {std::uint64_t{all.records.size() + 1}};
    for (const model::Value& value : grid_.values(finalist.cell)) record.emplace_back(value);
    record.emplace_back(finalist.estimate.mean);
    add_interval(record, finalist.estimate.interval);
    record.emplace_back(finalist.gap);
    record.emplace_back(within_text(finalist));
    record.push_back(formats::field_of(finalist.estimate.trials));
    all.records.push_back(std::move(record));
  }
  return all;
}

std::string BalanceFindings::sentence() const {
  const Finalist& best = found_.finalists.front();
  const Scale scale = scale_of(best);
  const std::string aim = fmt::format("within {} of {}", scale.given_size(question_.tolerance),
                                      scale.given_level(question_.target));
  std::string verdict =
      fmt::format("No setting{} brings {} {}.",
                  found_.refused > 0 ? " that this engine can reach" : "", metric_.name, aim);
  if (const std::size_t sure = count(Verdict::inside); sure > 0) {
    const bool maybe_more = found_.refused > 0 || count(Verdict::unsure) > 0 ||
                            (sure == found_.finalists.size() && sure < found_.settings);
    verdict =
        fmt::format("{}{} {} {} {}.", maybe_more ? "At least " : "", grouped_count(sure, "setting"),
                    sure == 1 ? "brings" : "bring", metric_.name, aim);
  } else if (count(Verdict::unsure) > 0) {
    verdict = fmt::format("It takes more trials to tell whether any setting brings {} {}.",
                          metric_.name, aim);
  }
  const std::string played =
      plans().empty() ? "" : ", played with " + describe(best, tuned_, names_.size());
  // Otherwise a search over what has no effect would read as a success.
  const std::vector<std::string> idle = idle_parameters();
  const std::string warning =
      idle.empty()
          ? ""
          : fmt::format("{} changed nothing in {}, so no value of {} is better than another. ",
                        model::list_of(idle, "and"), metric_.name,
                        idle.size() == 1 ? "it" : "theirs");
  return fmt::format("{}{} The nearest is {}{}, at {}.", warning, verdict,
                     describe(best, 0, tuned_), played,
                     figure_of(best.estimate, metric_.is_yes_no()).text());
}

Page BalanceFindings::page() const {
  std::vector<Column> columns = {{"rank", Align::right}};
  for (const std::string& name : names_) columns.push_back({parameter_heading(name), Align::right});
  columns.insert(columns.end(),
                 {{metric_.name, Align::right}, {.gap = 1}, {"gap", Align::right}, {"within"}});
  Listing listing{std::move(columns)};
  std::size_t rank = 0;
  for (const Finalist& finalist : found_.finalists) {
    Listing::Row row = {std::to_string(++rank)};
    for (const model::Value& value : grid_.values(finalist.cell))
      row.push_back(model::to_text(value));
    const Figure figure = figure_of(finalist.estimate, metric_.is_yes_no());
    row.insert(row.end(), {figure.value, figure.margin, gap_text(finalist), within_text(finalist)});
    listing.add(std::move(row));
  }
  return {std::move(listing), Gap{}, Paragraph{method_text()}};
}

std::vector<std::string> BalanceFindings::idle_parameters() const {
  std::vector<std::string> idle;
  idle.reserve(found_.idle_axes.size());
  for (const std::size_t axis : found_.idle_axes) idle.push_back(analysis::axis_name(grid_, axis));
  return idle;
}

std::string BalanceFindings::gap_text(const Finalist& finalist) const {
  const analysis::Estimate& found = finalist.estimate;
  if (!found.trials) return scale_of(finalist).change(finalist.gap);
  if (!found.interval) return "unclear";
  return scale_of(finalist).change(finalist.gap, {found.interval->low - question_.target,
                                                  found.interval->high - question_.target});
}

Scale BalanceFindings::scale_of(const Finalist& finalist) const {
  return {metric_.is_yes_no(), percent_decimals(finalist.estimate.trials)};
}

std::string BalanceFindings::describe(const Finalist& finalist, std::size_t first,
                                      std::size_t end) const {
  const std::vector<model::Value> values = grid_.values(finalist.cell);
  std::vector<std::string> parts;
  for (std::size_t i = first; i < end; ++i)
    parts.push_back(names_[i] + "=" + model::to_text(values[i]));
  return model::list_of(parts, "and");
}

std::string BalanceFindings::method_text() const {
  const std::string settings = grouped_count(found_.settings, "setting");
  if (found_.trials == 0) {
    const std::string refused =
        fmt::format(" The exact engine cannot reach {} more.", grouped(found_.refused));
    return fmt::format("Solved {} exactly.{}", settings, found_.refused > 0 ? refused : "");
  }
  return fmt::format(
      "Searched {} in {} trials. The figures are from fresh trials, and their intervals hold "
      "jointly at 95%.",
      settings, rounded_count(static_cast<double>(found_.trials)));
}

}  // namespace killdice::service
