#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "model/name_index.hpp"
#include "model/value.hpp"

// A table of the designer's spreadsheet. `formats` reads it, and `language` makes records of it.
namespace killdice::model {

/// "2D6+1".
struct DiceSum {
  struct Term {
    /// Below 0 for dice that are taken away.
    int count;
    int sides;
  };
  std::vector<Term> dice{};
  int plus = 0;
};

/// None, True or False, a number, a die or a word.
using PlainCell = std::variant<std::monostate, bool, int, double, DiceSum, std::string>;

/// "Tough(3)". With no number or die, its value is True.
struct Keyword {
  std::string name;
  PlainCell value;
};
using Keywords = std::vector<Keyword>;
/// Rows of another sheet, with their repeats.
using Links = std::vector<std::size_t>;

struct Cell {
  std::variant<PlainCell, Keywords, Links> content;
  /// As a parameter has it. Its text reads back as the same cell.
  Value value;
};

struct Sheet;

struct SheetColumn {
  enum class Holds : std::uint8_t { anything, flags, keywords, links };

  std::string heading;
  std::string field;
  Holds holds = Holds::anything;
  /// It is part of a row's key, and so no parameter.
  bool is_key = false;
  std::shared_ptr<const Sheet> linked{};
  /// Each different cell once, and for each row its place among them: dictionary encoding.
  std::vector<Cell> cells{};
  std::vector<std::uint32_t> codes{};
  /// Reads a cell that is typed for this column. Throws InputError.
  std::function<Cell(std::string_view)> read{};

  const Cell& operator[](std::size_t row) const { return cells[codes[row]]; }
};

struct Sheet {
  /// Its variable's name in small letters, with which its parameters' names begin.
  std::string name;
  /// The name of the source that keeps it, and its tab if that is a workbook.
  std::string file;
  std::string tab{};
  std::vector<SheetColumn> columns{};
  /// As the spreadsheet numbers them.
  int header_row = 1;
  std::vector<int> row_numbers{};
  /// For `sheet`, each row's key, a whole number or a word; for `rows`, none.
  std::vector<PlainCell> keys{};
  /// Each row's key as text, or else its number.
  NameIndex row_names{};

  std::size_t rows() const { return row_numbers.size(); }
  /// "army.xlsx, tab Units, row 3, column Range", with as many of those parts as are given.
  std::string place(int row_number = 0, std::string_view heading = "") const;
};

/// A call of `sheet` or `rows`.
struct SheetRequest {
  std::string name;
  /// Joined to the folder of the rules that name it.
  std::string file;
  std::string tab{};
  bool is_keyed = true;
  std::vector<std::string> key{};
  std::vector<std::string> lists{};
  std::vector<std::pair<std::string, std::shared_ptr<const Sheet>>> links{};
  /// Every field that the rules name.
  std::set<std::string> fields{};
};

/// Throws InputError. If the sheet has been swapped for another, its `file` is not the request's,
/// but is in the same folder.
using ReadSheet = std::function<std::shared_ptr<const Sheet>(const SheetRequest&)>;

}  // namespace killdice::model
