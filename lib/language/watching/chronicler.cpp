#include "language/watching/chronicler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "language/interpreter/choosing.hpp"
#include "language/interpreter/script.hpp"
#include "language/syntax/spelt_out.hpp"
#include "language/values/showing.hpp"
#include "model/wording.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostChronicled = 2'000'000;
constexpr std::size_t kLongestWordTold = 60;
constexpr int kMostItemsTold = 12;
constexpr int kMostRecordsNamed = 3;
constexpr std::size_t kMostValuesNoted = 20;
constexpr std::size_t kMostChangesTold = 200;

void add_to_list(std::string& list, std::string_view between, const std::string& item) {
  if (!item.empty()) list += list.empty() ? item : std::string(between) + item;
}

std::string faces_of_last_throw(const Story& story) {
  std::string faces;
  const auto* thrown =
      story.happenings.empty() ? nullptr : std::get_if<DiceThrown>(&story.happenings.back());
  for (std::size_t i = 0; thrown != nullptr && i < std::min(thrown->faces.size(), kMostValuesNoted);
       ++i)
    add_to_list(
        faces, " ",
        std::visit([](const auto& face) { return fmt::format("{}", face); }, thrown->faces[i]));
  return faces;
}

/// "5 d6 needing 4+:" or "20% chance:", if that is what `expr` has just thrown. It is empty for no
/// dice at all.
std::optional<std::string> throw_in_words(const Expr& expr, const Story& story) {
  const auto* call = expr.as<Call>();
  if (call == nullptr || story.happenings.empty()) return std::nullopt;
  if (call->builtin == Builtin::shuffled) return "";
  const auto* taken = std::get_if<ChanceTaken>(&story.happenings.back());
  if (call->builtin == Builtin::chance && taken != nullptr)
    return fmt::format("{:.4g}% chance:", taken->percent);
  const auto* thrown = std::get_if<DiceThrown>(&story.happenings.back());
  const bool is_high = call->builtin == Builtin::at_least;
  if ((!is_high && call->builtin != Builtin::at_most) || thrown == nullptr || !thrown->need)
    return std::nullopt;
  const auto* counted = call->argument(0)->as<Call>();
  if (counted == nullptr || !counted->has(trait::throws_dice)) return std::nullopt;
  if (thrown->faces.empty()) return "";
  return std::visit(
      [&](const auto& against) {
        return fmt::format("{} {} needing {}{}:", thrown->faces.size(), thrown->die, against,
                           is_high ? "+" : " or less");
      },
      thrown->need->against);
}

/// Only a certainty is 0% or 100%.
std::string share_in_words(double chance) {
  if (chance > 0 && chance < 0.005) return "under 1%";
  return chance < 1 && chance >= 0.995 ? "over 99%" : fmt::format("{:.0f}%", 100 * chance);
}

/// A variable that is given such a list is mostly bookkeeping, such as whose turn it is.
bool holds_records(Value value) {
  return value.is_sequence() && value.list().size > 0 && value.list().data[0].is(Type::record);
}

}  // namespace

Chronicler::Chronicler(const std::shared_ptr<const Rulebook>& rulebook, const model::Values& values,
                       std::shared_ptr<const model::Policy> policy, Story& story)
    : story_(story),
      setup_(with_policy(*set_up(rulebook, values, &story, this), std::move(policy))),
      cues_(rulebook->program),
      cast_(*setup_) {}

std::vector<Deed> Chronicler::deeds() {
  for (Deed& deed : deeds_) deed.text = cast_.with_names(deed.text);
  if (size_ > kMostChronicled && !story_.is_full())
    deeds_.push_back({deeds_.back().place, 0, "The trial goes on, but is too long to tell."});
  return std::move(deeds_);
}

bool Chronicler::is_listening(const Machine& machine) const {
  return !machine.in_top_level && !machine.is_printing && size_ <= kMostChronicled &&
         !story_.is_full();
}

std::string Chronicler::shown(Value value) {
  constexpr double kHundredths = 100;
  if (value.is(Type::flag)) return value.whole() != 0 ? "yes" : "no";
  if (value.is(Type::none) || value.is_unset()) return "none";
  if (value.is(Type::record)) return cast_.mark_for(value.record());
  if (value.is_decimal())
    return fmt::format("{:.10g}", std::round(value.decimal() * kHundredths) / kHundredths + 0.0);
  if (!value.is_sequence() && !value.is(Type::dict))
    return printable(plain_text(value), kLongestWordTold);
  const List& items = value.is_sequence() ? value.list() : value.dict().values;
  const auto is_simple = [&](Value item) {
    return !item.is_sequence() && !item.is(Type::dict) &&
           (!item.is(Type::record) || items.size <= kMostRecordsNamed);
  };
  if (items.size > kMostItemsTold ||
      !std::all_of(items.items().begin(), items.items().end(), is_simple))
    return fmt::format("{} item{}", items.size, items.size == 1 ? "" : "s");
  std::string text;
  for (int place = 0; place < items.size; ++place) {
    const std::string key = value.is_sequence() ? "" : brief(value.dict().keys.data[place]) + ": ";
    add_to_list(text, ", ", key + shown(items.data[place]));
  }
  return "[" + text + "]";
}

