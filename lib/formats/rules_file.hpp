#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/kind.hpp"

// Rules files as users save and name them.
namespace killdice::formats {

/// Gives the bytes of a `.kd` file or a spreadsheet that another file names, or throws InputError
/// with the reason. The name has been joined to the folder of the file that gives it.
using ReadRules = std::function<std::string(const std::string& name)>;

/// Files to read in place of those that the rules name, by the loose keys of their sheets' names.
using SheetSwaps = std::map<std::string, std::string>;

/// Whoever opens a rules file, a spreadsheet or a scenario of this name need read only one byte
/// more than this for the parser to refuse it.
std::size_t most_bytes_of(std::string_view name);

/// Whether a name ends in `.kd`.
bool is_rules_name(std::string_view name);

/// The kind that a file declares, in whatever encoding it was saved. Throws InputError for a
/// mistake in it, and for two parameters or two results that no option could tell apart.
model::SharedKind parse_rules(std::string_view bytes, const std::string& name,
                              const ReadRules& read, const SheetSwaps& swaps = {});

/// The kind again, from the texts that it has kept.
model::SharedKind parse_rules(const std::vector<model::SourceFile>& sources);

/// A rules file that is compiled into the program, to learn from.
struct ExampleRules {
  /// Its file's name, without `.kd`.
  std::string_view name;
  std::string_view text;
};

const std::vector<ExampleRules>& examples();
/// The spreadsheets that those read, by their whole names.
const std::vector<ExampleRules>& example_sheets();

}  // namespace killdice::formats
