#include "job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells.hpp"
#include "service/commands/sweep/tables.hpp"
#include "service/core/document_json.hpp"
#include "service/core/document_of.hpp"
#include "service/core/registry.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::web {
namespace {

/// A page keeps all of a sweep's tables in memory.
constexpr std::size_t kMostPageCells = 3000;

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

/// An entry of a workbook. A parameter's list is written as it is typed.
Json entry_json(const formats::Field& field) {
  const auto* value = std::get_if<model::Value>(&field);
  if (value == nullptr) {
    if (const auto* count = std::get_if<std::uint64_t>(&field)) return *count;
    if (const auto* figure = std::get_if<double>(&field)) return *figure;
    if (const auto* text = std::get_if<std::string>(&field)) return *text;
    return {};
  }
  if (const auto* flag = std::get_if<bool>(value)) return *flag;
  if (const std::optional<double> number = model::number_in(*value)) return *number;
  return model::to_text(*value);
}

Json file_json(const service::NamedTable& file) {
  const auto row_json = [](const formats::Record& row) { return array_of(row, entry_json); };
  Json json = {
      {"name", file.name}, {"columns", file.table.columns}, {"csv", formats::to_csv(file.table)}};
  json["rows"] = array_of(file.table.records, row_json);
  return json;
}

/// The page's own charts come first, in place of any of the same names.
void lead_with(std::vector<service::Chart> charts, std::vector<service::Chart>& figures) {
  for (const service::Chart& own : charts) {
    std::erase_if(figures, [&](const service::Chart& chart) { return chart.name == own.name; });
  }
  figures.insert(figures.begin(), std::move_iterator(charts.begin()),
                 std::move_iterator(charts.end()));
}

}  // namespace

Job::Job(PageFrontEnd& front, const Json& question)
    : front_(front), asking_(front, question.at("command").get<std::string>()) {
  const auto name = question.at("command").get<std::string>();
  const service::Command* const command = service::find_command(name);
  if (command == nullptr || command->inquire == nullptr) {
    throw model::InputError("there is no command " + name);
  }
  const Game game = question.at("game").get<Game>();
  if (command->operands.size() == 2) {
    asking_.add_game(set_apart(question.at("pinned").get<Game>(), game),
                     command->operands.front().changes);
  }
  asking_.add_game(game, command->operands.back().changes);
  asking_.add_fields(question.value("fields", Json::array()));
  front.watch(asking_.request().scenarios.back().file.value().metrics);
  inquiry_ = command->inquire(asking_.request());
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

std::vector<service::Chart> Job::with_given(std::vector<service::Chart> charts) const {
  if (const auto* given = asking_.request().find(service::Field::given)) {
    for (service::Chart& chart : charts) chart.subtitle = "Given " + given->text;
  }
  return charts;
}

Json Job::answer(analysis::Executor& executor) {
  const service::JobSpec spec = inquiry_->job();
  const bool is_run = sweep_ != nullptr && plan().grid.axes().empty();
  Json odds;
  Json cells = Json::array();
  std::optional<service::SweepTables> tables;
  if (sweep_ != nullptr) {
    tables.emplace(plan());
    sweep_->send_cells_to([&](const service::CellRow& row) {
      tables->add(row);
      if (!is_run) cells.push_back(cell_json(plan(), row));
      if (is_run && row.has_figures()) odds = odds_json(plan(), row);
    });
  }
  service::Answer answer = inquiry_->answer(executor);
  if (tables) answer.tables = tables->take();

  service::Document document =
      service::document_of(service::results_of(spec, answer), {.background = false});
  if (!cells.empty()) lead_with(sweep_charts(plan(), cells), document.figures);
  document.figures = with_given(std::move(document.figures));
  // The Odds screen has its own headline and list of counts in their place.
  if (is_run) document.tables.clear();

  Json json = document;
  json.erase("background");
  json.update({{"quality", executor.is_exact() ? "exact" : "sampled"},
               {"met", answer.met},
               {"players", answer.players()},
               {"notes", front_.notes(answer.notes)},
               {"commandLine", asking_.command_line()},
               {"commandFiles", asking_.files()}});
  json["files"] = array_of(answer.tables, file_json);
  if (!odds.is_null()) json["odds"] = std::move(odds);
  return json;
}

}  // namespace killdice::web
