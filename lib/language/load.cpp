#include "language/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "language/checks/checks.hpp"
#include "language/checks/types.hpp"
#include "language/errors.hpp"
#include "language/limits.hpp"
#include "language/sheets/asked_words.hpp"
#include "language/sheets/calls.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/parser.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostPathBytes = 1000;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank = " \t\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlank)));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

void set_title(Program& program, std::string_view docstring) {
  for (docstring = trimmed(docstring); !docstring.empty();) {
    const std::string_view line = docstring.substr(0, docstring.find('\n'));
    const std::string shown = printable(trimmed(line), std::string::npos);
    if (program.title.empty()) {
      program.title = shown;
    } else {
      program.description += shown + '\n';
    }
    docstring.remove_prefix(std::min(docstring.size(), line.size() + 1));
  }
  program.description = std::string(trimmed(program.description));
}

/// Parses a file and, at each `include`, the file that it names.
class Reader {
 public:
  Reader(Program& program, const ReadFile& read)
      : program_(program),
        read_(read),
        first_name_(
            std::filesystem::path(program.sources[0].name).lexically_normal().generic_string()) {}

  /// Gives the file's docstring. `at` is where it is asked for.
  std::string parse(int file, Position at) {
    // A file that is included twice counts twice, so no web of includes can multiply the work.
    bytes_ += program_.sources[file].text.size();
    if (bytes_ > kMostTextBytes) {
      throw Mistake(at,
                    "the rules, with all that they include, are longer than the limit of 1 MiB; "
                    "check that this is the right file");
    }
    open_.push_back(file);
    std::string docstring = parse_file(
        program_, file,
        [&](const std::string& path, Position where) { parse(find(path, where), where); });
    open_.pop_back();
    return docstring;
  }

 private:
  int find(const std::string& path, Position at) {
    const bool is_plain = path.size() <= kMostPathBytes && printable(path, path.size()) == path;
    if (!is_plain || !lower_case(path).ends_with(".kd")) {
      throw Mistake(
          at, "include reads only rules files, whose names end in .kd; write / between folders");
    }
    if (open_.size() > kMostNesting) {
      throw Mistake(at, fmt::format("files include each other more than {} deep; include fewer",
                                    kMostNesting));
    }
    if (++includes_ > kMostIncludes) {
      throw Mistake(at, fmt::format("there are more than {} includes in all; join some files",
                                    kMostIncludes));
    }
    Sources& sources = program_.sources;
    const std::filesystem::path folder = std::filesystem::path(sources[at.file].name).parent_path();
    const std::string name = (folder / path).lexically_normal().generic_string();
    const auto same = [&](const SourceFile& file) {
      return name == (&file == sources.data() ? first_name_ : file.name);
    };
    const int file =
        static_cast<int>(std::find_if(sources.begin(), sources.end(), same) - sources.begin());
    if (std::find(open_.begin(), open_.end(), file) != open_.end()) {
      throw Mistake(at, fmt::format("{} includes itself by this line; take it out", path));
    }
    if (file < static_cast<int>(sources.size())) return file;
    try {
      sources.push_back({name, read_(name)});
    } catch (const InputError& error) {
      throw Mistake(at, fmt::format("cannot include {}: {}", path, error.what()));
    }
    return file;
  }

  Program& program_;
  const ReadFile& read_;
  /// The first file keeps its name as it was given, and this is how an `include` would spell it.
  std::string first_name_;
  std::vector<int> open_;
  int includes_ = 0;
  std::size_t bytes_ = 0;
};

void number_nodes(Expr& expr, int& count) {
  expr.number = count++;
  for_each_child(expr, [&](Expr& part) { number_nodes(part, count); });
}

void number_nodes(Block& block, int& count) {
  for (Statement& statement : block) {
    statement.number = count++;
    for_each_child(statement, [&](Expr& part) { number_nodes(part, count); });
    if (auto* loop = statement.as<While>()) number_nodes(loop->body, count);
    if (auto* loop = statement.as<For>()) number_nodes(loop->body, count);
    if (auto* choice = statement.as<If>()) {
      for (If::Branch& branch : choice->branches) number_nodes(branch.body, count);
      number_nodes(choice->otherwise, count);
    }
  }
}

}  // namespace

Program load_program(SourceFile file, const ReadFile& read, const model::ReadSheet& read_sheet) {
  Program program;
  program.sources.push_back(std::move(file));
  try {
    set_title(program, Reader(program, read).parse(0, Position{}));
    resolve_names(program);
    find_armies(program);
    check_placement(program);
    read_sheets(program, read_sheet);
    check_fields(program);
    check_asked_words(program);
    find_declarations(program);
    find_logged(program);
    find_choices(program);
    const InferredTypes types(program);
    check_types(program, types);
    check_effects(program, types);
    for (Function& function : program.functions) number_nodes(function.body, program.nodes);
    number_nodes(program.top_level, program.nodes);
    for (Function& function : program.functions) {
      for (FunctionParameter& parameter : function.parameters) {
        if (parameter.default_value) number_nodes(*parameter.default_value, program.nodes);
      }
    }
  } catch (const Mistake& mistake) {
    refuse_at(program.sources, mistake.at, mistake.message);
  }
  return program;
}

Program load_again(const Program& program) {
  auto next = program.sheets.begin();
  return load_program(program.sources[0], reader_of(program.sources),
                      [&](const model::SheetRequest&) { return next++->sheet; });
}

}  // namespace killdice::language
