// Lines that look as if they changed something, and change nothing.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "language/checks/house_rules.hpp"
#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

bool throws_dice(const Call& call) { return call.has(trait::throws_dice); }

bool has_call(const Expr& value, bool (*wanted)(const Call&)) {
  bool found = false;
  for_each_expr(value, [&](const Expr& part) {
    found |= part.as<Call>() != nullptr && wanted(*part.as<Call>());
  });
  return found;
}

class LostValues {
 public:
  explicit LostValues(const Evidence& evidence)
      : evidence_(evidence),
        globals_(evidence.program.globals.begin(), evidence.program.globals.end()) {
    for (const Function& function : evidence.program.functions)
      is_only_for_its_value_.push_back(only_calculates(function));
  }

  void statement(const Statement& one) const {
    if (const auto* evaluate = one.as<Evaluate>()) dropped(*evaluate->value, one.at);
    if (const auto* loop = one.as<For>()) loop_variables(*loop);
  }

  /// A function that sets a top-level name and never reads it was meant to change the one outside.
  void hidden_globals(const Function& function) const {
    std::set<int> read;
    for_each_statement(function.body, [&](const Statement& one) {
      for_each_child(one, [&](const Expr& child) {
        for_each_expr(child, [&](const Expr& part) {
          const auto* name = part.as<Name>();
          if (name != nullptr && name->scope == Scope::local &&
              !evidence_.flow.sources(part).empty())
            read.insert(name->slot);
        });
      });
    });
    for_each_statement(function.body, [&](const Statement& one) {
      const auto* assign = one.as<Assign>();
      const Name* name = assign != nullptr ? assign->targets[0]->as<Name>() : nullptr;
      if (name == nullptr || read.contains(name->slot) || !globals_.contains(name->text)) return;
      throw Mistake(one.at,
                    fmt::format("this '{}' is {}'s own and is never read, and the top level's does "
                                "not change; keep what changes in a record or return it, or take "
                                "this line out",
                                name->text, function.name));
    });
  }

 private:
  /// Whether `+=` or `*=` may be changing a list where it stands.
  bool may_change_in_place(const Update& update) const {
    if (update.op != BinaryOp::add && update.op != BinaryOp::multiply) return false;
    const InferredTypes& types = evidence_.types;
    if (types.of(*update.target).only(TypeSet::numeric)) return false;
    if (update.op == BinaryOp::add && types.of(*update.value).only(TypeSet::numeric)) return false;
    const std::vector<GivenValue>& sources = evidence_.flow.sources(*update.target);
    return sources.empty() ||
           !std::all_of(sources.begin(), sources.end(), [&](const GivenValue& given) {
             return given.value != nullptr && given.depth == 1 &&
                    (as_call(*given.value, Builtin::range) != nullptr ||
                     TypeSet{types.of(*given.value).items}.only(TypeSet::numeric));
           });
  }

  /// Whether it works something out, and has no way to tell anyone but by `return`. A function
  /// that does nothing at all is a place for a house rule.
  bool only_calculates(const Function& function) const {
    bool calculates = false;
    bool acts = false;
    for_each_statement(function.body, [&](const Statement& one) {
      acts |= one.as<Print>() != nullptr || one.as<Assert>() != nullptr;
      for_each_child(one, [&](const Expr& child) { acts |= has_call(child, may_change_things); });
      const auto set = [&](const Expr& target) {
        calculates = true;
        for_each_expr(target, [&](const Expr& part) {
          acts |= part.as<Field>() != nullptr || part.as<Index>() != nullptr;
        });
      };
      if (const auto* assign = one.as<Assign>()) {
        for (const ExprPtr& target : assign->targets) set(*target);
      }
      if (const auto* update = one.as<Update>()) {
        set(*update->target);
        acts |= may_change_in_place(*update);
      }
      if (const auto* back = one.as<Return>(); back != nullptr && back->value)
        calculates |= back->value->as<Literal>() == nullptr && back->value->as<Name>() == nullptr;
    });
    return calculates && !acts;
  }

  void dropped(const Expr& value, Position at) const {
    const Call* own = as_call(value, Builtin::none);
    if (own != nullptr && is_only_for_its_value_[own->function]) {
      bool arguments_act = false;
      for_each_child(
          value, [&](const Expr& given) { arguments_act |= has_call(given, may_change_things); });
      if (arguments_act) return;
      throw mistake_in_value(
          evidence_.program, value,
          fmt::format("{0} changes nothing outside itself, so this line does "
                      "nothing; have it return its answer and keep that, as in x = "
                      "{0}(...), or hand it a record and change a field",
                      own->name));
    }
    const bool is_calculation = value.as<Binary>() != nullptr || value.as<Compare>() != nullptr ||
                                as_call(value, Builtin::sorted) != nullptr;
    if (value.as<Literal>() != nullptr || (!is_calculation && has_call(value, may_change_things)))
      return;
    throw Mistake(at,
                  "this value is worked out and then thrown away; keep it with = or return, change "
                  "a number with += or -=, or take the line out");
  }

  void loop_variables(const For& loop) const {
    std::set<std::string> names;
    for_each_name_set(*loop.target, [&](const Expr& name) { names.insert(name.as<Name>()->text); });
    names.erase("_");
    const auto check = [&](const Expr& target, const Expr& value) {
      const std::string& name = target.as<Name>()->text;
      if (!names.contains(name) || evidence_.flow.is_used(target)) return;
      if (evidence_.flow.is_printed(target) && !has_call(value, throws_dice)) return;
      throw Mistake(
          target.at,
          as_call(*loop.items, Builtin::range) != nullptr
              ? fmt::format("this '{}' is never read, since the loop sets it afresh each time "
                            "round; to skip or repeat a round use a while, or take this line out",
                            name)
              : fmt::format("this changes only '{0}', which is never read again, and not the list; "
                            "make a new list, as in dice = [roll(d6) if {0} == 1 else {0} for {0} "
                            "in dice], or use '{0}' further down the loop",
                            name));
    };
    for_each_statement(loop.body, [&](const Statement& one) {
      const auto* assign = one.as<Assign>();
      if (assign != nullptr && assign->targets[0]->as<Name>() != nullptr)
        check(*assign->targets[0], *assign->value);
      const auto* update = one.as<Update>();
      if (update != nullptr && update->target->as<Name>() != nullptr &&
          !may_change_in_place(*update))
        check(*update->target, *update->value);
    });
  }

  const Evidence& evidence_;
  std::set<std::string> globals_;
  std::vector<bool> is_only_for_its_value_;
};

}  // namespace

void check_lost_values(const Evidence& evidence) {
  const LostValues lost(evidence);
  for (const Function& function : evidence.program.functions) {
    if (!function.replaced) lost.hidden_globals(function);
  }
  for_each_statement(evidence.program, Reach::in_force,
                     [&](const Statement& one) { lost.statement(one); });
}

}  // namespace killdice::language
