#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "formats/encoding.hpp"
#include "formats/json_string.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/text.hpp"
#include "service/files_to_send.hpp"
#include "service/reading/read_scenario.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"
#include "sim/commands/commands.hpp"
#include "sim/store/files.hpp"
#include "sim/store/private_paths.hpp"
#include "sim/store/user_files.hpp"
#include "sim/terminal/console.hpp"
#include "sim/this_program.hpp"

namespace killdice::sim {
namespace {

constexpr std::size_t kMostPageBytes = 64 << 20;
/// The page opens on the JSON that follows this, unless that is `null`.
constexpr std::string_view kOpening = R"(<script id="opening" type="application/json">)";
constexpr std::string_view kNoOpening = "null</script>";

/// Reads names as seen from one folder, which is how the page will know them, and keeps each text.
class CopyingFiles : public CommandLine {
 public:
  CopyingFiles(const std::stop_token& stop, std::filesystem::path folder)
      : CommandLine(stop), folder_(std::move(folder)) {}

  Entry look_up(const std::string& name) const override {
    return CommandLine::look_up((folder_ / name).string());
  }
  std::string read(const std::string& name, std::size_t most_bytes) override {
    std::string bytes = CommandLine::read((folder_ / name).string(), most_bytes);
    std::string storage;
    if (!formats::is_sheet_name(name))
      texts[name] = formats::decode(bytes, name, most_bytes, storage);
    return bytes;
  }

  std::map<std::string, std::string> texts;

 private:
  std::filesystem::path folder_;
};

/// scripts/workbench builds the page beside the program, and an installation has it under share/.
std::string read_page() {
  const std::filesystem::path folder = this_program().parent_path();
  for (const std::filesystem::path& path :
       {folder / "workbench.html", folder.parent_path() / KILLDICE_INSTALLED_PAGE}) {
    std::string page = read_start(path, kMostPageBytes);
    if (!formats::contains(page, std::string(kOpening).append(kNoOpening))) continue;
    add_input(path.string());
    return page;
  }
  throw model::InputError(
      "this killdice was built without the workbench's page; run scripts/workbench in its source "
      "folder (and install it again, if it is installed), or use one of its packages");
}

/// The game that the page opens on.
struct Opening {
  std::string scenario;
  /// The scenario's file and all that it names, as seen from its folder; none for a built-in.
  std::vector<model::SourceFile> files{};
};

Opening opening_of(const std::filesystem::path& scenario, const std::stop_token& stop) {
  const bool is_file = CommandLine(stop).look_up(scenario.string()) == CommandLine::Entry::file;
  const std::filesystem::path folder = is_file ? scenario.parent_path() : "";
  CopyingFiles front(stop, folder);
  Opening opening{(is_file ? scenario.filename() : scenario).string()};
  service::ChangedScenario read = service::load_scenario({front, {{opening.scenario}}});
  for (const model::SourceFile& sheet : service::sheets_as_named(read))
    front.texts[sheet.name] = sheet.text;
  for (const auto& [name, text] : front.texts) opening.files.push_back({name, text});
  opening.files = service::files_to_send(opening.files, opening.scenario, opening.scenario);
  return opening;
}

/// As JSON that cannot end the element that it is in.
std::string json_of(const Opening& opening) {
  std::string json = R"({"game":{"scenario":)";
  formats::append_quoted(json, opening.scenario);
  json += R"(,"files":{)";
  for (const model::SourceFile& file : opening.files) {
    if (json.back() != '{') json += ',';
    formats::append_quoted(json, file.name);
    json += ':';
    formats::append_quoted(json, file.text);
  }
  formats::replace_all(json, "<", "\\u003c");
  return json + "}}}";
}

ExitCode workbench(const Arguments& arguments, const std::stop_token& stop) {
  const std::string out = arguments.value("--out").value_or("");
  std::string page = read_page();
  std::vector<std::string> packed;
  if (!arguments.positionals.empty()) {
    const Opening opening = opening_of(arguments.positionals[0], stop);
    for (const model::SourceFile& file : opening.files) packed.push_back(file.name);
    const std::size_t start = page.find(std::string(kOpening).append(kNoOpening)) + kOpening.size();
    page.replace(start, kNoOpening.find('<'), json_of(opening));
  }
  require_room_for(out, page, arguments.has("--force"));
  write_named_file(out, page);
  if (!packed.empty()) note(packed_text(out, packed));
  if (!is_stream(out)) note(fmt::format("open {} in a browser; it needs no other file", out));
  return ExitCode::done;
}

}  // namespace

Command workbench_command() {
  return {{.name = "workbench",
           .summary = "Put all this in one web page, to use or to send to the club",
           .examples = {"killdice workbench --out killdice.html",
                        "killdice workbench town-game2 --out armory.html"},
           .operands = {{.name = "SCENARIO",
                         .help = "What it opens on: a built-in name, a TOML or a rules file",
                         .optional = true}},
           .options =
               {{.field = {"out"}, .value = "FILE", .help = "The page to write", .required = true},
                option::force().with_help("Replace a FILE that is there already"),
                option::quiet()}},
          workbench};
}

}  // namespace killdice::sim
