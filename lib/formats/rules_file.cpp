#include "formats/rules_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/strategy_file.hpp"
#include "formats/text.hpp"
#include "games/rules_file.hpp"
#include "language/limits.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

constexpr std::size_t kMostRulesBytes = 2 * language::kMostTextBytes + 2;  // as UTF-16

games::SheetSource source_for(SheetShelf& shelf) {
  return {[&](const model::SheetRequest& request) { return shelf.read(request); },
          [&] { return shelf.kept(); }};
}

std::string rules_text(std::string_view bytes, std::string_view name) {
  std::string storage;
  return std::string(decode(bytes, name, kMostRulesBytes, storage));
}

/// "rules.kd:3:1": where a name first stands whole before an `=`, as a parameter's or a result's
/// does.
std::string place_of_name(const model::Kind& kind, const std::string& name) {
  const auto joins = [](char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '_';
  };
  for (const model::SourceFile& file : kind.sources) {
    const std::string text = "\n" + file.text;
    for (std::size_t at = text.find(name); at != kNone; at = text.find(name, at + 1)) {
      const std::string_view rest = trim(std::string_view(text).substr(at + name.size()));
      if (joins(text[at - 1]) || !rest.starts_with('=') || rest.starts_with("==")) continue;
      const auto line =
          std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(at), '\n');
      return fmt::format("{}:{}:{}", file.name, line, at - text.rfind('\n', at));
    }
  }
  return kind.sources.front().name;
}

template <class Named>
void check_told_apart(const model::Kind& kind, const std::vector<Named>& all,
                      std::string_view what) {
  std::map<std::string, std::string> by_folded_name;
  for (const Named& one : all) {
    const auto [first, is_new] = by_folded_name.emplace(fold(one.name), one.name);
    if (is_new) continue;
    throw model::InputError(fmt::format(
        "{}: the {} {} and {} cannot be told apart, since capitals and underscores do not matter "
        "when one is named; rename one of them",
        place_of_name(kind, one.name), what, first->second, one.name));
  }
}

}  // namespace

std::size_t most_bytes_of(std::string_view name) {
  if (is_rules_name(name)) return kMostRulesBytes;
  if (name.ends_with(kStrategyFile)) return kMostStrategyBytes;
  return is_sheet_name(name) ? kMostSheetBytes : kMostScenarioBytes;
}

bool is_rules_name(std::string_view name) { return lower_case(name).ends_with(".kd"); }

model::SharedKind parse_rules(std::string_view bytes, const std::string& name,
                              const ReadRules& read, const SheetSwaps& swaps) {
  SheetShelf shelf(read, swaps);
  model::SharedKind kind;
  try {
    kind = games::declare_rules_file(
        {name, rules_text(bytes, name)},
        [&](const std::string& included) { return rules_text(read(included), included); },
        language::Slips::refuse, source_for(shelf));
  } catch (const model::InputError&) {
    if (shelf.whole_swaps() == swaps) throw;
  }
  // Only reading the rules shows which sheets share a workbook.
  if (shelf.whole_swaps() != swaps) return parse_rules(bytes, name, read, shelf.whole_swaps());
  check_told_apart(*kind, kind->parameters, "parameters");
  check_told_apart(*kind, kind->metrics, "results");
  return kind;
}

model::SharedKind parse_rules(const std::vector<model::SourceFile>& sources) {
  const language::ReadFile read = language::reader_of(sources);
  SheetShelf shelf(read, {});
  return games::declare_rules_file(sources.at(0), read, language::Slips::refuse, source_for(shelf));
}

}  // namespace killdice::formats
