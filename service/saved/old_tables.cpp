#include "service/saved/old_tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace killdice::service {
namespace {

using AddedFigures = std::vector<std::optional<double>>;
/// Gives an old row's figures in the added columns. Those that it leaves off the end are empty.
using WorkOut = std::function<AddedFigures(const Rows& row)>;

class WidenedRows : public Rows {
 public:
  WidenedRows(std::string file, std::unique_ptr<Rows> old, const std::vector<std::string>& added,
              WorkOut work_out)
      : Rows(std::move(file)), old_(std::move(old)), work_out_(std::move(work_out)) {
    columns_ = old_->columns();
    columns_.insert(columns_.end(), added.begin(), added.end());
  }

  bool next() override {
    if (!old_->next()) return false;
    if (work_out_) added_ = work_out_(*old_);
    return true;
  }

 protected:
  std::string text_at(std::size_t column) const override {
    if (column < old_->columns().size()) return old_->text(columns_[column]);
    const std::optional<double> figure = figure_at(column);
    return figure ? model::to_text(*figure) : "";
  }

 private:
  std::optional<double> figure_at(std::size_t column) const override {
    if (column < old_->columns().size()) return old_->figure(columns_[column]);
    const std::size_t place = column - old_->columns().size();
    return place < added_.size() ? added_[place] : std::nullopt;
  }

  std::unique_ptr<Rows> old_;
  WorkOut work_out_;
  AddedFigures added_;
};

/// Up to release 1.1.0 check.csv kept absolute paths, which a report must not pass on. Each is cut
/// to its last part, with a number if another has that too.
class RowsWithoutPaths : public WidenedRows {
 public:
  RowsWithoutPaths(std::string file, std::unique_ptr<Rows> old)
      : WidenedRows(std::move(file), std::move(old), {}, {}) {}

 private:
  std::string text_at(std::size_t column) const override {
    std::string path = WidenedRows::text_at(column);
    if (columns_[column] != "scenario" || !path.starts_with('/')) return path;
    const std::string name = path.substr(path.rfind('/') + 1);
    std::map<std::string, std::size_t>& alike = numbers_[name];
    const std::size_t number = alike.try_emplace(path, alike.size() + 1).first->second;
    return number == 1 ? name : name + " (" + std::to_string(number) + ")";
  }

  mutable std::map<std::string, std::map<std::string, std::size_t>> numbers_;
};

std::optional<double> trials_of_each(const Results& stored) {
  const std::optional<std::uint64_t> trials = stored.usual_trials();
  return trials ? std::optional(static_cast<double>(*trials)) : std::nullopt;
}

/// Only that of exact odds is known.
std::optional<double> unsaved_margin(const Results& stored) {
  return stored.is_exact ? std::optional(0.0) : std::nullopt;
}

double arm_in(const Rows& row, std::string_view middle) {
  const std::optional<analysis::Interval> interval = row.interval("ci_low", "ci_high");
  return interval ? interval->longer_arm(row.number(middle)) : 0;
}

WorkOut add_miss(const Results& stored) {
  return [tolerance = stored.detail<double>("tolerance")](const Rows& row) -> AddedFigures {
    const std::optional<double> gap = row.figure("gap");
    if (!gap || tolerance <= 0) return {};
    return {std::abs(*gap) / tolerance};
  };
}

WorkOut add_trials(const Results& stored) {
  return [trials = trials_of_each(stored)](const Rows& /*row*/) { return AddedFigures{trials}; };
}

/// Each side is given the margin of the difference, which is wider than its own.
WorkOut add_sides(const Results& stored) {
  return [&stored](const Rows& row) {
    const bool is_chance = stored.metric(row.text("metric")).is_yes_no();
    const bool has_margin = row.figure("ci_low").has_value();
    const double arm = arm_in(row, "difference");
    const auto end = [&](double value) -> std::optional<double> {
      if (!has_margin) return std::nullopt;
      return is_chance ? std::clamp(value, 0.0, 1.0) : value;
    };
    AddedFigures added;
    for (const double mean : {row.number("a"), row.number("b")})
      added.insert(added.end(), {end(mean - arm), end(mean + arm), trials_of_each(stored)});
    return added;
  };
}

WorkOut add_spread(const Results& stored) {
  return [&stored](const Rows& row) -> AddedFigures {
    const auto exactly = [&](std::string_view column) {
      return stored.is_exact ? row.figure(column) : std::nullopt;
    };
    return {unsaved_margin(stored), exactly("saturated_share"), exactly("saturated_share"),
            trials_of_each(stored), exactly("scenario"),        exactly("scenario"),
            trials_of_each(stored)};
  };
}

/// The margin of each parameter's effect, at each of its values. That of the difference of two
/// effects is taken for the sum of theirs, which errs on the wide side.
class EffectMargins {
 public:
  explicit EffectMargins(const Results& stored) {
    for (const std::unique_ptr<Rows> row = stored.table("effects.csv"); row->next();)
      margins_[row->text("parameter")][row->text("value")] = arm_in(*row, "mean");
  }