std::string Chronicler::heading_of(const Machine& machine, const Function& function) {
  std::string actors;
  std::string numbers;
  for (std::size_t slot = 0; slot < function.parameters.size(); ++slot) {
    const Value value = machine.calls[machine.depth].frame[slot];
    if (value.is(Type::record)) add_to_list(actors, ", ", shown(value));
    if (value.is_number() || value.is(Type::word))
      add_to_list(numbers, ", ", function.parameters[slot].name + " " + shown(value));
  }
  const std::string& given = actors.empty() ? numbers : actors;
  return given.empty() ? function.name : function.name + ": " + given;
}

void Chronicler::entered(const Machine& machine, const Function& function) {
  if (!is_listening(machine)) return;
  const Cues::OfFunction& cue =
      cues_.functions[&function - machine.script.program.functions.data()];
  const bool is_play = calls_.empty();
  const bool has_scene = is_play || cue.throws || !scenes_.back().takes_in_helpers;
  if (has_scene) open(is_play ? "" : heading_of(machine, function), cue.throws && !is_play);
  calls_.push_back({has_scene, cue.throws && !is_play, machine.records_made});
}

void Chronicler::left(const Machine& machine, Value answer) {
  if (!is_listening(machine)) return;
  const Activation call = std::move(calls_.back());
  calls_.pop_back();
  const bool is_told = call.tells_answer && !answer.is(Type::none) && !answer.is(Type::result);
  if (call.has_scene) close(is_told ? "Gives " + shown(answer) : "");
}

void Chronicler::begin_round(const Machine& machine, const Statement& loop) {
  Activation& call = calls_.back();
  if (call.loop != nullptr) close("");
  call.round = call.loop == &loop ? call.round + 1 : 1;
  call.loop = &loop;
  const auto* as_for = loop.as<For>();
  const Name* name = as_for != nullptr ? as_for->target->as<Name>() : nullptr;
  open(name == nullptr || name->text == "_"
           ? fmt::format("Round {}", call.round)
           : name->text + " " + shown(machine.calls[machine.depth].frame[name->slot]),
       scenes_.back().takes_in_helpers);
}

void Chronicler::began(const Machine& machine, const Statement& statement) {
  if (!is_listening(machine)) return;
  const Cues::OfStatement& cue = cues_.statements[statement.number];
  if (cue.loop != nullptr) begin_round(machine, *cue.loop);
  if (statement.as<Print>() != nullptr) tell();
  calls_.back().statement = &statement;
  calls_.back().story_before = story_.happenings.size();
  for (const Name* name : cue.changed) {
    const Value* place = &machine.calls[machine.depth].frame[name->slot];
    if (holds_records(*place)) continue;
    calls_.back().touched.push_back({{0, "", name->text, shown(*place)}, place, *place});
  }
}

void Chronicler::ended(const Machine& machine, const Statement& statement) {
  if (!is_listening(machine)) return;
  for (const Name* name : cues_.statements[statement.number].thrown) {
    const Value value = machine.calls[machine.depth].frame[name->slot];
    if (!holds_records(value) || value.list().size <= kMostRecordsNamed)
      note(name->text, shown(value));
  }
  settle_changes();
  if (calls_.back().loop == &statement) {
    close("");
    calls_.back().loop = nullptr;
  }
  if (statement.as<Print>() == nullptr) return;
  for (Scene& scene : scenes_) scene.since = story_.happenings.size();
}

void Chronicler::evaluated(const Machine& machine, const Expr& expr, Value value) {
  if (!is_listening(machine) || calls_.empty()) return;
  const Cues::OfExpr& cue = cues_.exprs[expr.number];
  // `roll` of a plain number throws nothing.
  if (!cue.label.empty() && story_.happenings.size() > calls_.back().story_before) {
    const std::string label = throw_in_words(expr, story_).value_or(cue.label);
    if (!label.empty()) note(label, value.is_unset() ? faces_of_last_throw(story_) : shown(value));
  }
  if (cue.is_changed) touch(expr, value);
  if (!cue.makes_record || !value.is(Type::record)) return;
  const auto has_variable = [&](const Activation& call) {
    return call.statement != nullptr && !cues_.statements[call.statement->number].variable.empty();
  };
  const auto outermost = std::find_if(calls_.begin(), calls_.end(), has_variable);
  cast_.add(value.record(), outermost != calls_.end()
                                ? cues_.statements[outermost->statement->number].variable
                                : "");
}

