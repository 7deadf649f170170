#include "language/sheets/armies.hpp"

#include <algorithm>
#include <set>

#include "language/checks/spelling.hpp"
#include "language/declaring/declaring.hpp"
#include "language/errors.hpp"
#include "language/interpreter/script.hpp"
#include "language/values/arithmetic.hpp"
#include "language/values/comparing.hpp"
#include "language/values/lists.hpp"
#include "language/values/showing.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

/// The parameters of Builtin::army.
enum ArmyArgument { kUnits, kList, kPoints, kCost, kMost, kFaction, kUpgrades };

constexpr const char* kUsualCost = "points";

/// It may be spelt as its heading is. Unset if there is none.
Value field_like(Value record, const std::string& name) {
  const std::vector<std::string>& names = record.record().shape->names;
  auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    found = std::find_if(
        names.begin(), names.end(),
        [key = model::loose_key(name)](const auto& own) { return model::loose_key(own) == key; });
  }
  return found != names.end() ? record.record().data()[found - names.begin()] : Value::unset();
}

}  // namespace

model::Parameter Army::list_parameter(const std::shared_ptr<const Army>& army, int file) {
  const auto read = [army](std::string_view text) -> model::Value {
    return army->roster().write(army->roster().read(text));
  };
  const std::string example =
      army->units.names().empty() ? "" : ", such as 2 " + army->units.names()[0];
  return {.name = army->name,
          .domain = {.type = model::Type::word,
                     .read = read,
                     .allowed = "a list of units with commas between them" + example,
                     .is_bracketed = true},
          .default_value = army->usual_list,
          .source = model::Source::written,
          .label = label_of(army->name),
          .help = "",
          .file = file};
}

model::Parameter Army::points_parameter(int file) const {
  return {.name = name + ".points",
          .domain = model::whole(0, static_cast<int>(model::kNoBound)),
          .default_value = points.value_or(0),
          .source = model::Source::written,
          .label = label_of(name) + ": points",
          .help = "The most that a legal list costs",
          .file = file};
}

Muster::Muster(Machine& machine, FromSheets* facts, const Declare& declare,
               const ParamArguments& arguments)
    : machine_(machine),
      facts_(facts),
      call_(*declare.call->as<Call>()),
      given_(arguments),
      army_{declare.target->as<Name>()->text, static_cast<std::size_t>(declare.parameter)} {
  find_units();
  find_upgrades();
  if (const Value points = argument(kPoints); !points.is(Type::none))
    army_.points = std::max(0, whole_for(machine_, points, "points"));
  for (const Value unit : units_) {
    named_field(unit, kMost);
    named_field(unit, kFaction);
    cost_of(unit, false);
  }
  const Value text = argument(kList);
  if (!text.is(Type::word))
    machine_.fault("an army's list is words in quotes, such as \"3 Rifle Squad, Sniper\"");
  army_.usual_list = text.word();
}

Army Muster::army() {
  make(army_.usual_list, {});
  army_.usual_list = army_.roster().write(list_);
  return army_;
}

Value Muster::argument(int which) {
  if (call_.argument(which) == nullptr) return Value::none();
  machine_.at = &call_.argument(which)->at;
  return given_.values[which];
}

Value Muster::named_field(Value record, int which) {
  const Value name = argument(which);
  if (name.is(Type::none)) return Value::unset();
  if (!name.is(Type::word)) machine_.fault("this is the name of a field or a column, in quotes");
  const Value value = field_like(record, name.word());
  if (!value.is_unset()) return value;
  const std::vector<std::string>& names = record.record().shape->names;
  machine_.fault("{} has no field {}; {}", model::in_quotes(name_of(record)), brief(name),
                 nearest_or(name.word(), names, "it has " + quoted_list(names, "and")));
}

std::string Muster::name_of(Value record) const {
  if (facts_ != nullptr) {
    const auto found = facts_->rows.find(&record.record());
    if (found != facts_->rows.end() && !found->second.sheet->keys.empty())
      return found->second.sheet->row_names.names()[found->second.row];
  }
  const Value name = field_like(record, "name");
  return name.is_unset() ? "" : plain_text(name);
}

