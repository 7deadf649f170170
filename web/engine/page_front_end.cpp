#include "page_front_end.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "language/expression/code.hpp"
#include "service/core/registry.hpp"
#include "service/wording/terms.hpp"

namespace killdice::web {
namespace {

/// Takes ":12:5: " or ":12: " off the front of a message, if it is there.
std::optional<Json> take_place(const std::string& file, std::string& message) {
  if (!message.starts_with(file + ":")) return std::nullopt;
  const char* const rest = message.c_str() + file.size();
  int line = 0;
  int column = 1;
  if (std::sscanf(rest, ":%9d:%9d", &line, &column) < 1) return std::nullopt;
  message.erase(0, message.find(' ', file.size()) + 1);
  return Json{{"file", file}, {"line", line}, {"column", column}};
}

/// An expression has the faults of those that it reads, as well as its own.
bool can_raise(const model::Expression& expression, const std::string& message) {
  const auto& faults = language::code_of(expression).ssa.faults;
  return std::any_of(faults.begin(), faults.end(),
                     [&](const auto& fault) { return message.starts_with(fault.message); });
}

}  // namespace

std::string normal_name(const std::string& name) {
  return std::filesystem::path(name).lexically_normal().string();
}

std::string base_name(const std::string& name) { return name.substr(name.rfind('/') + 1); }

std::string PageFrontEnd::name_of(service::Field field) const {
  return service::in_quotes(std::string(field.name));
}

std::string PageFrontEnd::advice_on(const model::Advice& advice) const {
  using enum model::Advice::Action;
  switch (advice.action) {
    case none:
      break;
    case use_engine:
      return "choose the " + advice.subject + " engine";
    case list_parameters:
      return "the page has a control for each of them";
    case vary:
      return "to try several, make a sweep";
    case use_cells_file:
      return "the killdice program takes longer lists";
    case give_as_field:
      return "give it with the question, as " + service::in_quotes(advice.subject);
    case save_example:
      return "choose " + advice.subject + " among the examples";
    case follow_example:
      return "save a built-in scenario for a file to follow";
  }
  return {};
}

service::FrontEnd::Entry PageFrontEnd::look_up(const std::string& name) const {
  return files_.contains(normal_name(name)) ? Entry::file : Entry::none;
}

std::string PageFrontEnd::read(const std::string& name, std::size_t /*most_bytes*/) {
  const std::string key = normal_name(name);
  for (const formats::ExampleRules& example : formats::examples()) {
    if (base_name(key) == std::string(example.name) + ".kd") files_.emplace(key, example.text);
  }
  const auto found = files_.find(key);
  if (found == files_.end()) {
    throw model::InputError(name + " is not among the open files; open them all together");
  }
  read_.insert(*found);
  return found->second;
}

Json PageFrontEnd::remark(const std::string& text) const {
  std::string message = text.substr(0, text.find('\n'));
  Json all = Json::object();
  for (const service::Field field : service::all_fields()) {
    const std::string lead = name_of(field) + ": ";
    if (!message.starts_with(lead)) continue;
    all["field"] = field.name;
    message.erase(0, lead.size());
  }
  for (const auto& file : files_) {
    if (const std::optional<Json> place = take_place(file.first, message)) all["place"] = *place;
  }
  const auto culprit = std::find_if(watched_.begin(), watched_.end(),
                                    [&](const auto& own) { return can_raise(own, text); });
  if (culprit != watched_.end() && culprit->is_given) {
    all["field"] = service::Field::given.name;
  } else if (culprit != watched_.end()) {
    all["metric"] = culprit->name;
  }
  all["message"] = message;
  all["detail"] = text;
  return all;
}

Json PageFrontEnd::notes(const std::vector<std::string>& more) const {
  std::vector<std::string> all = notes_;
  all.insert(all.end(), more.begin(), more.end());
  return array_of(all, [&](const std::string& text) { return remark(text); });
}

}  // namespace killdice::web