void Chronicler::chose(const Machine& machine, const Choosing& choice) {
  if (!is_listening(machine)) return;
  const auto option = [&](int place) {
    const Value own = choice.options[place];
    const std::string text = own.is(Type::record) ? shown(own) : sight_text(own);
    const bool goes_without_saying = place != choice.taken && choice.chances[choice.taken] == 1;
    return goes_without_saying
               ? text
               : fmt::format("{} ({})", text, share_in_words(choice.chances[place]));
  };
  // The likeliest of the others come first.
  std::vector<int> others(choice.options.size());
  std::iota(others.begin(), others.end(), 0);
  others.erase(others.begin() + choice.taken);
  std::stable_sort(others.begin(), others.end(),
                   [&](int a, int b) { return choice.chances[a] > choice.chances[b]; });
  std::vector<std::string> rest;
  for (std::size_t i = 0; i < others.size() && i < kMostItemsTold; ++i)
    rest.push_back(option(others[i]));
  if (others.size() > rest.size())
    rest.push_back(fmt::format("{} more", others.size() - rest.size()));

  const model::Choices& choices = setup_->rulebook->choices;
  const int decision = choice.offer.decision;
  const std::string who = fmt::format("Choice of {}, {}", choices.sides[model::side_of(decision)],
                                      choices.sites[model::site_of(decision)].name);
  tell();
  tell(rest.empty() ? fmt::format("{}: {}, with no other on offer", who, option(choice.taken))
                    : fmt::format("{}: {}, rather than {}", who, option(choice.taken),
                                  model::list_of(rest, "or")));
}

void Chronicler::note(const std::string& label, std::string value) {
  auto& notes = scenes_.back().notes;
  auto found =
      std::find_if(notes.begin(), notes.end(), [&](const auto& own) { return own.first == label; });
  if (found == notes.end()) found = notes.insert(found, {label, {}});
  if (found->second.size() <= kMostValuesNoted)
    found->second.push_back(found->second.size() < kMostValuesNoted ? std::move(value)
                                                                    : "and more");
}

void Chronicler::touch(const Expr& expr, Value thing) {
  Activation& call = calls_.back();
  const std::string* field = cues_.exprs[expr.number].field;
  if (field == nullptr)
    return call.touched.push_back(
        {{thing.identity(), "", spelt_out(expr), shown(thing)}, nullptr, thing});
  if (!thing.is(Type::record)) return;
  Record& record = thing.record();
  const std::vector<std::string>& names = record.shape->names;
  const auto found = std::find(names.begin(), names.end(), *field);
  // A helper that makes a record may fill it in.
  if (found == names.end() || (calls_.size() > 1 && !call.tells_answer && call.loop == nullptr &&
                               record.serial >= call.first_record))
    return;
  cast_.note_change(record, *field);
  const Value* place = record.data() + (found - names.begin());
  call.touched.push_back({{thing.identity(), shown(thing), *field, shown(*place)}, place, thing});
}

void Chronicler::settle_changes() {
  std::vector<Change>& changes = scenes_.back().changes;
  for (Touched& touched : std::exchange(calls_.back().touched, {})) {
    auto found = std::find_if(changes.begin(), changes.end(), [&](const Change& earlier) {
      return earlier.of == touched.change.of && earlier.what == touched.change.what;
    });
    if (found == changes.end()) found = changes.insert(found, std::move(touched.change));
    found->after = shown(touched.place != nullptr ? *touched.place : touched.thing);
  }
  if (changes.size() > kMostChangesTold) tell();
}

void Chronicler::open(std::string heading, bool takes_in_helpers) {
  scenes_.push_back({std::move(heading), takes_in_helpers, story_.happenings.size()});
}

void Chronicler::close(const std::string& answer) {
  tell(answer);
  scenes_.pop_back();
}

std::string Chronicler::take_news(Scene& scene) const {
  std::string notes;
  for (const auto& [label, values] : std::exchange(scene.notes, {})) {
    std::string list;
    for (const std::string& value : values) add_to_list(list, ", ", value);
    if (!list.empty()) add_to_list(notes, "; ", fmt::format("{} {}", label, list));
  }
  std::vector<std::pair<std::string, std::string>> by_owner;
  for (const Change& change : std::exchange(scene.changes, {})) {
    if (change.before == change.after) continue;
    auto found = std::find_if(by_owner.begin(), by_owner.end(),
                              [&](const auto& own) { return own.first == change.owner; });
    if (found == by_owner.end()) found = by_owner.insert(found, {change.owner, ""});
    add_to_list(found->second, ", ",
                fmt::format("{} {} to {}", change.what, change.before, change.after));
  }
  for (const auto& [owner, list] : by_owner) {
    const bool is_plain =
        owner.empty() || (by_owner.size() == 1 && scene.heading.ends_with(": " + owner));
    add_to_list(notes, ". ", is_plain ? list : fmt::format("{}: {}", owner, list));
  }
  return notes;
}

void Chronicler::tell(const std::string& answer) {
  std::string last = take_news(scenes_.back());
  add_to_list(last, ". ", answer);
  if (last.empty()) return;
  int depth = 0;
  for (Scene& scene : scenes_) {
    const bool is_heading = !std::exchange(scene.has_begun, true) && !scene.heading.empty();
    const int inside = depth + (scene.heading.empty() ? 0 : 1);
    std::string text = is_heading ? scene.heading : "";
    add_to_list(text, ". ", &scene == &scenes_.back() ? last : take_news(scene));
    size_ += text.size();
    if (!text.empty()) deeds_.push_back({scene.since, is_heading ? depth : inside, text + "."});
    scene.since = story_.happenings.size();
    depth = inside;
  }
}

}  // namespace killdice::language
