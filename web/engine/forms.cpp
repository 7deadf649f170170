#include <algorithm>
#include <array>

#include "calls.hpp"
#include "service/core/registry.hpp"

namespace killdice::web {
namespace {

/// In the order of `service::Widget`.
constexpr std::array kWidgetNames = {"box",   "metric",       "limits", "axes",     "axisMenu",
                                     "goals", "expectations", "army",   "unitPrice"};
static_assert(kWidgetNames.size() == static_cast<std::size_t>(service::Widget::unit_price) + 1);

Json form_part_json(const service::Command& command, const service::FormPart& part) {
  const bool required = std::any_of(
      command.options.begin(), command.options.end(),
      [&](const auto& option) { return option.required && option.field == part.field; });
  return {{"widget", kWidgetNames[static_cast<std::size_t>(part.widget)]},
          {"field", part.field.name},
          {"legend", part.legend},
          {"id", part.id.empty() ? part.field.name : part.id},
          {"required", required},
          {"usual", part.usual},
          {"placeholder", part.placeholder},
          {"add", part.add},
          {"forces", part.forces},
          {"prefersReadings", part.prefers_readings},
          {"side", part.side ? Json(*part.side) : Json()}};
}

}  // namespace

Json forms_json() {
  Json all = Json::array();
  for (const service::Command& command : service::all_commands()) {
    if (!command.form) continue;
    const service::Form& form = *command.form;
    const auto part_json = [&](const auto& part) { return form_part_json(command, part); };
    all.push_back({{"command", command.name},
                   {"tab", form.tab},
                   {"heading", form.heading},
                   {"purpose", form.purpose},
                   {"button", form.button},
                   {"parts", array_of(form.parts, part_json)},
                   {"folded", array_of(form.folded, part_json)},
                   {"leastParameters", form.least_parameters},
                   {"saysWhatIsFixed", form.says_what_is_fixed}});
  }
  return all;
}

}  // namespace killdice::web
