// What is allowed, but is more likely a slip than meant.
#include <fmt/core.h>

#include <optional>
#include <set>

#include "language/checks/checks.hpp"
#include "language/checks/walks.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostNotes = 10;
constexpr int kTensAndUnits = 66;

std::optional<double> number_of(const Expr& expr) {
  const auto* literal = expr.as<Literal>();
  if (literal == nullptr) return std::nullopt;
  if (const int* whole = std::get_if<int>(&literal->value)) return *whole;
  if (const double* decimal = std::get_if<double>(&literal->value)) return *decimal;
  return std::nullopt;
}

class Notes {
 public:
  explicit Notes(Program& program) : program_(program) {}

  void expr(const Expr& one) {
    const auto* dice = one.as<DiceLiteral>();
    if (dice != nullptr && dice->count == 1 && dice->sides == kTensAndUnits) {
      add(one.at,
          "d66 is a die of 66 faces, from 1 to 66; for tens and units write 10 * roll(d6) + "
          "roll(d6), or write d(66) if this is meant");
    }
    if (const Call* chance = as_call(one, Builtin::chance)) fraction(*chance->argument(0));
    const auto* logical = one.as<Logical>();
    if (logical != nullptr && !logical->is_and && logical->operands[0]->as<Compare>() != nullptr) {
      const Expr& last = *logical->operands.back();
      const bool after_equal = logical->operands[0]->as<Compare>()->ops[0] == CompareOp::equal;
      if (after_equal && (word_of(last) != nullptr || number_of(last))) {
        add(last.at,
            "this is not compared with anything, so the test always passes; write "
            "x == 5 or x == 6, or x in [5, 6]");
      }
    }
  }

  void statement(const Statement& one) {
    const auto* evaluate = one.as<Evaluate>();
    if (evaluate == nullptr) return;
    const Expr& value = *evaluate->value;
    if (value.as<Binary>() != nullptr || value.as<Name>() != nullptr ||
        value.as<Compare>() != nullptr || as_call(value, Builtin::sorted) != nullptr) {
      add(one.at,
          "this value is worked out and then thrown away; keep it with = or return, or change "
          "a number with += or -=");
    }
  }

  /// A function that sets a top-level name and never reads it was meant to change the one outside.
  void hidden_globals(const Function& function, const std::set<std::string>& globals) {
    std::vector<int> uses(function.locals.size());
    for_each_expr(function.body, [&](const Expr& one) {
      const auto* name = one.as<Name>();
      if (name != nullptr && name->scope == Scope::local) ++uses[name->slot];
    });
    for_each_statement(function.body, [&](const Statement& one) {
      const auto* assign = one.as<Assign>();
      const Name* name = assign != nullptr ? assign->targets[0]->as<Name>() : nullptr;
      if (name == nullptr || --uses[name->slot] > 0 || !globals.contains(name->text)) return;
      add(one.at,
          fmt::format("this '{}' is {}'s own, and the top level's does not change; keep what "
                      "changes in a record, or return it",
                      name->text, function.name));
    });
  }

 private:
  void fraction(const Expr& percent) {
    const auto* division = percent.as<Binary>();
    if (division == nullptr || division->op != BinaryOp::divide) return;
    const std::optional<double> top = number_of(*division->left);
    const std::optional<double> bottom = number_of(*division->right);
    if (!top || !bottom || *top >= *bottom) return;
    add(percent.at,
        fmt::format("chance takes a percentage, so this is {0}/{1} of one per cent; for {0} "
                    "in {1} write chance(100 * {0} / {1})",
                    *top, *bottom));
  }

  void add(Position at, const std::string& text) {
    if (program_.notes.size() < kMostNotes)
      program_.notes.push_back(message_at(program_.sources, at, text));
  }

  Program& program_;
};

}  // namespace

void add_notes(Program& program) {
  Notes notes(program);
  for_each_expr(program, Reach::in_force, [&](const Expr& one) { notes.expr(one); });
  for_each_statement(program, Reach::in_force, [&](const Statement& one) { notes.statement(one); });
  const std::set<std::string> globals(program.globals.begin(), program.globals.end());
  for (const Function& function : program.functions) {
    if (!function.replaced) notes.hidden_globals(function, globals);
  }
}

}  // namespace killdice::language
