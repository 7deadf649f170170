#include "formats/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "model/display.hpp"
#include "model/edit_distance.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using model::Kind;
using Names = std::vector<std::string>;

constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
    {"caliber", "calibre"}, {"centered", "centred"}, {"armoury", "armory"}, {"mêlée", "melee"}};
/// These are never hyphens.
constexpr std::string_view kMinusMarks[] = {"−", "–"};
/// A suggestion may differ in one letter of every so many.
constexpr std::size_t kLettersPerEdit = 4;
constexpr std::size_t kMostSuggestions = 4;

Names nearest_in_spelling(const std::string& folded, const Names& names) {
  Names nearest;
  std::size_t fewest = std::max<std::size_t>(1, folded.size() / kLettersPerEdit);
  for (const std::string& name : names) {
    const std::size_t edits = model::edit_distance(folded, fold(name), fewest);
    if (edits < fewest) nearest.clear();
    if (edits <= fewest) nearest.push_back(name);
    fewest = std::min(fewest, edits);
  }
  return nearest;
}

/// The names that start with the text, or end with its last dotted part.
Names sharing_a_part(std::string_view text, const Names& names) {
  const std::string whole = fold(text);
  const std::string last = fold(text.substr(text.rfind('.') + 1));
  Names sharing;
  for (const std::string& name : names) {
    const std::string folded = fold(name);
    if (!last.empty() && (folded.starts_with(whole) || folded.ends_with(last))) {
      sharing.push_back(name);
    }
  }
  return sharing;
}

/// Throws if the parameter is one that only other kinds have.
void check_other_kinds(const Kind& kind, std::string_view text) {
  Names owners;
  std::string name;
  for (const Kind* other : games::all_kinds()) {
    const Names known = names_of(other->parameters);
    if (const auto place = match(text, known)) {
      owners.push_back(with_article(*other));
      name = known[*place];
    }
  }
  if (owners.empty()) return;
  throw InputError(fmt::format("{} belongs to {}, and this is {}; take it out or change the kind",
                               name, model::list_of(owners, "or"), with_article(kind)));
}

/// Whether a hyphen or a dot is a sign or a decimal point, and does not merely join two words. No
/// name has a sign after a letter, but a choice may: AP-1.
bool is_part_of_a_number(std::string_view before, char mark, std::string_view after,
                         bool is_a_choice) {
  const auto starts_with_digit = [](std::string_view text) {
    return !text.empty() && is_digit(text[0]);
  };
  if (mark == '.') return starts_with_digit(after) && (before.empty() || !is_letter(before.back()));
  if (mark != '-') return false;
  before = trim(before);
  after = trim(after);
  if (before.empty() || after.empty()) return true;
  return starts_with_digit(after.substr(after.starts_with('.') ? 1 : 0)) &&
         (is_a_choice || is_digit(before.back()));
}

std::string fold_as(std::string_view text, bool is_a_choice) {
  std::string folded;
  text = unquote(text).substr(0, kMostKeyBytes);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t space = space_at(text.substr(at));
    const char c = text[at];
    const bool may_join = c == '.' || c == '-' || c == '_';
    if (space == 0 && (!may_join || is_part_of_a_number(text.substr(0, at), c, text.substr(at + 1),
                                                        is_a_choice))) {
      folded += c;
    }
    at += std::max<std::size_t>(space, 1);
  }
  folded = model::case_folded(folded);
  for (const std::string_view minus : kMinusMarks) replace_all(folded, minus, "-");
  for (const auto& [other, ours] : kSpellings) replace_all(folded, other, ours);
  return folded;
}

}  // namespace

std::string fold(std::string_view name) { return fold_as(name, false); }

std::optional<std::size_t> match_word(std::string_view text, const Names& words) {
  for (const std::string_view spelt : {text, unquote(text)}) {
    const auto exact = std::find(words.begin(), words.end(), spelt);
    if (exact != words.end()) return exact - words.begin();
  }
  if (words.empty() || text.size() > kMostKeyBytes) return std::nullopt;
  const std::string folded = fold_as(text, true);
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string hyphened = words[i];  // level-2 is level_2
    replace_all(hyphened, "_", "-");
    if (fold_as(words[i], true) != folded &&
        (hyphened == words[i] || fold_as(hyphened, true) != folded))
      continue;
    if (found) return std::nullopt;
    found = i;
  }
  return found;
}

std::optional<std::size_t> match(std::string_view text, const Names& names) {
  const auto exact = std::find(names.begin(), names.end(), text);
  if (exact != names.end()) return exact - names.begin();
  if (names.empty() || text.size() > kMostKeyBytes) return std::nullopt;
  const std::string folded = fold(text);
  for (std::size_t i = 0; i < names.size(); ++i) {
    // Folding is slow, and the first letter rules out most names.
    const std::string first = lower_case(names[i].substr(0, 1));
    const bool ruled_out = !first.empty() && is_letter(first[0]) && !folded.starts_with(first);
    if (!ruled_out && fold(names[i]) == folded) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> match_parameter(const Kind& kind, std::string_view text) {
  if (const auto place = match(text, names_of(kind.parameters))) return place;
  return kind.find_parameter(unquote(text));
}

std::string suggest(std::string_view text, const Names& names) {
  Names near = nearest_in_spelling(fold(text), names);
  if (near.empty()) near = sharing_a_part(text, names);
  if (near.empty() || near.size() > kMostSuggestions) return {};
  for (std::string& name : near) name = shown(name);
  return fmt::format("did you mean {}?", model::list_of(near, "or"));
}

std::string with_article(const Kind& kind) {
  if (!kind.is_built_in()) return kind.name;
  return (contains("aeiou", kind.name.substr(0, 1)) ? "an " : "a ") + kind.name;
}

std::size_t parse_choice(std::string_view text, const Names& choices, std::string_view what) {
  if (const auto place = match_word(text, choices)) return *place;
  const std::string near = suggest(text, choices);
  throw InputError(fmt::format("unknown {} {}; {} {}", what, shown(trim(text)),
                               near.empty() ? "give" : near + " Give",
                               model::list_of(choices, "or")));
}

const Kind& parse_kind(std::string_view text) {
  Names names;
  for (const Kind* kind : games::all_kinds()) names.push_back(kind->name);
  return *games::all_kinds()[parse_choice(text, names, "kind")];
}

std::size_t parse_parameter(const Kind& kind, std::string_view text) {
  if (const auto place = match_parameter(kind, text)) return *place;
  if (kind.is_built_in()) check_other_kinds(kind, text);
  std::string advice = suggest(text, names_of(kind.parameters));
  if (advice.empty() || contains(text, ".")) {
    const std::string why = kind.unlisted ? kind.unlisted->why_unknown(unquote(text)) : "";
    if (!why.empty()) advice = why;
  }
  if (match_metric(kind, text)) advice = "that is a metric, which is counted and not set";
  const std::string unknown = "unknown parameter " + shown(trim(text));
  if (!advice.empty()) throw InputError(unknown + "; " + advice);
  throw InputError(unknown, {model::Advice::Action::list_parameters,
                             kind.is_built_in() ? kind.name : kind.sources.front().name});
}

std::optional<std::size_t> match_metric(const Kind& kind, std::string_view text) {
  return match(text, names_of(kind.metrics));
}

}  // namespace killdice::formats
