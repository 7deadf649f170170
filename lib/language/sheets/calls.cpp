#include "language/sheets/calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "language/checks/walks.hpp"
#include "language/errors.hpp"
#include "language/limits.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/mistake.hpp"
#include "model/display.hpp"

namespace killdice::language {
namespace {

/// The parameters of Builtin::sheet.
enum SheetArgument { kFile, kTab, kLists, kLinks, kKey };

const std::string& written_word(const Expr& expr, std::string_view example) {
  if (const std::string* word = word_of(expr)) return *word;
  throw Mistake(expr.at, fmt::format("a sheet is read before the rules are run, so this must be "
                                     "written out in quotes, as in {}",
                                     example));
}

/// One word, or a list of them.
std::vector<std::string> written_words(const Expr* expr, std::string_view example) {
  if (expr == nullptr) return {};
  const auto* list = expr->as<Sequence>();
  if (list == nullptr) return {written_word(*expr, example)};
  std::vector<std::string> words;
  words.reserve(list->items.size());
  for (const ExprPtr& item : list->items) words.push_back(written_word(*item, example));
  return words;
}

class SheetCalls {
 public:
  SheetCalls(Program& program, const model::ReadSheet& read) : program_(program), read_(read) {
    for_each_expr(program, Reach::all, [&](const Expr& expr) {
      if (const auto* field = expr.as<Field>()) fields_.insert(field->name);
    });
  }

  void add(const Expr& target, Call& call, Position at) {
    const model::SheetRequest request = request_of(target, call);
    if (!read_) throw Mistake(at, "no spreadsheet can be read here");
    SheetInRules read{at, target.as<Name>()->slot, read_(request), {}};
    for (const model::SheetColumn& column : read.sheet->columns)
      read.fields.push_back(column.field);
    if (request.is_keyed && std::count(read.fields.begin(), read.fields.end(), "name") == 0)
      read.fields.emplace_back("name");
    if (read.sheet->file != request.file) rename(*call.argument(kFile), read.sheet->file);
    program_.outside_fields.insert(read.fields.begin(), read.fields.end());
    call.function = static_cast<int>(program_.sheets.size());
    program_.sheets.push_back(std::move(read));
  }

 private:
  model::SheetRequest request_of(const Expr& target, const Call& call) const {
    const std::string& variable = target.as<Name>()->text;
    model::SheetRequest request{.name = model::case_folded(variable),
                                .file = path_of(*call.argument(kFile)),
                                .is_keyed = call.builtin == Builtin::sheet,
                                .key = written_words(call.argument(kKey), "key=\"Name\""),
                                .lists = written_words(call.argument(kLists), "lists=[\"Rules\"]"),
                                .fields = fields_};
    if (const Expr* tab = call.argument(kTab)) request.tab = written_word(*tab, "\"Units\"");
    if (const Expr* links = call.argument(kLinks)) add_links(*links, request);
    for (const SheetInRules& earlier : program_.sheets) {
      if (model::loose_key(earlier.sheet->name) != model::loose_key(request.name)) continue;
      throw Mistake(
          target.at,
          fmt::format("{} is read already, at {}; to play with another file, set {} to it "
                      "as you would a parameter",
                      variable, place_of(program_.sources, earlier.at), request.name));
    }
    if (program_.sheets.size() == kMostSheets)
      throw Mistake(target.at, "the rules may read 100 sheets, and this is one more; join some");
    return request;
  }

  std::string path_of(const Expr& file) const {
    constexpr std::size_t kLongestPath = 1000;
    std::string path = written_word(file, "\"army.csv\"");
    if (printable(path, kLongestPath) != path)
      throw Mistake(file.at, "this is not the name of a file; write / between folders");
    std::replace(path.begin(), path.end(), '\\', '/');
    return (std::filesystem::path(program_.sources[file.at.file].name).parent_path() / path)
        .lexically_normal()
        .generic_string();
  }

  void add_links(const Expr& links, model::SheetRequest& request) const {
    constexpr const char* kExample = "links={\"Weapons\": WEAPONS}";
    const auto* dict = links.as<DictLiteral>();
    if (dict == nullptr)
      throw Mistake(links.at, fmt::format("write each column and its sheet, as in {}", kExample));
    for (std::size_t i = 0; i < dict->keys.size(); ++i) {
      const auto* name = dict->values[i]->as<Name>();
      const auto other = std::find_if(
          program_.sheets.begin(), program_.sheets.end(),
          [&](const SheetInRules& read) { return name != nullptr && read.global == name->slot; });
      if (other == program_.sheets.end() || other->sheet->keys.empty()) {
        throw Mistake(dict->values[i]->at,
                      "this must be the name of a sheet(...) that is read above this line");
      }
      request.links.emplace_back(written_word(*dict->keys[i], kExample), other->sheet);
    }
  }

  /// The new file is in the old one's folder, so only the last part of the word changes.
  void rename(const Expr& word, const std::string& file) {
    std::string& text = program_.sources[word.at.file].text;
    std::string_view rest = line_of(text, word.at.line);
    for (int column = 1; column < word.at.column; ++column)
      rest.remove_prefix(first_character(rest).bytes);
    const std::string& path = *word_of(word);
    const std::string old_name = path.substr(path.find_last_of("/\\") + 1);
    const std::size_t found = rest.find(path);
    if (found == std::string_view::npos)
      throw Mistake(word.at, "this sheet cannot be swapped; write its name with no backslash");
    text.replace(rest.data() - text.data() + found + path.size() - old_name.size(), old_name.size(),
                 file.substr(file.rfind('/') + 1));
  }

  Program& program_;
  const model::ReadSheet& read_;
  std::set<std::string> fields_;
};

}  // namespace

void read_sheets(Program& program, const model::ReadSheet& read) {
  SheetCalls calls(program, read);
  for (Statement& statement : program.top_level) {
    const auto* assign = statement.as<Assign>();
    Call* const call = assign != nullptr ? assign->value->as<Call>() : nullptr;
    if (call != nullptr && reads_a_sheet(*call))
      calls.add(*assign->targets[0], *call, assign->value->at);
  }
}

}  // namespace killdice::language
