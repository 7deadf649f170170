#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/document.hpp"

namespace killdice::formats {

/// Changes single values of a TOML file, or of one that needs tidying, and leaves all the rest of
/// its text alone. Everything here throws InputError.
class TomlEditor {
 public:
  /// Whether an entry is the one that is meant.
  using Sought = std::function<bool(const Entry&)>;

  /// `text` is UTF-8, with any line ends.
  TomlEditor(std::string text, std::string_view origin);

  const std::string& text() const { return text_; }
  /// Null if there is none. It lasts until the next change.
  const Entry* find(const Sought& is_it) const;
  /// Gives that entry a new `value`, which is TOML. If there is no such entry, adds one of this
  /// dotted `name`, after those of its section.
  void set(const Sought& is_it, const std::string& name, const std::string& value);

 private:
  std::size_t offset_of(Document::Position position) const;
  std::size_t end_of_line(const Entry& entry) const;
  void replace(const Entry& entry, const std::string& value);
  void add(const Sought& is_it, const std::string& name, const std::string& value);
  bool try_to_insert(std::size_t at, std::string more, const Sought& is_it);

  std::string text_;
  std::string origin_;
  std::string line_end_;
  Document document_;
};

}  // namespace killdice::formats
