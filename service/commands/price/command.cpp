#include "service/commands/price/command.hpp"

#include "service/commands/price/inquiry.hpp"
#include "service/core/options.hpp"

namespace killdice::service {
namespace {

Form price_form() {
  return {.tab = "Prices",
          .heading = "What should each unit cost?",
          .purpose = "killdice finds the prices at which equal budgets make the most even fights.",
          .button = "Find prices",
          .parts = {{.widget = Widget::army,
                     .field = PriceField::ours,
                     .legend = "Our unit, and how many",
                     .id = "ours-army",
                     .side = 0},
                    {.widget = Widget::army,
                     .field = PriceField::theirs,
                     .legend = "Their unit, and how many",
                     .id = "theirs-army",
                     .side = 1},
                    {Widget::unit_price, PriceField::base, "One unit's fixed price"},
                    {.widget = Widget::box,
                     .field = PriceField::budget,
                     .legend = "Each side spends",
                     .usual = "120"},
                    {Widget::metric}},
          .folded = {{.widget = Widget::box,
                      .field = Field::target,
                      .legend = "An even fight is",
                      .id = "even",
                      .placeholder = "50%"}}};
}

}  // namespace

Command price_command() {
  return {
      .name = "price",
      .summary = "What should each unit cost?",
      .examples =
          {"killdice price skirmish.kd --ours red,red_men --theirs blue,blue_men --base levy=3 "
           "--budget 120"},
      .operands = {scenario_operand()},
      .options = with_job_options(
          {{PriceField::ours, "UNIT,COUNT", "The word parameter that names our unit, and its count",
            false, true},
           {PriceField::theirs, "UNIT,COUNT", "The same for the other side", false, true},
           {PriceField::base, "UNIT=PRICE", "The unit whose price is fixed", false, true},
           {PriceField::budget, "POINTS", "What each side spends", false, true},
           option::metric(),
           {Field::target, "X", "The score of an even pair (default 50% for a chance)"},
           {Field::tolerance, "E", "A pair further from it is uneven (default 5% for a chance)"},
           option::set(),
           option::trials().with_help("Trials a pair (default: chosen to suit their number)"),
           option::precision().with_help("Know each pair to within E; --trials is the cap"),
           option::top()}),
      .inquire = make_inquiry<PriceInquiry>,
      .present = present_price,
      .form = price_form()};
}

}  // namespace killdice::service
