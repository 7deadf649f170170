#include "language/watching/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "language/values/showing.hpp"
#include "model/display.hpp"

namespace killdice::language {
namespace {

/// No word that is shown has either of these.
constexpr char kMarkOpens = '\x01';
constexpr char kMarkCloses = '\x02';
constexpr std::size_t kLongestName = 60;
constexpr int kMostWordsAdded = 2;

std::string joined_name(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + " " + second;
}

std::string name_field_of(Record& record) {
  const std::vector<std::string>& fields = record.shape->names;
  const auto found = std::find(fields.begin(), fields.end(), "name");
  if (found == fields.end()) return {};
  const Value name = record.data()[found - fields.begin()];
  return name.is(Type::word) || name.is_number() ? printable(plain_text(name), kLongestName) : "";
}

template <class Item, class KeyOf>
std::map<std::string, std::vector<Item>> grouped_by(const std::vector<Item>& items,
                                                    const KeyOf& key_of) {
  std::map<std::string, std::vector<Item>> groups;
  for (const Item& item : items) groups[key_of(item)].push_back(item);
  return groups;
}

}  // namespace

Cast::Cast(const Setup& setup) {
  const std::vector<std::string>& globals = setup.rulebook->program.globals;
  // A record's own variable names it better than a list that it is in.
  for (int depth = 0; depth < 2; ++depth) {
    for (std::size_t slot = 0; slot < globals.size(); ++slot)
      name_lasting(setup.globals[slot], model::case_folded(globals[slot]), depth);
  }
}

void Cast::name_lasting(Value value, const std::string& name, int depth) {
  if (value.is(Type::record)) {
    const std::string own = name_field_of(value.record());
    lasting_names_.emplace(&value.record(), own.empty() ? printable(name, kLongestName) : own);
  } else if (depth > 0 && (value.is(Type::dict) || value.is_sequence())) {
    const List& items = value.is_sequence() ? value.list() : value.dict().values;
    for (int place = 0; place < items.size; ++place) {
      if (!items.data[place].is(Type::record)) continue;
      name_lasting(items.data[place],
                   value.is_sequence() ? fmt::format("{} {}", name, place + 1)
                                       : plain_text(value.dict().keys.data[place]),
                   0);
    }
  }
}

void Cast::add(Record& record, const std::string& variable) {
  if (places_.emplace(&record, members_.size()).second) members_.push_back({&record, variable});
}

void Cast::note_change(const Record& record, const std::string& field) {
  changes_.emplace(record.shape, field);
}

std::string Cast::mark_for(Record& record) {
  if (const auto found = lasting_names_.find(&record); found != lasting_names_.end())
    return found->second;
  add(record, "");
  return fmt::format("{}{}{}", kMarkOpens, places_.at(&record), kMarkCloses);
}

std::string Cast::word_in(Value value) const {
  if (value.is(Type::word)) return printable(value.word(), kLongestName);
  const auto found =
      value.is(Type::record) ? lasting_names_.find(&value.record()) : lasting_names_.end();
  return found != lasting_names_.end() ? found->second : "";
}

/// They have one shape and one `name`, or none.
void Cast::tell_apart(const std::vector<Member*>& alike) const {
  const Shape* shape = alike[0]->record->shape;
  const std::string own_name = alike[0]->name;
  std::vector<std::string> added(alike.size());
  const auto kinds_of = [](const std::vector<std::string>& names) {
    return std::set(names.begin(), names.end()).size();
  };
  const auto try_adding = [&](const auto& word_for) {
    std::vector<std::string> longer = added;
    for (std::size_t i = 0; i < alike.size(); ++i)
      longer[i] = joined_name(added[i], word_for(*alike[i]));
    const bool helps =
        kinds_of(longer) > kinds_of(added) ||
        (own_name.empty() && added[0].empty() && alike.size() == 1 && !longer[0].empty());
    if (helps) added = longer;
    return helps ? 1 : 0;
  };
  int words = 0;
  for (std::size_t field = 0; field < shape->names.size() && words < kMostWordsAdded; ++field) {
    if (shape->names[field] == "name" || changes_.contains({shape, shape->names[field]})) continue;
    words += try_adding([&](const Member& one) { return word_in(one.record->data()[field]); });
  }
  if (words == 0) try_adding([](const Member& one) { return one.variable; });
  for (std::size_t i = 0; i < alike.size(); ++i) {
    alike[i]->name = joined_name(added[i], own_name);
    if (alike[i]->name.empty())
      alike[i]->name = alike[i]->variable.empty() ? "record" : alike[i]->variable;
  }
}

void Cast::name_all() {
  std::vector<Member*> all;
  std::map<std::pair<const Shape*, std::string>, std::vector<Member*>> alike;
  for (Member& member : members_) {
    member.name = name_field_of(*member.record);
    alike[{member.record->shape, member.name}].push_back(all.emplace_back(&member));
  }
  for (const auto& [key, group] : alike) tell_apart(group);
  for (const auto& [name, group] : grouped_by(all, [](const Member* one) { return one->name; })) {
    for (std::size_t i = 0; i < group.size() && group.size() > 1; ++i)
      group[i]->name = fmt::format("{} {}", name, i + 1);
  }
}

std::string Cast::with_names(const std::string& text) {
  if (!std::exchange(are_named_, true)) name_all();
  std::string named;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != kMarkOpens) {
      named += text[at];
      continue;
    }
    std::size_t place = 0;
    at = std::from_chars(&text[at + 1], text.data() + text.size(), place).ptr - text.data();
    named += members_[place].name;
  }
  return named;
}

}  // namespace killdice::language
