#include "service/commands/sweep/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/measure.hpp"
#include "formats/values.hpp"
#include "language/expression/code.hpp"
#include "service/commands/sweep/fairness.hpp"
#include "service/commands/sweep/present.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/commands/sweep/tables.hpp"
#include "service/commands/sweep/up_to_a_fault.hpp"
#include "service/controls.hpp"
#include "service/scenery/scenery.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

/// The cells of which one thing has to be said, and the first of them.
class Remarks {
 public:
  void add(const CellRow& row) {
    if (cells_++ > 0) return;
    first_cell_ = row.cell;
    first_reason_ = row.reason;
  }

  void note(Answer& answer, const SweepPlan& plan, std::size_t of_cells,
            const std::string& what_happened) const {
    if (cells_ == 0) return;
    if (plan.grid.size() == 1) return answer.notes.push_back(first_reason_);
    answer.notes.push_back(fmt::format(
        "{} of {} {} {}; in cell {}, {}", grouped(cells_), grouped_count(of_cells, "cell"),
        cells_ == 1 ? "was" : "were", what_happened, first_cell_ + 1, first_reason_));
  }

 private:
  std::size_t cells_ = 0;
  std::size_t first_cell_ = 0;
  std::string first_reason_;
};

std::string idle_note(const model::Settings& settings, const model::Parameter& parameter) {
  const std::string why = why_idle(settings, parameter);
  return fmt::format("{} changed nothing: {}", parameter.name,
                     why.empty() ? "every value gave the same results" : why);
}

}  // namespace

SweepInquiry::SweepInquiry(const Request& request, Command command)
    : Inquiry(request.front),
      plan_(std::make_shared<SweepPlan>(read_plan(request, command))),
      shard_(read_shard(request)) {}

JobSpec SweepInquiry::job() const {
  const model::Scenario first = analysis::first_playable(*plan_, plan_->method, front().stop());
  JobSpec spec = plan_->job_spec();
  spec.shard = shard_;
  if (plan_->kind().scenery) spec.scenery = plan_->kind().scenery(first);
  spec.figures = sure_figures(*plan_);
  for (std::string& name : scenery_names(spec.scenery, true))
    spec.figures.push_back(std::move(name));
  return spec;
}

void SweepInquiry::check_columns(Tables wanted) const {
  const std::vector<std::string> names = sweep_table_names(*plan_);
  const std::vector<std::vector<std::string>> tables = sweep_table_columns(*plan_);
  for (std::size_t i = 0; i < (wanted == Tables::all ? tables.size() : 1); ++i) {
    std::vector<std::string> columns = tables[i];
    // Readers take this column for the cells' names, whether or not they have any.
    if (wanted == Tables::all && !plan_->grid.has_labels()) columns.emplace_back("label");
    require_distinct_columns(plan_->kind(), names[i], columns);
  }
}

std::string SweepInquiry::reason_for(const analysis::SweptCell& cell) const {
  if (!cell.ran()) return front().worded(cell.result.skip_reason);
  if (!cell.has_figures()) {
    return fmt::format("no trial {} '{}'", cell.played ? "fits" : "can fit", plan_->given()->text);
  }
  if (!cell.short_of_precision) return plan_->grid.illegal_army(cell.cell);
  if (cell.played < plan_->trials) {  // only a merge takes such a cell as it is
    return fmt::format("an earlier release stopped short of the precision of {}",
                       plan_->half_width.value_or(0));
  }
  return fmt::format("the precision of {} was not reached at the cap of {} trials; raise {}",
                     plan_->half_width.value_or(0), plan_->trials.value_or(0),
                     front().name_of(Field::trials));
}

std::vector<std::size_t> SweepInquiry::play(analysis::Executor& executor,
                                            const std::function<void(analysis::SweptCell)>& take) {
  if (!outlasts_a_fault_) return analysis::sweep(*plan_, shard_, executor, take);
  UpToAFault careful(executor);
  try {
    return analysis::sweep(*plan_, shard_, careful, take);
  } catch (const model::Fault& fault) {
    if (!careful.has_given_all()) throw;
    fault_ = fault;
    return {};
  }
}

Answer SweepInquiry::find_answer(analysis::Executor& executor) {
  Answer answer;
  std::size_t cells = 0;
  Remarks skipped;
  Remarks unfit;
  Remarks imprecise;
  Remarks illegal;
  const model::Metric metric = plan_->measure.describe(plan_->kind());
  SweepSummary summary(plan_->grid, metric, can_be_fair(plan_->metrics(), metric));
  std::optional<model::Problem> none_ran;
  const auto take = [&](analysis::SweptCell cell) {
    // The exact engine may refuse a rules file only once it has tried.
    if (cells == 0 || cell.ran()) {
      none_ran = cell.ran() ? std::nullopt : std::optional(cell.result.skip_reason);
    }
    if (none_ran && plan_->grid.axes().empty()) throw model::InputError(*none_ran);
    std::string reason = reason_for(cell);
    const CellRow row{std::move(cell), std::move(reason)};
    ++cells;
    answer.short_of_precision |= row.short_of_precision;
    Remarks& of_played = row.short_of_precision ? imprecise : illegal;
    if (!row.reason.empty()) (row.has_figures() ? of_played : row.ran() ? unfit : skipped).add(row);
    if (row.has_figures()) summary.add(row.cell, row.estimates[plan_->interest()]);
    if (row.has_figures() && plan_->grid.size() == 1) {
      answer.sentence = run_sentence(metric, row.estimates[plan_->interest()],
                                     usual_span(row.outcome(), plan_->interest()));
    }
    if (sink_) sink_(row);
  };
  const std::vector<std::size_t> idle = play(executor, take);

  if (plan_->grid.size() > 1) answer.sentence = summary.sentence();
  if (const model::Expression* given = plan_->given())
    answer.sentence = given_sentence(given->text, answer.sentence);
  if (shard_ && shard_->count > 1) answer.sentence.clear();  // a piece has seen only a part
  if (none_ran && needs_a_cell_ && !shard_) {
    throw model::InputError(none_ran->after("every cell was skipped; in the first, "));
  }

  skipped.note(answer, *plan_, cells, "skipped");
  unfit.note(answer, *plan_, cells, "left without figures");
  illegal.note(answer, *plan_, cells, "played with an army that is not legal");
  imprecise.note(answer, *plan_, cells, "short of " + front().name_of(Field::precision));
  for (const std::size_t parameter : idle) {
    answer.notes.push_back(idle_note(plan_->grid.base(), plan_->kind().parameter(parameter)));
  }
  return answer;
}

std::optional<std::size_t> read_sort(const Request& request, const SweepPlan& plan) {
  return request.read(Field::sort, [&](const std::string& text) {
    const model::Expressions& counted = plan.measure.expressions;
    const model::Measure measure = formats::parse_measure(plan.kind(), text, counted);
    if (measure.expressions.empty()) return measure.metric;
    for (std::size_t index = 0; index < counted.size(); ++index) {
      if (!counted[index].is_given &&
          language::means_the_same(counted[index], measure.expressions[0])) {
        return measure.metric + index;
      }
    }
    throw model::InputError(fmt::format("an expression is counted only as a metric; add {} '{}'",
                                        request.name_of(Field::metric), text));
  });
}

}  // namespace killdice::service
