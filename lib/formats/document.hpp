#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/tidy_toml.hpp"

namespace killdice::formats {

/// A named value of a TOML file, or an item of a list.
struct Entry {
  enum class Shape { text, list, table };

  /// The whole dotted name, from the top of the file or of the list item that holds it.
  std::string name;
  std::size_t line = 0;
  std::size_t column = 0;
  Shape shape = Shape::text;
  /// A string's text, and any other single value as it was typed.
  std::string text{};
  /// In decimal, a number that only TOML spells so, such as 0x10. Otherwise empty.
  std::string number{};
  /// A list's items. A table is an item of a list, with its entries here, or else an empty section.
  std::vector<Entry> items{};
  /// Where its value starts and ends, for `Document::position`.
  std::size_t start = 0;
  std::size_t end = 0;
};

/// A TOML file as its values in file order, each as it would be typed after `--set`. Valid TOML is
/// read as it stands; only a file that is not is tidied first.
class Document {
 public:
  using Position = TidyToml::Position;

  /// Throws InputError, beginning with `origin`, the line and the column.
  Document(std::string_view bytes, std::string_view origin);

  const std::vector<Entry>& entries() const { return entries_; }
  /// Where an entry's `start` or `end` is in the file.
  Position position(std::size_t offset) const { return tidy_.position(offset); }
  /// "origin:line:column".
  std::string place(const Entry& entry) const;

 private:
  std::string origin_;
  TidyToml tidy_;
  std::vector<Entry> entries_;
};

}  // namespace killdice::formats
