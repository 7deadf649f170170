#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "language/interpreter/machine.hpp"
#include "language/values/from_sheets.hpp"
#include "model/army_list.hpp"
#include "model/kind.hpp"

namespace killdice::language {

inline bool declares_an_army(const Declare& declare) {
  return declare.call->as<Call>()->builtin == Builtin::army;
}

/// What an `army` line declares.
struct Army {
  std::string name;
  /// Its place among the parameters.
  std::size_t parameter = 0;
  model::NameIndex units{};
  std::optional<model::NameIndex> upgrades{};
  std::string usual_list{};
  std::optional<int> points{};

  model::Roster roster() const { return {units, upgrades ? &*upgrades : nullptr}; }
  /// The parameters `NAME` and `NAME.points`.
  static model::Parameter list_parameter(const std::shared_ptr<const Army>& army, int file);
  model::Parameter points_parameter(int file) const;
};

/// The records that an `army` line has to choose among, as the top level has them at that line.
/// Everything here throws Mistake.
class Muster {
 public:
  /// `facts` is null if the rules have no sheet.
  Muster(Machine& machine, FromSheets* facts, const Declare& declare,
         const ParamArguments& arguments);

  /// Its list is spelt as the parameter has it. Throws FailedAssert as `make` does.
  Army army();

  /// The army of this text, with these counts of some units, by their names. Throws FailedAssert if
  /// it names one that is not here.
  Value make(const std::string& text, const std::map<std::string, int>& counts);
  /// The last that was made, held to this limit.
  model::ArmyInPlay describe(Value made, std::optional<int> points);

 private:
  void find_units();
  void find_upgrades();
  /// It takes the blame for what follows. None if it was left out.
  Value argument(int which);
  /// The record's field that the argument names. Unset if the argument was left out.
  Value named_field(Value record, int which);
  std::string name_of(Value record) const;
  Value with_upgrades(const model::ArmyEntry& entry);

  std::optional<double> cost_of(Value record, bool is_upgrade);
  std::vector<std::string> breaches(Value made);

  Machine& machine_;
  FromSheets* facts_;
  const Call& call_;
  const ParamArguments& given_;
  Army army_;
  std::vector<Value> units_;
  std::vector<Value> upgrades_;
  model::ArmyList list_;
};

}  // namespace killdice::language
