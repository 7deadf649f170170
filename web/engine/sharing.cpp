#include <algorithm>

#include "calls.hpp"
#include "cells.hpp"
#include "checked_executor.hpp"
#include "job.hpp"
#include "service/core/document_json.hpp"

namespace killdice::web {
namespace {

template <class Weight>
Json histogram_json(const model::BasicHistogram<Weight>& histogram) {
  return array_of(histogram.bins(), [](const auto& bin) { return Json{bin.value, bin.weight}; });
}

template <class Weight>
void read_bins(const Json& bins, model::BasicHistogram<Weight>& histogram) {
  for (const Json& bin : bins) histogram.add(bin.at(0).get<int>(), bin.at(1).get<Weight>());
}

template <class Weight>
void read_histograms(const Json& json, std::vector<model::BasicHistogram<Weight>>& histograms) {
  for (const Json& bins : json) read_bins(bins, histograms.emplace_back());
}

Json reach_json(const model::Histogram& histogram) {
  const std::optional<model::Reach>& reach = histogram.reach();
  return reach ? Json{reach->least, reach->greatest, reach->leap} : Json();
}

void read_reach(const Json& json, std::vector<model::Histogram>& histograms) {
  for (std::size_t i = 0; i < histograms.size(); ++i) {
    const Json& reach = json.at(i);
    if (reach.is_null()) continue;
    histograms[i].set_reach({reach[0].get<int>(), reach[1].get<int>(), reach[2].get<int>()});
  }
}

Json log_json(const model::BattleLog& log) {
  Json json = {{"tallies", Json::array()}, {"timeline", Json::array()}};
  for (const auto& [key, totals] : log.tallies) {
    Json by;
    if (const int* number = std::get_if<int>(&key.second)) by = *number;
    if (const auto* word = std::get_if<std::string>(&key.second)) by = *word;
    json["tallies"].push_back({key.first, by, histogram_json(totals)});
  }
  for (const auto& [key, tracked] : log.timeline)
    json["timeline"].push_back(
        {key.first, key.second, histogram_json(tracked.values), tracked.led, tracked.leader_won});
  return json;
}

model::BattleLog log_from(const Json& json) {
  model::BattleLog log;
  for (const Json& one : json.at("tallies")) {
    model::BattleLog::By by;
    if (one.at(1).is_number()) by = one[1].get<int>();
    if (one.at(1).is_string()) by = one[1].get<std::string>();
    read_bins(one.at(2), log.tallies[{one[0].get<int>(), by}]);
  }
  for (const Json& one : json.at("timeline")) {
    model::BattleLog::Tracked& tracked = log.timeline[{one.at(0).get<int>(), one.at(1).get<int>()}];
    read_bins(one.at(2), tracked.values);
    one.at(3).get_to(tracked.led);
    one.at(4).get_to(tracked.leader_won);
  }
  return log;
}

Json result_json(std::size_t task, const runner::CellResult& result) {
  const model::Problem& reason = result.skip_reason;
  Json json = {{"task", task},
               {"reason", reason.text},
               {"advice", reason.advice.action},
               {"subject", reason.advice.subject},
               {"rows", result.items},
               {"caveat", result.caveat},
               {"simd", result.instruction_set}};
  if (!result.outcome) return json;
  json["histograms"] = model::with_histograms(*result.outcome, [](const auto& histograms) {
    return array_of(histograms, [](const auto& one) { return histogram_json(one); });
  });
  json["items"] = std::visit([](const auto& held) { return Json(held.items); }, *result.outcome);
  if (const auto* tally = std::get_if<model::Tally>(&*result.outcome)) {
    json["trials"] = tally->trials;
    json["log"] = log_json(tally->log);
    json["reach"] = array_of(tally->histograms, reach_json);
  }
  return json;
}

runner::CellResult result_from(const Json& json) {
  runner::CellResult result;
  json.at("reason").get_to(result.skip_reason.text);
  json.at("advice").get_to(result.skip_reason.advice.action);
  json.at("subject").get_to(result.skip_reason.advice.subject);
  json.at("rows").get_to(result.items);
  json.at("caveat").get_to(result.caveat);
  json.at("simd").get_to(result.instruction_set);
  if (json.contains("trials")) {
    model::Tally tally;
    json.at("trials").get_to(tally.trials);
    json.at("items").get_to(tally.items);
    read_histograms(json.at("histograms"), tally.histograms);
    read_reach(json.at("reach"), tally.histograms);
    tally.log = log_from(json.at("log"));
    result.outcome = std::move(tally);
  } else if (json.contains("histograms")) {
    model::Odds odds;
    json.at("items").get_to(odds.items);
    read_histograms(json.at("histograms"), odds.distributions);
    result.outcome = std::move(odds);
  }
  return result;
}

/// Plays one worker's share of a round, and keeps the results.
class ShareExecutor : public CheckedExecutor {
 public:
  ShareExecutor(const Job& job, PageFrontEnd& front, const Json& share)
      : CheckedExecutor(job.method(), front.progress_watcher()),
        first_(share.at("first").get<std::size_t>()),
        end_(share.at("end").get<std::size_t>()),
        share_{share.at("part").get<std::uint64_t>(), share.at("parts").get<std::uint64_t>()} {}