  double of_step(const Rows& row) {
    std::map<std::string, double>& own = margins_[row.text("parameter")];
    return own[row.text("from")] + own[row.text("to")];
  }

  double of_swing(const Rows& row) {
    double widest = 0;
    for (const auto& each : margins_[row.text("parameter")]) widest = std::max(widest, each.second);
    return 2 * widest;
  }

 private:
  std::map<std::string, std::map<std::string, double>> margins_;
};

WorkOut add_swing(const Results& stored) {
  return [margins = EffectMargins(stored)](const Rows& row) mutable -> AddedFigures {
    const double arm = margins.of_swing(row);
    return {std::max(0.0, row.number("swing") - arm), row.number("swing") + arm};
  };
}

WorkOut add_change(const Results& stored) {
  return [&stored, margins = EffectMargins(stored)](const Rows& row) mutable -> AddedFigures {
    const std::optional<double> change = row.figure("change");
    if (!change) return {};
    const double arm = margins.of_step(row);
    return {*change - arm, *change + arm, unsaved_margin(stored)};
  };
}

/// A price was then fitted as if fractions of a unit could be bought, which is now its worth.
WorkOut add_worth(const Results& /*stored*/) {
  return [](const Rows& row) -> AddedFigures {
    return {std::nullopt, row.figure("price"), row.figure("price_low"), row.figure("price_high")};
  };
}

/// Columns are only ever added at the end of a table, so its last one tells how old it is, whatever
/// a user has called her parameters.
struct AddedColumns {
  /// A table that only this command's jobs have, and the old last column of one of their tables.
  std::string_view beside;
  std::string_view after;
  std::vector<std::string> columns;
  /// Null if none can be worked out. The results outlive what it gives.
  WorkOut (*prepare)(const Results& stored) = nullptr;
};

/// Oldest first, so that a table which has grown twice goes through both.
const std::vector<AddedColumns>& added_columns() {
  static const std::vector<AddedColumns> all = {
      // Since release 1.0.0.
      {"balance.csv", "trials", {"miss"}, add_miss},
      {"check.csv", "verdict", {"trials", "given", "plan"}, add_trials},
      {"compare.csv",
       "differs",
       {"a_low", "a_high", "a_trials", "b_low", "b_high", "b_trials"},
       add_sides},
      {"readings.csv",
       "saturated_share",
       {"margin", "saturated_low", "saturated_high", "trials", "scenario_low", "scenario_high",
        "scenario_trials"},
       add_spread},
      {"sensitivity.csv", "monotone", {"swing_low", "swing_high"}, add_swing},
      {"worth.csv", "fit_error", {"change_low", "change_high", "fit_margin"}, add_change},
      // Since release 1.1.0.
      {"mix.csv", "dominated", {"take_it"}},
      {"prices.csv", "worst_estimate", {"count", "worth", "worth_low", "worth_high"}, add_worth},
      {"prices.csv", "trials", {"score", "score_low", "score_high"}}};
  return all;
}

/// Release 1.0.0 took one target, and wrote no goals.csv.
formats::Table goals_of_one_target(const Results& stored) {
  const double target = stored.detail<double>("target");
  const double tolerance = stored.detail<double>("tolerance");
  formats::Table goals{
      {"rank", "goal", "metric", "estimate", "ci_low", "ci_high", "low", "high", "within"}};
  for (const std::unique_ptr<Rows> row = stored.table("balance.csv"); row->next();) {
    const auto figure = [&](const char* column) { return formats::field_of(row->figure(column)); };
    goals.records.push_back({formats::field_of(row->count("rank")),
                             stored.interest + "=" + model::to_text(target), stored.interest,
                             figure("estimate"), figure("ci_low"), figure("ci_high"),
                             target - tolerance, target + tolerance, row->text("within")});
  }
  return goals;
}

}  // namespace

void add_todays_tables(Results& results) {
  const auto stored = std::make_shared<const Results>(results);
  std::shared_ptr<const formats::Table> goals;
  if (results.has_table("balance.csv") && !results.has_table("goals.csv")) {
    goals = std::make_shared<const formats::Table>(goals_of_one_target(results));
    results.files.emplace_back("goals.csv");
  }
  results.table = [stored, goals](const std::string& file) {
    if (goals && file == "goals.csv") return rows_of(file, *goals);
    std::unique_ptr<Rows> rows = stored->table(file);
    for (const AddedColumns& added : added_columns()) {
      if (!stored->has_table(added.beside) || rows->columns().back() != added.after) continue;
      rows = std::make_unique<WidenedRows>(file, std::move(rows), added.columns,
                                           added.prepare ? added.prepare(*stored) : WorkOut());
    }
    if (file == "check.csv") rows = std::make_unique<RowsWithoutPaths>(file, std::move(rows));
    return rows;
  };
}

}  // namespace killdice::service
