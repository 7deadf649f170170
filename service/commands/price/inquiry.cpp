#include "service/commands/price/inquiry.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "formats/text.hpp"
#include "formats/values.hpp"
#include "service/commands/price/command.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"

namespace killdice::service {
namespace {

using analysis::PriceQuestion;

void require_field(const Request& request, Field field, const char* what) {
  if (!request.has(field))
    throw model::InputError(fmt::format("{} is missing; give {}", request.name_of(field), what));
}

double positive(double number, const char* what) {
  if (number > 0 && std::isfinite(number)) return number;
  throw model::InputError(fmt::format("{} of {} is not allowed; give more than 0", what, number));
}

PriceQuestion::Side read_unit_and_count(const Request& request, const model::Kind& kind,
                                        Field field) {
  constexpr const char* kWanted =
      "the parameter that names a unit and the one that counts them, as in red,red_men";
  require_field(request, field, kWanted);
  return model::at_place(request.name_of(field), [&] {
    const std::string& text = request.find(field)->text;
    const std::vector<std::string_view> names = formats::split(formats::unquote(text), ',');
    if (names.size() != 2 || formats::contains(text, "=")) {
      throw model::InputError(
          fmt::format("{} is not UNIT,COUNT; give {}", formats::shown(text), kWanted));
    }
    PriceQuestion::Side side{formats::parse_parameter(kind, names[0]),
                             formats::parse_parameter(kind, names[1])};
    if (kind.parameter(side.count).domain.type == model::Type::word)
      std::swap(side.unit, side.count);
    analysis::require_a_word_and_a_count(kind, side);
    return side;
  });
}

void read_base(const Request& request, PriceQuestion& question) {
  require_field(request, PriceField::base, "the unit whose price is fixed, as UNIT=PRICE");
  model::at_place(request.name_of(PriceField::base), [&] {
    const std::string_view text = formats::unquote(request.find(PriceField::base)->text);
    const std::size_t sign = text.rfind('=');
    if (sign == std::string_view::npos) {
      throw model::InputError(fmt::format("{} is not UNIT=PRICE; write it like {}=3",
                                          formats::shown(text), question.units().front()));
    }
    question.base = formats::parse_choice(text.substr(0, sign), question.units(), "unit");
    question.base_price = positive(formats::parse_number(text.substr(sign + 1), false), "a price");
  });
}

void read_even_fight(const Request& request, PriceQuestion& question) {
  const model::Metric metric = question.measure.describe(question.settings.kind());
  const std::string target = request.name_of(Field::target);
  if (!metric.is_yes_no() && !request.has(Field::target)) {
    throw model::InputError(fmt::format(
        "{} is a count, so give its mean in an even fight with {}, such as 0 for a margin",
        metric.name, target));
  }
  question.target =
      read_number(request, Field::target, metric.is_yes_no()).value_or(question.target);
  if (!(question.target > metric.bounds.least && question.target < metric.bounds.greatest)) {
    throw model::InputError(fmt::format(
        "{}: {} cannot be on both sides of {}; give more than {} and less than {}", target,
        metric.name, question.target, metric.bounds.least, metric.bounds.greatest));
  }
  if (const auto tolerance = read_margin(request, Field::tolerance, metric.is_yes_no())) {
    question.tolerance = model::at_place(request.name_of(Field::tolerance),
                                         [&] { return positive(*tolerance, "a tolerance"); });
  }
  question.effort = read_effort(request, metric.is_yes_no());
}

PriceQuestion read_pricing(const Request& request, const ChangedScenario& scenario) {
  const model::Kind& kind = scenario.settings.kind();
  refuse_field(request, Field::only, "every unit is priced; leave it out");
  PriceQuestion question{scenario.settings,
                         {read_unit_and_count(request, kind, PriceField::ours),
                          read_unit_and_count(request, kind, PriceField::theirs)}};
  for (const PriceQuestion::Side side : question.sides) {
    note_overridden_changes(request, scenario, {{{side.unit, side.count}, {}}});
  }
  read_base(request, question);
  require_field(request, PriceField::budget, "the points that each side spends");
  const double budget = read_number(request, PriceField::budget, false).value_or(0);
  question.budget = model::at_place(request.name_of(PriceField::budget),
                                    [&] { return positive(budget, "a budget"); });
  question.measure = read_measure(request, scenario);
  read_even_fight(request, question);
  return question;
}

}  // namespace

PriceInquiry::PriceInquiry(const Request& request)
    : Inquiry(request.front),
      scenario_(read_scenario(request)),
      question_(read_pricing(request, scenario_)),
      method_(read_method(request)) {
  analysis::require_sound_sides(question_);
  fall_back_if_refused(request, question_.settings_of(analysis::first_armies(question_)),
                       question_.measure.expressions, method_);
  analysis::require_answerable(question_, method_);
}

JobSpec PriceInquiry::job() const {
  JobSpec spec = analysis_spec("price", scenario_, question_.measure, method_, question_.effort,
                               {kPricesFile, kPricedPairsFile}, {kPricesFigure});
  const std::vector<model::Parameter>& parameters = question_.settings.kind().parameters;
  for (const std::size_t side : {analysis::kOurs, analysis::kTheirs}) {
    const PriceQuestion::Side own = question_.sides[side];
    spec.facts.emplace_back(analysis::kSideNames[side],
                            parameters[own.unit].name + "," + parameters[own.count].name);
  }
  spec.facts.insert(
      spec.facts.end(),
      {{"base", question_.units()[question_.base] + "=" + model::to_text(question_.base_price)},
       {"budget", model::to_text(question_.budget)},
       {"target", model::to_text(question_.target)},
       {"tolerance", question_.tolerance ? model::to_text(*question_.tolerance) : "the default"}});
  for (const auto& fact : spec.facts) spec.other_inputs.add(fact.second);
  return spec;
}

Answer PriceInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::price(question_, executor);
  Answer answer = price_answer(question_, found_);
  if (!found_.first_skip.text.empty()) {
    answer.notes.push_back("some armies could not be played, which may have got in the way; " +
                           front().worded(found_.first_skip));
  }
  say_what_is_given(answer, question_.measure);
  note_if_short(answer, found_.short_of_precision);
  return answer;
}

}  // namespace killdice::service
