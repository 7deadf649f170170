#include "language/interpreter/machine.hpp"

#include <algorithm>
#include <numeric>

#include "language/interpreter/script.hpp"
#include "language/rulebook.hpp"
#include "language/sheets/blame.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostStackValues = std::size_t{1} << 21;
/// A call's frame is taken before its arguments are worked out, so there may be several to a level.
constexpr std::size_t kMostFrames = std::size_t{10} * kMostCallDepth;
constexpr std::size_t kMostValuesShown = 6;
constexpr int kMostCallsShown = 4;

/// A variable's value, or that of a field of one; unset for anything else.
Value peek(const Expr& expr, const Machine& machine, std::string& text) {
  if (const auto* name = expr.as<Name>()) {
    text = name->text;
    return name->scope == Scope::global ? machine.fixed[name->slot]
                                        : machine.calls[machine.depth].frame[name->slot];
  }
  const auto* field = expr.as<Field>();
  const Value object = field != nullptr ? peek(*field->object, machine, text) : Value::unset();
  if (!object.is(Type::record)) return Value::unset();
  text += "." + field->name;
  const std::vector<std::string>& names = object.record().shape->names;
  const auto found = std::find(names.begin(), names.end(), field->name);
  return found == names.end() ? Value::unset() : object.record().data()[found - names.begin()];
}

/// " (from army.csv, row 3, column Range)", for a value that has come from a sheet.
std::string cell_of(const Expr& expr, Value value, const Machine& machine) {
  if (machine.sheets == nullptr) return {};
  std::string cell;
  if (const auto* field = expr.as<Field>()) {
    cell = cell_behind(*machine.sheets, peek(*field->object, machine, cell).record(), field->name);
  } else if (value.is(Type::word)) {
    cell = cell_with_word(*machine.sheets, value);
  }
  return cell.empty() ? "" : " (" + cell + ")";
}

}  // namespace

Machine::Machine(const Setup& its_setup) : Machine(*its_setup.script) {
  setup = &its_setup;
  std::copy(setup->globals.begin(), setup->globals.end(), fixed.begin());
  sheets = setup->sheets.get();
}

Machine::Machine(const Script& its_script)
    : script(its_script),
      fixed(script.program.globals.size(), Value::unset()),
      defined(script.routines.size()) {
  static constexpr Position kStart{};
  at = &kStart;
  fixed.insert(fixed.end(), script.constants.begin(), script.constants.end());
  std::iota(defined.begin(), defined.end(), 0);
  std::size_t largest = 1;
  for (const Function& function : script.program.functions)
    largest = std::max(largest, function.locals.size());
  const std::size_t top_level = script.program.top_level_locals.size();
  const std::size_t size = top_level + std::min(largest * kMostFrames, kMostStackValues);
  stack_.reset(new Value[size]);  // not cleared, so that what is never used costs nothing
  stack_end = stack_.get() + size;
  std::fill_n(stack_.get(), top_level, Value::unset());
  calls[0] = {nullptr, stack_.get(), nullptr};
  unwind();
}

void Machine::unwind() {
  depth = 0;
  height = 0;
  is_printing = false;
  stack_top = stack_.get() + script.program.top_level_locals.size();
}

void Machine::begin_trial(std::int64_t steps) {
  unwind();
  arena.clear();
  records_made = 0;
  steps_left = printing_steps_left = steps;
}

std::string Machine::values_on_line(const Mistake& mistake) const {
  const Position line = mistake.at;
  const Function* function = calls[depth].function;
  std::vector<std::string> shown;
  for_each_expr(function != nullptr ? function->body : script.program.top_level,
                [&](const Expr& expr) {
                  if (expr.at.file != line.file || expr.at.line != line.line ||
                      shown.size() == kMostValuesShown)
                    return;
                  std::string entry;
                  const Value value = peek(expr, *this, entry);
                  const auto* field = expr.as<Field>();
                  if (value.is_unset() && field != nullptr && sheets != nullptr) {
                    const std::string cell = cell_quoted(*sheets, field->name, mistake.message);
                    if (!cell.empty())
                      shown.push_back(fmt::format("the {} is {}", field->name, cell));
                  }
                  if (value.is_unset() || value.is(Type::record) || entry.starts_with('(')) return;
                  entry += " = " + brief(value) + cell_of(expr, value, *this);
                  if (std::find(shown.begin(), shown.end(), entry) == shown.end())
                    shown.push_back(entry);
                });
  std::string all;
  for (const std::string& entry : shown) all += (all.empty() ? "" : ", ") + entry;
  return all;
}

std::string Machine::report(const Mistake& mistake) const {
  const Sources& sources = script.program.sources;
  std::string whole = message_at(sources, mistake.at, mistake.message);
  if (const std::string values = values_on_line(mistake); !values.empty())
    whole += "\n  where " + values;
  for (int level = depth; level > std::max(0, depth - kMostCallsShown); --level) {
    if (calls[level].from == nullptr) break;
    whole += fmt::format("\n  in {}, called at {}", calls[level].function->name,
                         place_of(sources, *calls[level].from));
  }
  return whole;
}

}  // namespace killdice::language