void Muster::find_units() {
  constexpr const char* kNeeded =
      "an army is chosen from a sheet, or from a dict or a list of records that have names";
  const Value given = argument(kUnits);
  const bool is_dict = given.is(Type::dict);
  if (!is_dict && !given.is_sequence() && !given.is(Type::values)) machine_.fault(kNeeded);
  const List& records = given.is_sequence() ? given.list() : given.dict().values;
  for (int place = 0; place < records.size; ++place) {
    const Value record = records.data[place];
    if (!record.is(Type::record)) machine_.fault(kNeeded);
    const std::string name = is_dict ? plain_text(given.dict().keys.data[place]) : name_of(record);
    if (name.empty()) machine_.fault(kNeeded);
    if (army_.units.add(name))
      machine_.fault("two units are called {}; give one another name", model::in_quotes(name));
    units_.push_back(record);
  }
}

void Muster::find_upgrades() {
  if (argument(kUpgrades).is(Type::none)) return;
  army_.upgrades.emplace();
  for (const Value unit : units_) {
    const Value offered = named_field(unit, kUpgrades);
    const auto is_named = [&](Value one) { return one.is(Type::record) && !name_of(one).empty(); };
    if (!offered.is_sequence() ||
        !std::all_of(offered.list().items().begin(), offered.list().items().end(), is_named)) {
      machine_.fault(
          "upgrades is a column of records; name it in the sheet's links={{...}}, and "
          "not {}",
          language::describe(offered));
    }
    for (const Value upgrade : offered.list().items()) {
      const std::optional<std::size_t> earlier = army_.upgrades->add(name_of(upgrade));
      if (!earlier) upgrades_.push_back(upgrade);
    }
  }
}

Value Muster::with_upgrades(const model::ArmyEntry& entry) {
  Record& card = units_[entry.unit].record();
  std::vector<std::string> names = card.shape->names;
  const auto place = std::find(names.begin(), names.end(), kUpgradesField) - names.begin();
  if (place == std::ssize(names)) names.emplace_back(kUpgradesField);
  Record& copy = new_record(machine_, machine_.script.shapes.at(names));
  std::copy(card.fields().begin(), card.fields().end(), copy.data());
  // Two units may each have a record of their own by one name.
  const std::span<const Value> offered = named_field(units_[entry.unit], kUpgrades).list().items();
  List& bought = new_list(machine_, 0);
  for (const std::size_t upgrade : entry.upgrades) {
    const auto own = std::find_if(offered.begin(), offered.end(), [&](Value one) {
      return army_.upgrades->find_as_spelt(name_of(one)) == upgrade;
    });
    push(machine_, bought, own != offered.end() ? *own : upgrades_[upgrade]);
  }
  copy.data()[place] = Value::of(Type::list, &bought);
  if (facts_ != nullptr) {
    if (const auto row = facts_->rows.find(&card); row != facts_->rows.end())
      facts_->rows.emplace(&copy, row->second);
  }
  return Value::of(Type::record, &copy);
}

Value Muster::make(const std::string& text, const std::map<std::string, int>& counts) {
  const auto refuse = [&](const std::string& why) {
    FailedAssert failure(call_.argument(kList)->at, fmt::format("in {}, {}", army_.name, why));
    failure.is_own = true;
    throw FailedAssert(failure);
  };
  try {
    list_ = army_.roster().read(text);
  } catch (const InputError& error) {
    refuse(error.what());
  }
  for (const auto& [name, count] : counts) {
    const std::optional<std::size_t> unit = army_.units.find_as_spelt(name);
    if (unit) model::set_count(list_, *unit, count);
    if (!unit && count > 0) refuse(model::in_quotes(name) + " is not among the units");
    if (list_.size() > model::kMostInArmy) refuse("there are more than 10,000 units");
  }
  List& made = new_list(machine_, static_cast<int>(list_.size()));
  for (const model::ArmyEntry& entry : list_)
    push(machine_, made, army_.upgrades ? with_upgrades(entry) : units_[entry.unit]);
  return Value::of(Type::list, &made);
}

