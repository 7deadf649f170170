#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "language/values/keyword_index.hpp"
#include "language/values/value.hpp"
#include "model/sheet.hpp"

namespace killdice::language {

/// What every engine needs to know of the values that one setup has made of its sheets.
struct FromSheets {
  struct Row {
    const model::Sheet* sheet;
    std::size_t row;
  };

  /// The words are as for a KeywordIndex.
  FromSheets(const std::set<std::string>& written, const std::set<std::string>& played)
      : keywords(written, played), written_(written) {}

  /// The one string for this text, since words are compared by their addresses.
  const std::string& word(const std::string& text) {
    const auto found = written_.find(text);
    return found != written_.end() ? *found : *own_words_.insert(text).first;
  }

  KeywordIndex keywords;
  std::unordered_map<const Record*, Row> rows{};
  /// The words that are whole cells.
  std::set<std::string_view> cell_words{};

 private:
  const std::set<std::string>& written_;
  std::set<std::string> own_words_{};
};

inline bool is_a_cell(const FromSheets* sheets, const std::string& word) {
  return sheets != nullptr && sheets->cell_words.contains(word);
}

}  // namespace killdice::language
