#include "model/name_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/display.hpp"
#include "model/edit_distance.hpp"
#include "model/wording.hpp"

namespace killdice::model {
namespace {

constexpr std::string_view kPassedOver[] = {" ",      "\t",     "\n",     "-",      "_", "\"", "'",
                                            "\u00A0", "\u2009", "\u202F", "\u200B", "‐", "‑",  "–",
                                            "—",      "‘",      "’",      "“",      "”"};
constexpr std::size_t kMostQuotedColumns = 60;
constexpr std::size_t kMostAdvised = 6;

}  // namespace

std::string loose_key(std::string_view name) {
  const std::string folded = case_folded(name);
  std::string key;
  for (std::string_view rest = folded; !rest.empty();) {
    const char first = rest.front();
    const bool is_plain = (first >= 'a' && first <= 'z') || (first >= '0' && first <= '9');
    const auto* const mark =
        is_plain ? std::end(kPassedOver)
                 : std::find_if(std::begin(kPassedOver), std::end(kPassedOver),
                                [&](std::string_view one) { return rest.starts_with(one); });
    if (mark != std::end(kPassedOver)) {
      rest.remove_prefix(mark->size());
      continue;
    }
    // A parameter's name spells these two out, since a command line has its own use for them.
    key += first == '+' ? "plus" : first == '=' ? "equals" : rest.substr(0, 1);
    rest.remove_prefix(1);
  }
  return key;
}

std::optional<std::size_t> NameIndex::add(const std::string& name) {
  const auto [known, is_new] = as_spelt_.emplace(case_folded(name), names_.size());
  if (!is_new) return known->second;
  const auto [loose, is_first] = loosely_.emplace(loose_key(name), names_.size());
  if (!is_first) loose->second.reset();
  const auto is_separator = [](char c) { return c == ',' || c == ';' || c == '|'; };
  most_separators_ = std::max<std::size_t>(most_separators_,
                                           std::count_if(name.begin(), name.end(), is_separator));
  names_.push_back(name);
  return std::nullopt;
}

std::optional<std::size_t> NameIndex::find_as_spelt(std::string_view text) const {
  const auto found = as_spelt_.find(case_folded(text));
  return found != as_spelt_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::size_t> NameIndex::find(std::string_view text) const {
  if (const auto place = find_as_spelt(text)) return place;
  const auto found = loosely_.find(loose_key(text));
  return found != loosely_.end() ? found->second : std::nullopt;
}

std::string NameIndex::advice_on(std::string_view text) const {
  const std::string key = loose_key(text.substr(0, 2 * kMostQuotedColumns));
  std::size_t fewest = std::max<std::size_t>(key.size() / 3, 1) + 1;
  const std::string* nearest = nullptr;
  std::vector<std::string> holding;
  for (const std::string& name : names_) {
    const std::string other = loose_key(name);
    const std::size_t edits = edit_distance(key, other, fewest);
    if (edits < fewest) nearest = &name;
    fewest = std::min(fewest, edits);
    if (!key.empty() && other.find(key) != std::string::npos) holding.push_back(in_quotes(name));
  }
  if (nearest != nullptr) holding = {in_quotes(*nearest)};
  if (!holding.empty() && holding.size() <= kMostAdvised)
    return fmt::format("did you mean {}?", list_of(holding, "or"));
  std::vector<std::string> some;
  for (std::size_t i = 0; i < std::min(names_.size(), kMostAdvised); ++i)
    some.push_back(in_quotes(names_[i]));
  if (names_.size() > some.size())
    some.push_back(fmt::format("{} more", names_.size() - some.size()));
  return some.empty() ? "there are none" : "the names are " + list_of(some, "and");
}

std::string in_quotes(std::string_view text) {
  return "'" + shortened(harmless(text.substr(0, 8 * kMostQuotedColumns)), kMostQuotedColumns) +
         "'";
}

}  // namespace killdice::model
