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
  std::string text{};
  /// A list's items. A table is an item of a list, with its entries here, or else an empty section.
  std::vector<Entry> items{};
};

/// A TOML file as its values in file order, each as it would be typed after `--set`. Valid TOML is
/// read as it stands; only a file that is not is tidied first.
class Document {
 public:
  /// Throws InputError, beginning with `origin`, the line and the column.
  Document(std::string_view bytes, std::string_view origin);

  const std::vector<Entry>& entries() const { return entries_; }
  /// The file's comments, a line each.
  const std::string& comments() const { return tidy_.comments; }
  /// "origin:line:column".
  std::string place(const Entry& entry) const;

 private:
  std::string origin_;
  TidyToml tidy_;
  std::vector<Entry> entries_;
};

}  // namespace killdice::formats
