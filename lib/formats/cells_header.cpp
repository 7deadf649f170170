#include "formats/cells_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <tuple>

#include "formats/limits.hpp"
#include "formats/measure.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using Fields = std::vector<CsvField>;
using Use = Column::Use;

/// The first wins when the names are one column, so that its numbers may have decimal commas.
constexpr std::string_view kSeparators = ";,\t|";
const std::string kLabel = "label";
/// Starts the heading of a column of the user's own.
constexpr char kOwnMark = '#';
/// What pandas, R and readr call the column of row numbers after reading a file that has one.
const std::set<std::string_view> kRowNumberNames = {"Unnamed: 0", "X", "...1"};
/// A header is sought in this much of the file, which bounds the time spent on a wrong one.
constexpr std::size_t kSearchedFields = 200'000;

/// A row that may be the header, when it is split by one separator.
struct Candidate {
  CsvReader reader;
  std::size_t known = 0;
  std::size_t filled = 0;

  /// More known names are better. Among rows with none, the widest is likeliest to be meant.
  auto merit() const { return std::tuple(known, known > 0 ? reader.fields().size() : filled); }
};

using IsKnown = std::function<bool(std::string_view)>;

Candidate weigh(const CsvReader& reader, const IsKnown& is_known) {
  Candidate candidate{reader};
  for (const CsvField& field : reader.fields()) {
    if (field.raw.empty()) continue;
    ++candidate.filled;
    candidate.known += is_known(field.raw) ? 1 : 0;
  }
  return candidate;
}

/// The first row with a known name, unless that is a title such as "Target spacing" with the real
/// header under it.
std::optional<Candidate> search(CsvReader reader, const IsKnown& is_known) {
  std::optional<Candidate> best;
  std::size_t fields = 0;
  try {
    for (std::size_t row = 0; row <= kMostTitleRows && fields < kSearchedFields; ++row) {
      if (!reader.next()) break;
      fields += reader.fields().size();
      const Candidate candidate = weigh(reader, is_known);
      if (best && best->known > 0)
        return best->filled == 1 && candidate.known > 0 ? candidate : best;
      if (!best || candidate.merit() > best->merit()) best = candidate;
    }
  } catch (const InputError&) {
    return best;  // with the right separator, the fault is met again when the rows are read
  }
  return best;
}

bool has_column(const Fields& fields, std::string_view name) {
  const auto is_named = [&](const CsvField& field) { return fold(field.raw) == name; };
  return std::any_of(fields.begin(), fields.end(), is_named);
}

/// Whether a sweep's cells.csv has such a column beside its label and parameters.
bool is_result_column(const model::Kind& kind, std::string_view name) {
  if (match(name, {"cell", "status", "trials", "given", "reason"})) return true;
  try {
    parse_measure(kind, name);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Column read_name(const model::Kind& kind, std::string_view name) {
  if (name.empty()) return {};
  if (fold(name) == kLabel && match_parameter(kind, name)) {
    throw InputError(fmt::format(
        "the column 'label' names the rows, and is a parameter of {} too; rename the parameter",
        kind.name));
  }
  if (fold(name) == kLabel) return {Use::label};
  if (name.starts_with(kOwnMark)) return {Use::own};
  if (kRowNumberNames.contains(name) && !match_parameter(kind, name)) return {Use::row_number};
  try {
    return {Use::parameter, parse_parameter(kind, name)};
  } catch (const InputError& error) {
    model::Problem problem = error.problem();
    problem.text += fmt::format(
        " (if the column is your own, head it {} to copy it to the results, or 'label' if it "
        "names the rows)",
        shown(kOwnMark + std::string(name)));
    throw InputError(problem);
  }
}

}  // namespace

std::optional<CsvReader> find_header(const model::Kind& kind, std::string_view text) {
  std::set<std::string> names = {kLabel};
  for (const model::Parameter& parameter : kind.parameters) names.insert(fold(parameter.name));
  const auto is_known = [&](std::string_view name) {
    return names.contains(fold(name)) || (contains(name, ".") && kind.find_parameter(name));
  };
  std::optional<Candidate> best;
  for (const char separator : kSeparators) {
    const std::optional<Candidate> found = search(CsvReader(text, separator), is_known);
    if (found && (!best || found->merit() > best->merit())) best = found;
  }
  return best ? std::optional(best->reader) : std::nullopt;
}

std::vector<Column> read_header(const model::Kind& kind, const Fields& fields) {
  const bool is_result = has_column(fields, "cell") && has_column(fields, "status");
  std::vector<Column> columns;
  std::set<std::string> seen;
  std::size_t own_columns = 0;
  // The designer's own metrics may have any names, but stand between these two.
  bool among_figures = false;
  for (const CsvField& field : fields) {
    const std::string_view name = field.raw;
    among_figures =
        name == "trials" || (among_figures && name != "reason" && has_column(fields, "reason"));
    const bool is_own_metric = among_figures && !name.starts_with(kOwnMark) && fold(name) != kLabel;
    if (is_result && !match_parameter(kind, name) &&
        (is_own_metric || is_result_column(kind, name))) {
      columns.push_back({Use::result});
      continue;
    }
    Column& column = columns.emplace_back(read_name(kind, name));
    if (column.use == Use::own) column.index = own_columns++;
    if (!name.empty() && !seen.insert(column.use == Use::own ? field.text() : fold(name)).second) {
      throw InputError(fmt::format("the column {} is there twice; keep one", shown(name)));
    }
  }
  const auto makes_cells = [](const Column& column) {
    return column.use == Use::parameter || column.use == Use::label;
  };
  if (std::none_of(columns.begin(), columns.end(), makes_cells)) {
    throw InputError("no column is a parameter or 'label'; add one");
  }
  if (columns[0].use == Use::unnamed) columns[0].use = Use::row_number;
  return columns;
}

}  // namespace killdice::formats
