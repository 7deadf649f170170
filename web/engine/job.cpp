#include "job.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cells.hpp"
#include "description.hpp"
#include "formats/csv_reader.hpp"
#include "service/commands/balance/inquiry.hpp"
#include "service/commands/check/inquiry.hpp"
#include "service/commands/compare/inquiry.hpp"
#include "service/commands/matchups/inquiry.hpp"
#include "service/commands/price/inquiry.hpp"
#include "service/commands/sensitivity/inquiry.hpp"
#include "service/commands/sweep/csv.hpp"
#include "service/core/manifest.hpp"
#include "service/report/brief.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::web {
namespace {

/// A page keeps all of a sweep's tables in memory.
constexpr std::size_t kMostPageCells = 3000;

/// A result file.
struct Csv {
  std::string name;
  std::string text{};
};

/// A's files go in a folder of their own, if any has the name of one of B's and another text.
Game set_apart(Game a, const Game& b) {
  const auto clashes = [&](const auto& file) {
    return b.files.contains(file.first) && b.files.at(file.first) != file.second;
  };
  if (std::none_of(a.files.begin(), a.files.end(), clashes)) return a;
  const std::string folder = "pinned/";
  if (a.files.contains(a.scenario)) a.scenario.insert(0, folder);
  for (auto& [name, text] : std::exchange(a.files, {})) {
    a.files[normal_name(folder + name)] = std::move(text);
  }
  return a;
}

std::unique_ptr<service::Inquiry> inquiry_for(const std::string& command,
                                              const service::Request& request) {
  using namespace service;
  if (command == "run") return std::make_unique<SweepInquiry>(request, SweepInquiry::Command::run);
  if (command == "sweep") {
    return std::make_unique<SweepInquiry>(request, SweepInquiry::Command::sweep);
  }
  if (command == "compare") return std::make_unique<CompareInquiry>(request);
  if (command == "balance") return std::make_unique<BalanceInquiry>(request);
  if (command == "sensitivity") return std::make_unique<SensitivityInquiry>(request);
  if (command == "check") return std::make_unique<CheckInquiry>(request);
  if (command == "matchups") return std::make_unique<MatchupsInquiry>(request);
  if (command == "price") return std::make_unique<PriceInquiry>(request);
  throw model::InputError("there is no command " + command);
}

/// Only what killdice would write as a number is taken for one.
Json entry_json(const formats::CsvField& field) {
  const std::string text = field.text();
  if (text.empty()) return {};
  if (text == "true" || text == "false") return text == "true";
  const formats::Field entry = formats::own_field(text);
  if (const auto* number = std::get_if<double>(&entry)) return *number;
  return formats::without_apostrophes(text);
}

Json table_json(const Csv& csv) {
  formats::CsvReader reader(csv.text, ',');
  reader.next();
  const auto heading = [](const formats::CsvField& field) {
    const Json entry = entry_json(field);
    return entry.is_string() ? entry : Json(field.text());
  };
  Json table = {{"name", csv.name}, {"columns", array_of(reader.fields(), heading)}};
  Json rows = Json::array();
  while (reader.next()) rows.push_back(array_of(reader.fields(), entry_json));
  table["csv"] = csv.text;
  table["rows"] = std::move(rows);
  return table;
}

/// The report's words, from the files that the program would have written.
Json brief_of(const service::JobSpec& spec, const service::Answer& answer,
              const std::vector<Csv>& tables) {
  service::JobState state{.complete = true, .analysis = answer.details};
  state.analysis.emplace_back("answer", answer.sentence);
  for (const Csv& table : tables) state.files[table.name] = {};
  const auto open = [&](const std::string& name) {
    const auto is_named = [&](const Csv& table) { return table.name == name; };
    const auto found = std::find_if(tables.begin(), tables.end(), is_named);
    if (found == tables.end()) throw service::DamagedResults("there is no " + name);
    return std::make_unique<std::istringstream>(found->text);
  };
  return Json::parse(service::report_brief(service::manifest_text(spec, state), open));
}

Json headings_of(const service::JobSpec& spec) {
  const model::Kind& kind = spec.settings.kind();
  Json all = Json::object();
  for (const auto& metrics : {spec.other_metrics, kind.metrics_with(spec.measure.expressions)}) {
    for (const model::Metric& metric : metrics) all[metric.name] = service::heading_of(metric);
  }
  for (const model::Parameter& one : kind.parameters) all[one.name] = service::heading_of(one);
  return all;
}

Json details_of(const service::Answer& answer) {
  Json all = Json::object();
  for (const auto& [name, detail] : answer.details) {
    all[name] = std::visit([](const auto& held) { return Json(held); }, detail);
  }
  return all;
}

}  // namespace

