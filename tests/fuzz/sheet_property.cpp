#include <array>
#include <optional>
#include <stdexcept>
#include <string>

#include "formats/sheets/shelf.hpp"
#include "formats/sheets/workbook.hpp"
#include "model/errors.hpp"
#include "properties.hpp"

namespace killdice::testing {
namespace {

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

bool same_cells(const model::Sheet& a, const model::Sheet& b) {
  if (a.row_numbers != b.row_numbers || a.columns.size() != b.columns.size()) return false;
  for (std::size_t column = 0; column < a.columns.size(); ++column) {
    for (std::size_t row = 0; row < a.rows(); ++row) {
      if (a.columns[column][row].value != b.columns[column][row].value) return false;
    }
  }
  return true;
}

/// What a folder keeps of a sheet must give the same cells.
bool check_read(const std::string& bytes, const model::SheetRequest& request) {
  formats::SheetShelf shelf([&](const std::string&) { return bytes; }, {});
  std::shared_ptr<const model::Sheet> sheet;
  try {
    sheet = shelf.read(request);
  } catch (const model::InputError& error) {
    const std::string_view message = error.what();
    require(message.starts_with(request.file), "an error names its file");
    require(message.find('\n') == std::string_view::npos, "an error is one line");
    return false;
  }
  require(sheet->rows() > 0 && !sheet->columns.empty(), "a sheet has cells");
  formats::SheetShelf again([&](const std::string&) { return shelf.kept().at(0).text; }, {});
  require(same_cells(*sheet, *again.read(request)), "a kept sheet has the same cells");
  return true;
}

bool check_both_ways(const std::string& bytes, const std::string& file) {
  check_read(bytes, {.name = "UNITS", .file = file, .is_keyed = false});
  return check_read(bytes, {.name = "UNITS", .file = file, .lists = {"Rules"}});
}

/// The parts of a workbook, one after another with a form feed between them. Random changes to a
/// zip archive would seldom get past its checksums.
std::optional<std::string> kept_from_parts(std::string_view bytes) {
  constexpr std::array kPaths = {
      "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml",       "xl/styles.xml",
      "xl/workbook.xml",          "xl/_rels/workbook.xml.rels", "_rels/.rels"};
  const auto part = [&](const std::string& wanted) {
    std::string_view rest = bytes;
    for (const char* path : kPaths) {
      const std::string_view text = rest.substr(0, rest.find('\f'));
      if (wanted == path) return std::string(text);
      rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    }
    return std::string();
  };
  try {
    const formats::Tab tab = formats::open_xlsx(part).read(0);
    return formats::as_kept_workbook({&tab});
  } catch (const model::InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool check_sheet(std::string_view bytes) { return check_both_ways(std::string(bytes), "file.csv"); }

bool check_workbook(std::string_view bytes) {
  return check_both_ways(kept_from_parts(bytes).value_or(std::string(bytes)), "file.xlsx");
}

}  // namespace killdice::testing
