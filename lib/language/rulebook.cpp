#include "language/rulebook.hpp"

#include <algorithm>
#include <optional>

#include "language/declaring/declaring.hpp"
#include "language/errors.hpp"
#include "language/interpreter/script.hpp"
#include "language/load.hpp"
#include "language/slips/slips.hpp"

namespace killdice::language {
namespace {

bool is_the_one_that_holds(const Program& program, const Declare& declare) {
  const Position last = program.parameters[declare.parameter].at;
  const Position at = declare.target->at;
  return at.file == last.file && at.line == last.line && at.column == last.column;
}

/// A run of the top level to learn what it declares. A statement that goes wrong is passed over,
/// since other settings may suit it, unless a declaration then lacks something.
class Survey {
 public:
  /// With no `defaults`, each `param` gives its own.
  Survey(const Script& script, const std::vector<model::Parameter>& defaults)
      : parameters(script.program.parameters.size()), choices(parameters.size()), machine_(script) {
    machine_.in_top_level = true;
    machine_.declare = [&](const Declare& declare, const ParamArguments& arguments) {
      is_declaring_ = true;
      model::Parameter& parameter = parameters[declare.parameter] =
          read_parameter(machine_, declare, arguments);
      is_declaring_ = false;
      std::vector<std::string>& words = choices[declare.parameter];
      const std::vector<std::string> earlier = words;
      for (const std::string& word : parameter.domain.words) {
        if (std::find(earlier.begin(), earlier.end(), word) == earlier.end()) words.push_back(word);
      }
      return value_in_file(
          machine_, (defaults.empty() ? parameter : defaults[declare.parameter]).default_value);
    };
    for (std::size_t i = 0; i < script.top_level.size(); ++i) {
      run(*script.top_level[i], script.program.top_level[i].as<Declare>() != nullptr);
    }
  }

  std::vector<std::string> endings() const {
    const Program& program = machine_.script.program;
    if (!program.ending) return {};
    const Value value = machine_.fixed[program.endings_global];
    if (value.is_unset() && first_fault_) throw InputError(*first_fault_);
    return read_endings(program, value);
  }

  std::vector<model::Parameter> parameters;
  std::vector<std::vector<std::string>> choices;

 private:
  static constexpr int kStepsForFault = 1000;

  void run(const StatementNode& step, bool declares) {
    try {
      step.run(machine_, machine_.calls[0].frame);
    } catch (const Mistake& mistake) {
      if (is_declaring_) throw;
      if (!first_fault_) first_fault_ = machine_.report(mistake);
      machine_.steps_left -= kStepsForFault;
      if (declares || machine_.steps_left < 0) throw InputError(*first_fault_);
      machine_.unwind();
    }
  }

  Machine machine_;
  std::optional<std::string> first_fault_;
  bool is_declaring_ = false;
};

std::shared_ptr<const Setup> set_up_defaults(const std::shared_ptr<const Rulebook>& rulebook) {
  std::vector<model::Value> defaults;
  for (const model::Parameter& parameter : rulebook->parameters)
    defaults.push_back(parameter.default_value);
  return try_set_up(rulebook, defaults);
}

void declare(const std::shared_ptr<Rulebook>& rulebook) {
  const Program& program = rulebook->program;
  rulebook->script = std::make_shared<Script>(program);
  std::optional<Survey> survey(std::in_place, *rulebook->script, rulebook->parameters);
  rulebook->parameters = survey->parameters;
  const auto is_declare = [](const Statement& statement) {
    return statement.as<Declare>() != nullptr;
  };
  if (std::count_if(program.top_level.begin(), program.top_level.end(), is_declare) >
      std::ssize(program.parameters)) {
    survey.emplace(*rulebook->script, rulebook->parameters);  // a later `param` holds throughout
  }
  const std::vector<std::string> endings = survey->endings();
  check_words(program, survey->choices, endings);
  survey.reset();
  declare_metrics(*rulebook, find_yes_no(program, set_up_defaults(rulebook).get()), endings);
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

}  // namespace

std::shared_ptr<const Rulebook> load_rulebook(SourceFile file, const ReadFile& read, Slips slips) {
  auto rulebook = std::make_shared<Rulebook>();
  rulebook->program = load_program(std::move(file), read);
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
                                    std::span<const model::Value> values, Story* story) {
  const Program& program = rulebook->program;
  Machine machine(*rulebook->script);
  machine.in_top_level = true;
  machine.story = story;
  machine.yes_no = yes_no_results(*rulebook);
  machine.declare = [&](const Declare& declare, const ParamArguments& arguments) {
    const model::Parameter& declared = rulebook->parameters[declare.parameter];
    if (is_the_one_that_holds(program, declare) &&
        !allow_the_same(declared, read_parameter(machine, declare, arguments))) {
      machine.blame(declare.call->at)
          .fault(
              "this param changes with another parameter; write plain numbers here, "
              "and tie the two together with an assert");
    }
    return value_in_file(machine, values[declare.parameter]);
  };
  try {
    for (const StatementNode* step : rulebook->script->top_level)
      step->run(machine, machine.calls[0].frame);
    check_endings(*rulebook, machine);
  } catch (const FailedAssert& failure) {
    const std::string where = failure.is_own ? "" : machine.values_on_line(failure.at);
    throw Conflict(fmt::format("{}: {}{}{}", place_of(program.sources, failure.at), failure.message,
                               where.empty() ? "" : " for ", where));
  } catch (const Mistake& mistake) {
    throw Fault(machine.report(mistake));
  }
  machine.fixed.resize(program.globals.size());
  return std::make_shared<Setup>(Setup{std::move(rulebook), std::move(machine.fixed),
                                       std::make_shared<Arena>(std::move(machine.arena))});
}

std::shared_ptr<const Setup> try_set_up(std::shared_ptr<const Rulebook> rulebook,
                                        std::span<const model::Value> values) {
  try {
    return set_up(std::move(rulebook), values);
  } catch (const Conflict&) {
    return nullptr;
  } catch (const Fault&) {
    return nullptr;
  }
}

}  // namespace killdice::language
