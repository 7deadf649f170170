#include "language/rulebook.hpp"

#include <algorithm>
#include <optional>

#include "language/declaring/declaring.hpp"
#include "language/declaring/sides.hpp"
#include "language/declaring/survey.hpp"
#include "language/errors.hpp"
#include "language/interpreter/script.hpp"
#include "language/load.hpp"
#include "language/sheets/parameters.hpp"
#include "language/sheets/records.hpp"
#include "language/slips/slips.hpp"

namespace killdice::language {
namespace {

bool is_the_one_that_holds(const Program& program, const Declare& declare) {
  const Position last = program.parameters[declare.parameter].at;
  const Position at = declare.target->at;
  return at.file == last.file && at.line == last.line && at.column == last.column;
}

std::shared_ptr<const Setup> set_up_defaults(const std::shared_ptr<const Rulebook>& rulebook) {
  return try_set_up(rulebook, rulebook->values_of(model::defaults_of(rulebook->parameters)));
}

void declare(const std::shared_ptr<Rulebook>& rulebook) {
  const Program& program = rulebook->program;
  rulebook->script = std::make_shared<Script>(program);
  std::optional<Survey> survey(std::in_place, *rulebook->script, rulebook->parameters);
  rulebook->parameters = survey->parameters;
  const std::vector<std::shared_ptr<const Army>> armies = survey->armies;
  const auto is_declare = [](const Statement& statement) {
    return statement.as<Declare>() != nullptr;
  };
  if (std::count_if(program.top_level.begin(), program.top_level.end(), is_declare) >
      std::ssize(program.parameters)) {
    survey.emplace(*rulebook->script, rulebook->parameters);  // a later `param` holds throughout
  }
  for (const std::shared_ptr<const Army>& army : armies) {
    if (!army) continue;
    rulebook->armies.push_back(army);
    if (army->points)
      rulebook->parameters.push_back(
          army->points_parameter(program.parameters[army->parameter].at.file));
  }
  if (!program.sheets.empty() || !rulebook->armies.empty())
    rulebook->unlisted = std::make_shared<SheetParameters>(program.sheets, rulebook->armies);
  const std::vector<std::string> endings = survey->endings();
  check_words(program, survey->choices, endings);
  if (!program.choices.empty()) rulebook->choices = declare_choices(program, survey->globals());
  declare_metrics(*rulebook, find_yes_no(program, set_up_defaults(rulebook).get()), endings);
  if (!program.choices.empty()) read_aim(*rulebook, survey->globals());
}

void check_endings(const Rulebook& rulebook, const Machine& machine) {
  const Program& program = rulebook.program;
  if (!program.ending) return;
  const std::vector<std::string> words =
      read_endings(program, machine.fixed[program.endings_global]);
  std::vector<std::string> declared;
  for (const MetricSource& source : rulebook.metric_sources) {
    if (!source.ending.empty()) declared.push_back(source.ending);
  }
  if (declared.empty() || words == declared) return;
  throw Mistake(program.results[*program.ending].at,
                "the endings change with the parameters; list every one that can happen");
}

void read_sides_and_aim(const Rulebook& rulebook, const Machine& machine, Setup& setup) {
  const Program& program = rulebook.program;
  setup.sides = read_sides(program, machine.fixed);
  for (int side = 0; side < model::kSides && !rulebook.choices.empty(); ++side) {
    if ((setup.sides[side].is_unset() ? "" : setup.sides[side].word()) !=
        rulebook.choices.sides[side])
      throw Mistake(
          program.choices[0].call->at,
          "wants_high and wants_low change with the parameters; write them as plain words");
  }
  if (!rulebook.metrics.empty()) setup.aim = read_aim(rulebook, machine.fixed);
}

/// A run of the top level with one value for each parameter.
class TopLevel {
 public:
  TopLevel(const Rulebook& rulebook, const model::Values& values, Machine& machine)
      : rulebook_(rulebook),
        values_(values),
        changed_(values.changed()),
        machine_(machine),
        records_(machine, changed_) {
    machine.declare = [this](const Declare& declare, const ParamArguments& arguments) {
      return declares_an_army(declare) ? army(declare, arguments) : parameter(declare, arguments);
    };
  }

  void run() {
    for (const StatementNode* step : machine_.script.top_level)
      step->run(machine_, machine_.calls[0].frame);
    check_endings(rulebook_, machine_);
  }

  std::shared_ptr<const FromSheets> sheets() const { return records_.facts(); }

  std::vector<model::ArmyInPlay> armies;