Job::Job(PageFrontEnd& front, const Json& question)
    : front_(front), asking_(front, question.at("command").get<std::string>()) {
  const Game game = question.at("game").get<Game>();
  if (question.at("command") == "compare") {
    asking_.add_game(set_apart(question.at("pinned").get<Game>(), game), service::Field::set_a);
    asking_.add_game(game, service::Field::set_b);
  } else {
    asking_.add_game(game);
  }
  asking_.add_fields(question.value("fields", Json::array()));
  front.watch(asking_.request().scenarios.back().file.value().metrics);
  inquiry_ = inquiry_for(question.at("command").get<std::string>(), asking_.request());
  inquiry_->check_columns(service::Inquiry::Tables::all);
  sweep_ = dynamic_cast<service::SweepInquiry*>(inquiry_.get());
  if (sweep_ != nullptr && plan().given() != nullptr) front.watch({*plan().given()});
  if (sweep_ != nullptr && plan().grid.size() > kMostPageCells) {
    throw model::InputError(fmt::format(
        "{}: these values make {} cells, and the most on the page is {}; take longer steps, or use "
        "the killdice program",
        front.name_of(service::Field::vary), service::grouped(plan().grid.size()),
        service::grouped(kMostPageCells)));
  }
}

const service::SweepPlan& Job::plan() const {
  if (sweep_ == nullptr) throw std::logic_error("only a run or a sweep has cells");
  return sweep_->plan();
}

Json Job::answer(analysis::Executor& executor) {
  const service::JobSpec spec = inquiry_->job();
  Json json = Json::object();
  std::vector<Csv> tables;
  std::optional<service::SweepCsv> csv;
  std::optional<SweepJson> cells;
  if (sweep_ != nullptr) {
    for (const std::string& name : spec.files) tables.push_back({name});
    csv.emplace(plan(),
                [&](std::size_t table, std::string_view lines) { tables[table].text += lines; });
    if (!plan().grid.axes().empty()) json["sweep"] = cells.emplace(plan()).outline();
    sweep_->send_cells_to([&](const service::CellRow& row) {
      csv->add(row);
      if (cells) return json["sweep"]["cells"].push_back(cells->cell(row));
      if (row.has_figures()) json["odds"] = odds_json(plan(), row);
    });
  }
  const service::Answer answer = inquiry_->answer(executor);
  for (const service::NamedTable& table : answer.tables) {
    tables.push_back({table.name, formats::to_csv(table.table)});
  }
  if (const auto* compared = dynamic_cast<const service::CompareInquiry*>(inquiry_.get())) {
    json["differences"] =
        array_of(service::what_differs(compared->question()), [](const auto& row) {
          return Json{{"heading", row.heading}, {"a", row.a}, {"b", row.b}};
        });
  }

  Json brief = brief_of(spec, answer, tables);
  json.update({{"title", spec.title},
               {"changes", brief["changes"]},
               {"sentence", brief["answer"]},
               {"method", brief["method"]},
               {"quality", executor.is_exact() ? "exact" : "sampled"},
               {"met", answer.met},
               {"notes", front_.notes(answer.notes)},
               {"worded", brief["tables"]},
               {"details", details_of(answer)},
               {"drawing", brief["drawing"]},
               {"headings", headings_of(spec)},
               {"metric", metric_json(spec.measure.describe(spec.settings.kind()))},
               {"scenery", spec.scenery.empty() ? Json::object() : Json::parse(spec.scenery)},
               {"commandLine", asking_.command_line()},
               {"commandFiles", asking_.files()}});
  json["tables"] = array_of(tables, table_json);
  return json;
}

}  // namespace killdice::web
