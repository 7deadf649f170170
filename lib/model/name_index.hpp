#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// The designer's own names for her units and their rules, which she spells in many ways.
namespace killdice::model {

/// What is left of such a name without capitals, spaces, hyphens, underscores and quotation marks.
std::string loose_key(std::string_view name);

/// Some names, each found by its place among them.
class NameIndex {
 public:
  /// If the name is there already, in any capitals, this adds nothing and gives its place.
  std::optional<std::size_t> add(const std::string& name);

  /// Only capitals do not matter.
  std::optional<std::size_t> find_as_spelt(std::string_view text) const;
  /// Failing that, the only one with the same loose key.
  std::optional<std::size_t> find(std::string_view text) const;
  /// "did you mean 'MG42 Team'?", or else some of the names.
  std::string advice_on(std::string_view text) const;

  const std::vector<std::string>& names() const { return names_; }
  /// The most commas, semicolons and bars in any one.
  std::size_t most_separators() const { return most_separators_; }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> as_spelt_;
  /// Empty where several share a key.
  std::unordered_map<std::string, std::optional<std::size_t>> loosely_;
  std::size_t most_separators_ = 0;
};

/// A user's text for a message: in quotes, harmless, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace killdice::model