 private:
  Value parameter(const Declare& declare, const ParamArguments& arguments) {
    if (is_the_one_that_holds(rulebook_.program, declare) &&
        !allow_the_same(rulebook_.parameters[declare.parameter],
                        read_parameter(machine_, declare, arguments))) {
      machine_.blame(declare.call->at)
          .fault(
              "this param changes with another parameter; write plain numbers here, "
              "and tie the two together with an assert");
    }
    return value_in_file(machine_, values_[declare.parameter]);
  }

  Value army(const Declare& declare, const ParamArguments& arguments) {
    std::size_t place = 0;
    std::size_t its_points = rulebook_.program.parameters.size();
    for (; rulebook_.armies[place]->parameter != static_cast<std::size_t>(declare.parameter);
         ++place)
      its_points += rulebook_.armies[place]->points ? 1 : 0;
    Muster muster(machine_, records_.facts_to_change(), declare, arguments);
    const Value made = muster.make(std::get<std::string>(values_[declare.parameter]),
                                   rulebook_.unlisted->counts_in(changed_, place));
    if (is_the_one_that_holds(rulebook_.program, declare)) {
      armies.push_back(muster.describe(made, rulebook_.armies[place]->points
                                                 ? std::optional(std::get<int>(values_[its_points]))
                                                 : std::nullopt));
    }
    return made;
  }

  const Rulebook& rulebook_;
  const model::Values& values_;
  const std::map<std::size_t, model::Value> changed_;
  Machine& machine_;
  SheetRecords records_;
};

}  // namespace

model::Values Rulebook::values_of(std::vector<model::Value> listed) const {
  return {std::move(listed), unlisted};
}

std::shared_ptr<const Rulebook> load_rulebook(SourceFile file, const ReadFile& read, Slips slips,
                                              const model::ReadSheet& read_sheet) {
  auto rulebook = std::make_shared<Rulebook>();
  rulebook->program = load_program(std::move(file), read, read_sheet);
  try {
    declare(rulebook);
    if (slips == Slips::refuse) rulebook->program.notes = check_slips(*rulebook);
  } catch (const Mistake& mistake) {
    refuse_at(rulebook->program.sources, mistake.at, mistake.message);
  }
  return rulebook;
}

std::vector<bool> yes_no_results(const Rulebook& rulebook) {
  std::vector<bool> yes_no(rulebook.program.results.size());
  for (std::size_t i = 0; i < rulebook.metrics.size(); ++i) {
    yes_no[rulebook.metric_sources[i].result] = rulebook.metrics[i].is_yes_no();
  }
  return yes_no;
}

std::shared_ptr<const Setup> set_up(std::shared_ptr<const Rulebook> rulebook,
                                    const model::Values& values, Story* story, Observer* observer) {
  const Program& program = rulebook->program;
  auto setup = std::make_shared<Setup>();
  setup->script =
      observer != nullptr ? std::make_shared<Script>(program, Observed::yes) : rulebook->script;
  Machine machine(*setup->script);
  machine.in_top_level = true;
  machine.story = story;
  machine.observer = observer;
  machine.yes_no = yes_no_results(*rulebook);
  std::optional<TopLevel> top_level;  // a fault's message needs what it has made of the sheets
  try {
    top_level.emplace(*rulebook, values, machine);
    top_level->run();
    if (!program.choices.empty()) read_sides_and_aim(*rulebook, machine, *setup);
  } catch (const FailedAssert& failure) {
    const std::string where =
        failure.is_own ? "" : machine.values_on_line({failure.at, failure.message});
    throw Conflict(fmt::format("{}: {}{}{}", place_of(program.sources, failure.at), failure.message,
                               where.empty() ? "" : " for ", where));
  } catch (const Mistake& mistake) {
    throw Fault(machine.report(mistake));
  }
  machine.fixed.resize(program.globals.size());
  setup->rulebook = std::move(rulebook);
  setup->globals = std::move(machine.fixed);
  setup->arena = std::make_shared<Arena>(std::move(machine.arena));
  setup->sheets = top_level->sheets();
  setup->armies = std::move(top_level->armies);
  return setup;
}

std::shared_ptr<const Setup> with_policy(const Setup& setup,
                                         std::shared_ptr<const model::Policy> policy) {
  auto played = std::make_shared<Setup>(setup);
  played->policy = std::move(policy);
  return played;
}

std::shared_ptr<const Setup> try_set_up(std::shared_ptr<const Rulebook> rulebook,
                                        const model::Values& values) {
  try {
    return set_up(std::move(rulebook), values);
  } catch (const Conflict&) {
    return nullptr;
  } catch (const Fault&) {
    return nullptr;
  }
}

}  // namespace killdice::language
