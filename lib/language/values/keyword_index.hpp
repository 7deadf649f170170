#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

namespace killdice::language {

/// Whether two words differ only in capitals, spaces and hyphens, or by a slip of typing.
bool may_be_meant_for(const std::string& a, const std::string& b);

/// The keywords of some sheets. Capitals, spaces and hyphens do not matter in one, so each has one
/// spelling as a dict's key, and a word is turned into that before it is looked for.
class KeywordIndex {
 public:
  /// `written` has the words that the rules spell out, and `played` those of them that are not only
  /// printed. Both must outlive this.
  KeywordIndex(const std::set<std::string>& written, const std::set<std::string>& played);

  /// Gives its key, which is spelt as the rules spell it if they do. `name` must outlive this.
  const std::string& add(const std::string& name);
  /// After the last keyword, and before the rest.
  void finish();

  struct Found {
    /// The word itself, if it is no keyword.
    const std::string* key;
    /// Why a written word is at fault, if no row has it but it is a slip away from a keyword.
    const std::string* slip = nullptr;
  };
  Found find(const std::string& word) const;

  /// For a keyword that the rules do not spell, one that they do and that it is a slip away from.
  const std::string* misspelling_of(const std::string& name) const;

 private:
  std::optional<std::string> slip_in(const std::string& word) const;

  const std::set<std::string>& written_;
  const std::set<std::string>& played_;
  /// All three are by loose keys.
  std::map<std::string, const std::string*> written_loosely_;
  std::map<std::string, const std::string*> keys_;
  std::map<std::string, const std::string*> asked_about_;
  std::unordered_map<const std::string*, Found> of_written_;
  std::set<std::string> slips_;
};

}  // namespace killdice::language