/// Empty if it has none that is a number. An upgrade whose cell is empty is free.
std::optional<double> Muster::cost_of(Value record, bool is_upgrade) {
  const Value name = argument(kCost);
  Value cost = field_like(record, name.is(Type::word) ? name.word() : kUsualCost);
  if (cost.is_unset() && !is_upgrade) cost = named_field(record, kCost);
  if (cost.is_unset() && !is_upgrade && army_.points) {
    argument(kPoints);
    machine_.fault("{} has no field 'points'; say which has its price, as in cost=\"Pts\"",
                   model::in_quotes(name_of(record)));
  }
  if (is_upgrade && cost.is(Type::none)) return 0;
  return cost.is_number() ? std::optional(cost.number()) : std::nullopt;
}

std::vector<std::string> Muster::breaches(Value made) {
  std::vector<std::string> found;
  std::map<std::size_t, int> taken;
  std::set<std::string> factions;
  std::set<std::pair<std::size_t, std::size_t>> too_often;
  for (const model::ArmyEntry& entry : list_) {
    const Value unit = units_[entry.unit];
    ++taken[entry.unit];
    // A unit of no faction serves any.
    if (const Value own = named_field(unit, kFaction); !own.is_unset() && !own.is(Type::none))
      factions.insert(model::loose_key(plain_text(own)));
    std::map<std::size_t, int> left;
    for (const std::size_t upgrade : entry.upgrades) --left[upgrade];
    if (left.empty()) continue;
    for (const Value offered : named_field(unit, kUpgrades).list().items())
      ++left[army_.upgrades->find_as_spelt(name_of(offered)).value_or(0)];
    for (const auto& [upgrade, spare] : left) {
      if (spare < 0) too_often.emplace(entry.unit, upgrade);
    }
  }
  for (const auto& [unit, count] : taken) {
    const Value most = named_field(units_[unit], kMost);
    if (most.is_number() && count > most.number())
      found.push_back(fmt::format("more than {} {}", most.number(), army_.units.names()[unit]));
  }
  for (const auto& [unit, upgrade] : too_often) {
    found.push_back(fmt::format("more {} than {} may have", army_.upgrades->names()[upgrade],
                                army_.units.names()[unit]));
  }
  if (factions.size() > 1) found.emplace_back("several factions");
  if (list_.empty()) found.emplace_back("no units");
  if (given_.key && !list_.empty() && !is_true(machine_, given_.key(made)))
    found.emplace_back("something that its legal= rule forbids");
  return found;
}

model::ArmyInPlay Muster::describe(Value made, std::optional<int> points) {
  std::optional<double> total = 0;
  const auto add = [&](Value record, bool is_upgrade) {
    const std::optional<double> cost = cost_of(record, is_upgrade);
    total = total && cost ? std::optional(*total + *cost) : std::nullopt;
  };
  for (std::size_t place = 0; place < list_.size(); ++place) {
    add(units_[list_[place].unit], false);
    if (!army_.upgrades) continue;
    for (const Value upgrade : field_like(made.list().data[place], kUpgradesField).list().items())
      add(upgrade, true);
  }
  std::string cost;
  if (total)
    cost = fmt::format("{:.10g}{} points", *total, points ? fmt::format(" of {}", *points) : "");
  std::vector<std::string> wrong = breaches(made);
  if (total && points && *total > *points) wrong.insert(wrong.begin(), "too many points");
  if (!wrong.empty()) {
    cost +=
        (cost.empty() ? "not legal, with " : "; not legal, with ") + model::list_of(wrong, "and");
  }
  return {army_.name, army_.roster().write(list_), cost, wrong.empty()};
}

}  // namespace killdice::language
