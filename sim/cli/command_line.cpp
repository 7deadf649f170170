#include "sim/cli/command_line.hpp"

#include <algorithm>
#include <filesystem>

#include "service/core/registry.hpp"
#include "sim/cpu_quota.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {

service::Request CommandLine::request_of(const Arguments& arguments) {
  service::Request request{*this};
  for (const std::string& name : arguments.positionals) {
    std::error_code ignored;
    // The folder's links are followed, but not the file's, which may be what tells two apart.
    const std::filesystem::path path = name;
    const auto folder =
        std::filesystem::proximate((path.has_parent_path() ? path.parent_path() : "."), ignored);
    const bool is_file = look_up(name) == Entry::file;
    request.scenarios.push_back(
        {name, is_file ? (folder / path.filename()).lexically_normal().string() : ""});
  }
  for (const Arguments::Given& given : arguments.options) {
    const std::optional<service::Field> field = service::find_field(given.name.substr(2));
    if (field) request.fields.push_back({*field, given.value.value_or("")});
  }
  return request;
}

std::string CommandLine::name_of(service::Field field) const {
  return "--" + std::string(field.name);
}

std::string CommandLine::advice_on(const model::Advice& advice) const {
  using enum model::Advice::Action;
  switch (advice.action) {
    case none:
      break;
    case use_engine:
      return "use --engine " + advice.subject;
    case list_parameters:
      return "'killdice params " + shell_quoted(advice.subject) + "' lists them";
    case vary:
      return "to try several, list them in --vary or [vary]";
    case use_cells_file:
      return "put long lists of cells in a file for --cells";
    case give_as_field:
      return "give it as the option --" + advice.subject;
    case save_example:
      return "to use that example, save it with 'killdice examples " + advice.subject + " --out " +
             advice.subject + ".kd'";
    case follow_example:
      return "'killdice init wall-game2' prints a file to follow";
  }
  return {};
}

void CommandLine::note(const std::string& text) { sim::note(text); }

void CommandLine::show_progress(const analysis::Progress& progress) {
  if (progress.moment == analysis::Progress::Moment::start)
    bar_.emplace(std::string(progress.purpose));
  if (bar_) bar_->update(progress.share, progress.new_trials);
  if (progress.moment == analysis::Progress::Moment::end) bar_.reset();
}

service::FrontEnd::Entry CommandLine::look_up(const std::string& name) const {
  std::error_code ignored;
  const std::filesystem::file_type type = std::filesystem::status(name, ignored).type();
  if (type == std::filesystem::file_type::not_found) return Entry::none;
  return type == std::filesystem::file_type::directory ? Entry::folder : Entry::file;
}

std::string CommandLine::read(const std::string& name, std::size_t most_bytes) {
  // A stranger's rules must not make it wait on a pipe or a terminal.
  if (formats::is_rules_name(name) && is_stream(name) && look_up(name) == Entry::file) {
    throw model::InputError(name + " is not an ordinary file; give one that is");
  }
  return read_input_file(name, most_bytes);
}

int CommandLine::processor_quota() const { return cpu_quota(); }

}  // namespace killdice::sim