  void play(const analysis::Round& round, const Receiver& receive) override {
    const auto task_of = [&](std::size_t later) {
      runner::Task task = round.task(first_ + later);
      task.share = share_;
      return task;
    };
    try {
      CheckedExecutor::play({"", end_ - first_, task_of},
                            [&](std::size_t later, runner::CellResult result) {
                              results_.push_back(result_json(first_ + later, result));
                              if (share_.parts == 1) receive(first_ + later, std::move(result));
                            });
    } catch (const runner::CellFault& fault) {
      faulty_task_ = first_ + fault.cell;
      results_.push_back({{"task", *faulty_task_}, {"fault", fault.what()}});
      throw runner::CellFault(fault, *faulty_task_);
    }
  }

  const Json& results() const { return results_; }
  std::optional<std::size_t> faulty_task() const { return faulty_task_; }

 private:
  std::size_t first_;
  std::size_t end_;
  runner::Share share_;
  Json results_ = Json::array();
  std::optional<std::size_t> faulty_task_;
};

/// Plays nothing, and hands over what the workers found.
class GatheringExecutor : public analysis::Executor {
 public:
  GatheringExecutor(const Job& job, const Json& shares) : Executor(job.method()) {
    for (const Json& share : shares) {
      for (const Json& json : Json::parse(share.get_ref<const std::string&>())) {
        const auto task = json.at("task").get<std::size_t>();
        if (json.contains("fault")) {
          faults_.emplace(task, json.at("fault").get<std::string>());
        } else {
          add(task, result_from(json));
        }
      }
    }
  }

  void play(const analysis::Round& round, const Receiver& receive) override {
    const auto first = faults_.begin();
    for (std::size_t task = 0; task < round.size; ++task) {
      if (has_a_fault() && (task == first->first || !results_.contains(task))) {
        throw runner::CellFault(model::Fault(first->second), first->first);
      }
      receive(task, std::move(results_.at(task)));
    }
  }

  bool has_a_fault() const { return !faults_.empty(); }

 private:
  void add(std::size_t task, const runner::CellResult& more) {
    const auto [found, is_new] = results_.emplace(task, more);
    std::optional<model::Outcome>& sum = found->second.outcome;
    if (!is_new && sum && more.outcome) {
      std::get<model::Tally>(*sum) += std::get<model::Tally>(*more.outcome);
    }
  }

  std::map<std::size_t, runner::CellResult> results_;
  std::map<std::size_t, std::string> faults_;
};

/// The cells that the executor finishes, and any fault that comes after them.
Json finished_cells(PageFrontEnd& front, const Job& job, analysis::Executor& executor) {
  Json json = {{"cells", Json::array()}};
  try {
    analysis::sweep(job.plan(), analysis::Shard{}, executor, [&](analysis::SweptCell cell) {
      json["cells"].push_back(cell_json(job.plan(), {std::move(cell)}));
    });
  } catch (const model::Fault& fault) {
    json["fault"] = front.remark(fault.what());
  }
  return json;
}

}  // namespace

Json plan_shares(PageFrontEnd& front, const Json& request) {
  const Job job(front, request.at("question"));
  const service::SweepPlan& plan = job.plan();
  return {{"tasks", plan.grid.kept_count()}, {"splits", plan.trials && !plan.precision()}};
}

Json play_share(PageFrontEnd& front, const Json& request) {
  const Job job(front, request.at("question"));
  ShareExecutor executor(job, front, request.at("share"));
  Json json = finished_cells(front, job, executor);
  json["results"] = text_of(executor.results());
  if (const std::optional<std::size_t> task = executor.faulty_task()) json["faultyTask"] = *task;
  return json;
}

Json draw_cells(PageFrontEnd& front, const Json& request) {
  const Job job(front, request.at("question"));
  return job.with_given(sweep_charts(job.plan(), request.at("cells")));
}

Json gather_shares(PageFrontEnd& front, const Json& request) {
  Job job(front, request.at("question"));
  GatheringExecutor executor(job, request.at("results"));
  return executor.has_a_fault() ? finished_cells(front, job, executor) : job.answer(executor);
}

}  // namespace killdice::web
