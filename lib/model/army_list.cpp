#include "model/army_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "model/display.hpp"
#include "model/errors.hpp"

namespace killdice::model {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kEmptyArmy = "none";

std::string_view stripped(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\u00A0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

/// Any number that is too large comes out as one past the limit.
std::size_t count_in(std::string_view digits) {
  std::size_t count = kMostInArmy + 1;
  std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return std::min(count, kMostInArmy + 1);
}

struct Counted {
  std::size_t count;
  std::string_view name;
};

/// The ways to read "2 Claw", "2x Claw", "2 × Claw" and "Claw x2" as a count and a name.
std::vector<Counted> counted_readings(std::string_view text) {
  std::vector<Counted> all;
  if (const std::size_t end = text.find_first_not_of(kDigits); end > 0 && end != kNowhere) {
    const std::size_t count = count_in(text.substr(0, end));
    const std::string_view rest = stripped(text.substr(end));
    if (rest.size() < text.size() - end) all.push_back({count, rest});
    for (const std::string_view times : {"x", "X", "×", "*"}) {
      if (rest.starts_with(times)) all.push_back({count, stripped(rest.substr(times.size()))});
    }
  }
  if (const std::size_t last = text.find_last_not_of(kDigits); last + 1 < text.size()) {
    const std::string_view rest = stripped(text.substr(0, last + 1));
    for (const std::string_view times : {" x", " X", "×"}) {
      if (rest.ends_with(times)) {
        all.push_back({count_in(text.substr(last + 1)),
                       stripped(rest.substr(0, rest.size() - times.size()))});
      }
    }
  }
  return all;
}

struct Found {
  std::size_t count;
  std::size_t unit;
  /// What was in its brackets.
  std::string_view upgrades{};
};

/// A name may begin with a number, so "2 8cm Mortar" must not be taken for "28cm Mortar".
std::optional<Found> find_counted(const NameIndex& names, std::string_view text) {
  if (const auto place = names.find_as_spelt(text)) return Found{1, *place};
  for (const Counted& reading : counted_readings(text)) {
    if (const auto place = names.find(reading.name)) return Found{reading.count, *place};
  }
  const auto place = names.find(text);
  return place ? std::optional(Found{1, *place}) : std::nullopt;
}

/// Where the bracket opens that ends the text.
std::size_t last_opening(std::string_view text) {
  if (!text.ends_with(')')) return kNowhere;
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += text[at] == ')' ? 1 : text[at] == '(' ? -1 : 0;
    if (depth == 0) return at;
  }
  return kNowhere;
}

std::optional<Found> find_entry(const Roster& roster, std::string_view text) {
  if (const auto found = find_counted(roster.units, text)) return found;
  const std::size_t opening = roster.upgrades != nullptr ? last_opening(text) : kNowhere;
  if (opening == kNowhere) return std::nullopt;
  std::optional<Found> found = find_counted(roster.units, stripped(text.substr(0, opening)));
  if (found) found->upgrades = text.substr(opening + 1, text.size() - opening - 2);
  return found;
}

[[noreturn]] void refuse_entry(const Roster& roster, std::string_view text) {
  if (const std::size_t opening = last_opening(text); opening != kNowhere) {
    const std::string_view unit = stripped(text.substr(0, opening));
    if (find_counted(roster.units, unit)) {
      throw InputError(
          fmt::format("{} takes nothing in brackets here; take them out", in_quotes(unit)));
    }
    if (roster.upgrades != nullptr) text = unit;
  }
  const std::vector<Counted> readings = counted_readings(text);
  if (!readings.empty()) text = readings.back().name;
  throw InputError(
      fmt::format("nothing is called {}; {}", in_quotes(text), roster.units.advice_on(text)));
}

std::string write_count(const Roster& roster, std::size_t count, std::size_t unit) {
  const std::string& name = roster.units.names()[unit];
  if (count == 1) return name;
  std::string plain = fmt::format("{} {}", count, name);
  return roster.units.find_as_spelt(plain) ? fmt::format("{}x {}", count, name) : plain;
}

}  // namespace

std::vector<std::string_view> list_items(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : '\n';
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') depth = std::max(depth - 1, 0);
    if (at < text.size() && (depth > 0 || (c != ',' && c != ';' && c != '|' && c != '\n')))
      continue;
    const std::string_view item = stripped(text.substr(start, at - start));
    if (!item.empty()) items.push_back(item);
    start = at + 1;
  }
  return items;
}

ArmyList Roster::read(std::string_view text) const {
  ArmyList list;
  if (case_folded(stripped(text)) == kEmptyArmy && !units.find(text)) return list;
  const std::vector<std::string_view> items = list_items(text);
  for (std::size_t first = 0; first < items.size();) {
    // A name may hold a comma, so the longest run of items that is one entry is taken.
    std::optional<Found> found;
    std::size_t end = std::min(items.size(), first + 1 + units.most_separators());
    for (; end > first; --end) {
      const char* const stop = items[end - 1].data() + items[end - 1].size();
      found = find_entry(
          *this, {items[first].data(), static_cast<std::size_t>(stop - items[first].data())});
      if (found) break;
    }
    if (!found) refuse_entry(*this, items[first]);
    ArmyEntry entry{found->unit};
    if (upgrades != nullptr) {
      for (const ArmyEntry& upgrade : Roster{*upgrades}.read(found->upgrades))
        entry.upgrades.push_back(upgrade.unit);
    }
    if (list.size() + found->count * (1 + entry.upgrades.size() / 100) > kMostInArmy)
      throw InputError("this list has more than 10,000 in it, which is the limit");
    list.insert(list.end(), found->count, entry);
    first = end;
  }
  return list;
}

std::string Roster::write(const ArmyList& list) const {
  std::string text;
  for (auto entry = list.begin(); entry != list.end();) {
    const auto next =
        std::find_if(entry, list.end(), [&](const auto& own) { return own != *entry; });
    text += (text.empty() ? "" : ", ") + write_count(*this, next - entry, entry->unit);
    if (!entry->upgrades.empty()) {
      ArmyList bought;
      for (const std::size_t upgrade : entry->upgrades) bought.push_back({upgrade});
      text += " (" + Roster{*upgrades}.write(bought) + ")";
    }
    entry = next;
  }
  if (!text.empty()) return text;
  return units.find(kEmptyArmy) ? fmt::format("0 {}", kEmptyArmy) : std::string(kEmptyArmy);
}

void set_count(ArmyList& list, std::size_t unit, std::size_t count) {
  std::size_t seen = 0;
  std::erase_if(list, [&](const ArmyEntry& entry) { return entry.unit == unit && ++seen > count; });
  if (seen >= count) return;
  const auto last =
      std::find_if(list.rbegin(), list.rend(), [&](const auto& own) { return own.unit == unit; });
  const ArmyEntry copy = last != list.rend() ? *last : ArmyEntry{unit};
  list.insert(last != list.rend() ? last.base() : list.end(), count - seen, copy);
}

}  // namespace killdice::model
