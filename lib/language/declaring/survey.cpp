#include "language/declaring/survey.hpp"

#include <algorithm>

#include "language/declaring/declaring.hpp"
#include "language/errors.hpp"

namespace killdice::language {

Survey::Survey(const Script& script, const std::vector<model::Parameter>& defaults)
    : parameters(script.program.parameters.size()),
      choices(parameters.size()),
      armies(parameters.size()),
      defaults_(defaults),
      machine_(script),
      records_(machine_, {}) {
  machine_.in_top_level = true;
  machine_.declare = [this](const Declare& declare, const ParamArguments& arguments) {
    is_declaring_ = true;
    const std::string& name = parameters[declare.parameter].name;
    if (!name.empty() && declares_an_army(declare) != (armies[declare.parameter] != nullptr))
      machine_.fault("{} cannot be both a param and an army; give one another name", name);
    const Value value =
        declares_an_army(declare) ? army(declare, arguments) : parameter(declare, arguments);
    is_declaring_ = false;
    return value;
  };
  for (std::size_t i = 0; i < script.top_level.size(); ++i)
    run(*script.top_level[i], script.program.top_level[i].as<Declare>() != nullptr);
}

std::vector<std::string> Survey::endings() const {
  const Program& program = machine_.script.program;
  if (!program.ending) return {};
  const Value value = machine_.fixed[program.endings_global];
  if (value.is_unset() && first_fault_) throw InputError(*first_fault_);
  return read_endings(program, value);
}

const model::Value& Survey::default_of(const Declare& declare) const {
  return (defaults_.empty() ? parameters : defaults_)[declare.parameter].default_value;
}

Value Survey::parameter(const Declare& declare, const ParamArguments& arguments) {
  const model::Parameter& read = parameters[declare.parameter] =
      read_parameter(machine_, declare, arguments);
  std::vector<std::string>& words = choices[declare.parameter];
  const std::vector<std::string> earlier = words;
  for (const std::string& word : read.domain.words) {
    if (std::find(earlier.begin(), earlier.end(), word) == earlier.end()) words.push_back(word);
  }
  return value_in_file(machine_, default_of(declare));
}

Value Survey::army(const Declare& declare, const ParamArguments& arguments) {
  Muster muster(machine_, records_.facts_to_change(), declare, arguments);
  armies[declare.parameter] = std::make_shared<Army>(muster.army());
  parameters[declare.parameter] =
      Army::list_parameter(armies[declare.parameter], declare.target->at.file);
  return muster.make(std::get<std::string>(default_of(declare)), {});
}

void Survey::run(const StatementNode& step, bool declares) {
  constexpr int kStepsForFault = 1000;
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

}  // namespace killdice::language
