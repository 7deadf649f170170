#include "language/values/keyword_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/syntax/characters.hpp"
#include "model/edit_distance.hpp"
#include "model/name_index.hpp"

namespace killdice::language {
namespace {

std::string digits_in(std::string text) {
  std::erase_if(text, [](char c) { return !is_digit(c); });
  return text;
}

/// "Class A" and "Class B", "Mark II" and "Mark III".
bool are_of_one_series(const std::string& a, const std::string& b) {
  constexpr std::size_t kLongestMark = 3;
  const auto stem_of = [](const std::string& name) {
    const std::size_t space = name.find_last_of(" -");
    const bool has_mark = space != std::string::npos && name.size() - space - 1 <= kLongestMark;
    const bool is_in_capitals =
        has_mark && std::none_of(name.begin() + static_cast<std::ptrdiff_t>(space), name.end(),
                                 [](char c) { return c >= 'a' && c <= 'z'; });
    return is_in_capitals ? model::loose_key(name.substr(0, space)) : "";
  };
  return !stem_of(a).empty() && stem_of(a) == stem_of(b);
}

/// Of two loose keys. Short words that begin differently, such as Fear and Rear, are seldom slips.
bool is_a_slip(const std::string& a, const std::string& b) {
  constexpr std::size_t kShortest = 4;
  constexpr std::size_t kShortestWithAnyStart = 7;
  constexpr std::size_t kShortestWithTwoEdits = 9;
  const std::size_t length = std::max(a.size(), b.size());
  if (a == b || length < kShortest || a.empty() || b.empty()) return false;
  const bool begin_alike = a[0] == b[0];
  if (!begin_alike && length < kShortestWithAnyStart) return false;
  const std::size_t most = begin_alike && length >= kShortestWithTwoEdits ? 2 : 1;
  return length - std::min(a.size(), b.size()) <= most &&
         model::edit_distance(a, b, most) <= most && digits_in(a) == digits_in(b);
}

/// "Regenerate" and "Regeneration", as loose keys.
bool are_of_one_stem(const std::string& a, const std::string& b) {
  constexpr std::ptrdiff_t kShortestStem = 8;
  constexpr std::ptrdiff_t kLongestEnding = 3;
  const auto stem = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  return stem >= kShortestStem && std::max(std::ssize(a), std::ssize(b)) - stem <= kLongestEnding &&
         digits_in(a) == digits_in(b);
}

}  // namespace

bool may_be_meant_for(const std::string& a, const std::string& b) {
  const std::string first = model::loose_key(a);
  const std::string second = model::loose_key(b);
  return first == second || (is_a_slip(first, second) && !are_of_one_series(a, b));
}

KeywordIndex::KeywordIndex(const std::set<std::string>& written,
                           const std::set<std::string>& played)
    : written_(written), played_(played) {
  for (const std::string& word : played)
    written_loosely_.emplace(model::loose_key(word), &*written.find(word));
}

const std::string& KeywordIndex::add(const std::string& name) {
  const auto [entry, is_new] = keys_.emplace(model::loose_key(name), &name);
  const auto spelt = written_loosely_.find(entry->first);
  if (is_new && spelt != written_loosely_.end()) {
    if (!played_.contains(name)) entry->second = spelt->second;
    asked_about_.insert(*entry);
  }
  return *entry->second;
}

std::optional<std::string> KeywordIndex::slip_in(const std::string& word) const {
  const std::string key = model::loose_key(word);
  const auto is_value = [](std::string_view rest) {
    return rest.starts_with('(') ||
           is_digit(rest[rest.starts_with('d') && rest.size() > 1 ? 1 : 0]);
  };
  for (const auto& [other, name] : keys_) {
    if (!other.empty() && key.starts_with(other) && is_value(key.substr(other.size())) &&
        !digits_in(key.substr(other.size())).empty()) {
      return fmt::format(
          "a keyword's number is no part of its name; test for {0}, or write "
          ".get({0}, 0) for its number",
          model::in_quotes(*name));
    }
    if ((is_a_slip(key, other) && !are_of_one_series(word, *name)) ||
        other.starts_with(key + "(")) {
      return fmt::format("no row has the keyword {}; did you mean {}?", model::in_quotes(word),
                         model::in_quotes(*name));
    }
  }
  return std::nullopt;
}

void KeywordIndex::finish() {
  for (const std::string& word : written_) {
    Found& found = of_written_[&word] = {&word};
    if (const auto key = keys_.find(model::loose_key(word)); key != keys_.end()) {
      found.key = key->second;
    } else if (const std::optional<std::string> slip = slip_in(word)) {
      found.slip = &*slips_.insert(*slip).first;
    }
  }
}

KeywordIndex::Found KeywordIndex::find(const std::string& word) const {
  if (const auto known = of_written_.find(&word); known != of_written_.end()) return known->second;
  if (const auto written = written_.find(word); written != written_.end()) return find(*written);
  const auto key = keys_.find(model::loose_key(word));
  return {key != keys_.end() ? key->second : &word};
}

const std::string* KeywordIndex::misspelling_of(const std::string& name) const {
  const std::string key = model::loose_key(name);
  if (asked_about_.contains(key)) return nullptr;
  for (const auto& [other, spelt] : asked_about_) {
    if ((is_a_slip(key, other) || are_of_one_stem(key, other)) && !are_of_one_series(name, *spelt))
      return spelt;
    if (other.empty() || !key.starts_with(other)) continue;
    // "Tough x2", or "Leader Fearless" and "Leader / Fearless", which lack a comma.
    const std::string rest = key.substr(other.size());
    if (rest.size() > 1 && rest.substr(1) == digits_in(rest) && rest[0] == 'x') return spelt;
    for (const std::string joint : {"", "and", "&", "/", "+", "."}) {
      if (rest.starts_with(joint) && asked_about_.contains(rest.substr(joint.size()))) return spelt;
    }
  }
  return nullptr;
}

}  // namespace killdice::language
