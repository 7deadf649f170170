#include "caller.hpp"

#include <utility>

#include "bridge.hpp"
#include "formats/strategy_file.hpp"

namespace killdice::api {

using service::Field;

Caller::Caller(const Options& options, std::stop_token stop)
    : options_(options), stop_(std::move(stop)) {
  if (!options.metric.empty()) add(Field::metric, options.metric);
  add(Field::metric, options.more_metrics);
  if (!options.given.empty()) add(Field::given, options.given);
  add(Field::play, options.play);
  if (options.practice) add(Field::practice, std::to_string(*options.practice));
  if (options.trials) add(Field::trials, std::to_string(*options.trials));
  if (options.precision) add(Field::precision, *options.precision);
  if (options.threads != 0) add(Field::threads, std::to_string(options.threads));
  add(Field::seed, std::to_string(options.seed));
  // The default is no choice, so that a rules file can fall back on another engine.
  if (options.engine != Options{}.engine) add(Field::engine, options.engine);
}

void Caller::add(const Scenario& scenario) {
  const ScenarioState& state = Access::state(scenario);
  formats::ScenarioFile file = state.file;
  file.vary.clear();  // a job says for itself what is varied
  request_.scenarios.push_back(
      {.name = state.name, .file = std::move(file), .changes = state.changes});
}

void Caller::add(Field field, std::string text) {
  request_.fields.push_back({field, std::move(text)});
}

void Caller::add(Field field, double number) {
  request_.fields.push_back({field, model::to_text(number), number});
}

void Caller::add(Field field, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) add(field, text);
}

service::Answer Caller::ask(service::Inquiry& inquiry) {
  analysis::EngineExecutor executor(inquiry.method(), stop_, progress_watcher());
  service::Answer answer = inquiry.answer(executor);
  for (std::string& note : inquiry.notes_on_tables(false)) answer.notes.push_back(std::move(note));
  return answer;
}

void Caller::deliver(const service::Answer& answer, std::size_t refused_settings) {
  if (!options_.on_answer) return;
  Answer published{.sentence = answer.sentence,
                   .notes = notes_,
                   .met = answer.met,
                   .short_of_precision = answer.short_of_precision,
                   .refused_settings = refused_settings,
                   .players = answer.players()};
  published.notes.insert(published.notes.end(), answer.notes.begin(), answer.notes.end());
  for (const service::NamedTable& table : answer.tables) {
    published.tables.push_back({table.name, formats::to_csv(table.table)});
  }
  options_.on_answer(published);
}

std::string Caller::name_of(Field field) const {
  if (const auto own = names_.find(field); own != names_.end()) return own->second;
  if (field == Field::set) return "set()";
  const bool is_the_jobs = field == Field::vary || field == Field::only;
  return (is_the_jobs ? "job." : "options.") + std::string(field.name);
}

std::string Caller::advice_on(const model::Advice& advice) const {
  using enum model::Advice::Action;
  switch (advice.action) {
    case none:
      break;
    case use_engine:
      return "use options.engine " + advice.subject;
    case list_parameters:
      return "Scenario::parameters() lists them";
    case vary:
    case use_cells_file:
      return "to try several values, list them in job.vary";
    case give_as_field:
      return "give it as options." + advice.subject;
    case save_example:
    case follow_example:
      return "Scenario::to_toml() gives a file to follow";
  }
  return {};
}

void Caller::show_progress(const analysis::Progress& progress) {
  trials_ += progress.new_trials;
  if (options_.on_progress)
    options_.on_progress({std::string(progress.purpose), progress.share, trials_});
}

std::string Caller::read(const std::string& name, std::size_t /*most_bytes*/) {
  if (name == std::string("saved/") + formats::kStrategyFile && !options_.strategy.empty())
    return options_.strategy;
  throw model::InputError("cannot read " + name + ": the library opens no file; give its contents");
}

}  // namespace killdice::api
