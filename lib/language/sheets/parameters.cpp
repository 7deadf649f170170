#include "language/sheets/parameters.hpp"

#include <algorithm>

#include "language/declaring/declaring.hpp"
#include "language/errors.hpp"
#include "model/display.hpp"

namespace killdice::language {
namespace {

constexpr auto kNoDot = std::string_view::npos;

/// A command line has its own use for + and =, and a name must stay on one line.
std::string fit_for_a_name(const std::string& text) {
  std::string name;
  for (const char c : model::harmless(text))
    name += c == '+' ? "plus" : c == '=' ? "equals" : std::string(1, c);
  return name;
}

std::string last_part(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::optional<std::size_t> column_named(const model::Sheet& sheet, std::string_view text) {
  const std::string key = model::loose_key(text);
  std::optional<std::size_t> found;
  for (std::size_t place = 0; place < sheet.columns.size(); ++place) {
    const model::SheetColumn& column = sheet.columns[place];
    if (column.field == text) return place;
    if (!found &&
        (model::loose_key(column.field) == key || model::loose_key(column.heading) == key))
      found = place;
  }
  return found;
}

/// The row and the column of "MG42 Team.shots". Either may hold dots, and the longest row wins.
std::optional<std::pair<std::size_t, std::size_t>> cell_named(const model::Sheet& sheet,
                                                              std::string_view text) {
  for (std::size_t dot = text.rfind('.'); dot != kNoDot && dot > 0;
       dot = text.rfind('.', dot - 1)) {
    const std::optional<std::size_t> row = sheet.row_names.find(text.substr(0, dot));
    const auto column = row ? column_named(sheet, text.substr(dot + 1)) : std::nullopt;
    if (row && column) return std::pair(*row, *column);
  }
  return std::nullopt;
}

/// What follows "NAME.", if the text begins so.
std::optional<std::string_view> after_name(std::string_view text, const std::string& name) {
  const std::size_t dot = text.find('.');
  if (dot == kNoDot || model::loose_key(text.substr(0, dot)) != model::loose_key(name))
    return std::nullopt;
  return text.substr(dot + 1);
}

std::string why_no_cell(const model::Sheet& sheet, std::string_view text) {
  if (cell_named(sheet, text)) return "that cell names its row, so it cannot be set";
  model::NameIndex fields;
  for (const model::SheetColumn& column : sheet.columns) {
    if (!column.is_key) fields.add(column.field);
  }
  if (sheet.row_names.find(text))
    return "that is a whole row; add a dot and its column, of which " + fields.advice_on("");
  const std::size_t dot = text.rfind('.');
  const std::string_view row = text.substr(0, dot);
  if (!sheet.row_names.find(row)) {
    return fmt::format("{} has no row {}; {}", sheet.name, model::in_quotes(row),
                       sheet.keys.empty() ? "its rows go by their numbers in the spreadsheet"
                                          : sheet.row_names.advice_on(row));
  }
  return fmt::format("{} has no column {}; {}", sheet.name, model::in_quotes(text.substr(dot + 1)),
                     fields.advice_on(text.substr(dot + 1)));
}

std::size_t family_of(const std::vector<std::size_t>& firsts, std::size_t index) {
  return std::upper_bound(firsts.begin(), firsts.end(), index) - firsts.begin() - 1;
}

}  // namespace

SheetParameters::SheetParameters(const std::vector<SheetInRules>& sheets,
                                 std::vector<std::shared_ptr<const Army>> armies)
    : armies_(std::move(armies)), first_cells_{0} {
  for (const SheetInRules& read : sheets) {
    sheets_.push_back(read.sheet);
    first_cells_.push_back(first_cells_.back() + read.sheet->rows() * read.sheet->columns.size());
  }
  first_counts_ = {first_cells_.back() + sheets.size()};
  for (const auto& army : armies_)
    first_counts_.push_back(first_counts_.back() + army->units.names().size());
}

std::optional<std::size_t> SheetParameters::find(std::string_view name) const {
  if (name.size() > kMostNameBytes * 5) return std::nullopt;
  for (std::size_t place = 0; place < sheets_.size(); ++place) {
    const model::Sheet& sheet = *sheets_[place];
    if (model::loose_key(name) == model::loose_key(sheet.name)) return cells() + place;
    const std::optional<std::string_view> rest = after_name(name, sheet.name);
    const auto cell = rest ? cell_named(sheet, *rest) : std::nullopt;
    if (cell && !sheet.columns[cell->second].is_key)
      return first_cells_[place] + cell->first * sheet.columns.size() + cell->second;
  }
  for (std::size_t place = 0; place < armies_.size(); ++place) {
    const std::optional<std::string_view> rest = after_name(name, armies_[place]->name);
    if (const auto unit = rest ? armies_[place]->units.find(*rest) : std::nullopt)
      return first_counts_[place] + *unit;
  }
  return std::nullopt;
}

std::string SheetParameters::army_of(std::size_t index, std::size_t listed) const {
  if (index >= listed + first_counts_.front()) return count_at(index - listed).first.name;
  const auto is_its_list = [&](const auto& army) { return army->parameter == index; };
  const auto found = std::find_if(armies_.begin(), armies_.end(), is_its_list);
  return found != armies_.end() ? (*found)->name : "";
}

std::string SheetParameters::why_unknown(std::string_view name) const {
  name = name.substr(0, kMostNameBytes * 5);
  for (const auto& sheet : sheets_) {
    if (const auto rest = after_name(name, sheet->name)) return why_no_cell(*sheet, *rest);
  }
  for (const auto& army : armies_) {
    const std::optional<std::string_view> rest = after_name(name, army->name);
    if (!rest) continue;
    if (model::loose_key(*rest) == "points") return "give its army(...) a first points=";
    return fmt::format("{} has no unit {} to choose; {}", army->name, model::in_quotes(*rest),
                       army->units.advice_on(*rest));
  }
  return {};
}

SheetParameters::CellPlace SheetParameters::cell_at(std::size_t index) const {
  const std::size_t place = family_of(first_cells_, index);
  const model::Sheet& sheet = *sheets_[place];
  const std::size_t cell = index - first_cells_[place];
  return {sheet, cell / sheet.columns.size(), sheet.columns[cell % sheet.columns.size()]};
}

std::pair<const Army&, std::size_t> SheetParameters::count_at(std::size_t index) const {
  const std::size_t place = family_of(first_counts_, index);
  return {*armies_[place], index - first_counts_[place]};
}

model::Value SheetParameters::usual(std::size_t index, std::span<const model::Value> listed) const {
  if (index < cells()) {
    const CellPlace cell = cell_at(index);
    return cell.column[cell.row].value;
  }
  if (index < first_counts_.front()) return last_part(sheets_[index - cells()]->file);
  const auto [army, unit] = count_at(index);
  const model::ArmyList list = army.roster().read(
      listed.empty() ? army.usual_list : std::get<std::string>(listed[army.parameter]));
  return static_cast<int>(
      std::count_if(list.begin(), list.end(),
                    [wanted = unit](const auto& entry) { return entry.unit == wanted; }));
}

std::string SheetParameters::name_of(std::size_t index) const {
  if (index < cells()) {
    const auto [sheet, row, column] = cell_at(index);
    return fmt::format("{}.{}.{}", sheet.name, fit_for_a_name(sheet.row_names.names()[row]),
                       column.field);
  }
  if (index < first_counts_.front()) return sheets_[index - cells()]->name;
  const auto [army, unit] = count_at(index);
  return army.name + "." + fit_for_a_name(army.units.names()[unit]);
}

std::vector<std::pair<std::string, std::string>> SheetParameters::families() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (std::size_t place = 0; place < sheets_.size(); ++place) {
    const model::Sheet& sheet = *sheets_[place];
    all.emplace_back(sheet.name, "Another file in place of " + last_part(sheet.file));
    all.emplace_back(
        sheet.name + ".ROW.COLUMN",
        "One cell, such as " + name_of(first_cells_[place] + sheet.columns.size() - 1));
  }
  for (std::size_t place = 0; place < armies_.size(); ++place) {
    if (first_counts_[place] == first_counts_[place + 1]) continue;
    all.emplace_back(armies_[place]->name + ".UNIT",
                     "How many it has of a unit, such as " + name_of(first_counts_[place]));
  }
  return all;
}

std::map<std::string, int> SheetParameters::counts_in(
    const std::map<std::size_t, model::Value>& changed, std::size_t army) const {
  std::map<std::string, int> counts;
  const auto end = changed.lower_bound(first_counts_[army + 1]);
  for (auto one = changed.lower_bound(first_counts_[army]); one != end; ++one)
    counts[armies_[army]->units.names()[one->first - first_counts_[army]]] =
        std::get<int>(one->second);
  return counts;
}

model::Parameter SheetParameters::declare_cell(std::size_t index) const {
  using Holds = model::SheetColumn::Holds;
  const auto [sheet, row, column] = cell_at(index);
  const model::Value& value = column[row].value;
  model::Domain domain{
      .type = std::holds_alternative<double>(value) ? model::Type::decimal : model::Type::whole,
      .ranges = {{-model::kNoBound, model::kNoBound, false}},
      .allowed = "a number, a die, a word, or - for nothing"};
  if (column.holds == Holds::flags) domain = {.type = model::Type::flag, .allowed = "yes or no"};
  if (column.holds > Holds::flags) {
    domain = {.type = model::Type::word,
              .allowed = column.holds == Holds::links
                             ? "names from " + column.linked->name + ", with commas between them"
                             : "keywords with commas between them",
              .is_bracketed = true};
  }
  domain.read = [read = column.read](std::string_view text) { return read(text).value; };
  const std::string& name = sheet.row_names.names()[row];
  return {name_of(index),
          std::move(domain),
          value,
          model::Source::written,
          model::harmless(
              fmt::format("{}{}: {}", sheet.keys.empty() ? "Row " : "", name, column.heading)),
          fmt::format("A cell of {}, in row {}", sheet.name, sheet.row_numbers[row])};
}

/// Swapping a sheet declares the rules anew. This only stands for that among a job's changes.
model::Parameter SheetParameters::declare_file(const model::Sheet& sheet) const {
  const auto refuse = [](std::string_view /*text*/) -> model::Value {
    throw InputError(
        "a sheet is swapped for a .csv, .tsv or .xlsx file, and for a whole job; to "
        "hold two against each other, use compare");
  };
  return {sheet.name,
          {.type = model::Type::word,
           .read = refuse,
           .allowed = "the name of a spreadsheet",
           .names_a_sheet = true},
          last_part(sheet.file),
          model::Source::written,
          label_of(sheet.name),
          "The spreadsheet"};
}

model::Parameter SheetParameters::declare(std::size_t index) const {
  if (index < cells()) return declare_cell(index);
  if (index < first_counts_.front()) return declare_file(*sheets_[index - cells()]);
  const auto [army, unit] = count_at(index);
  return {name_of(index),
          model::whole(0, model::kMostInArmy),
          usual(index, {}),
          model::Source::written,
          label_of(army.name) + ": " + model::harmless(army.units.names()[unit]),
          "How many of them there are"};
}

}  // namespace killdice::language
