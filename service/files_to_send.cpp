#include "service/files_to_send.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "formats/rules_file.hpp"
#include "formats/sheets/shelf.hpp"

namespace killdice::service {
namespace {

class Packer {
 public:
  using Path = std::filesystem::path;

  explicit Packer(const std::vector<model::SourceFile>& files) {
    for (const model::SourceFile& file : files) given_.emplace(normal(file.name), &file);
  }

  /// Adds a file, and then those that it names, unless its new name is taken.
  void add(const std::string& name, const std::string& sent_as) {
    const auto found = given_.find(normal(name));
    if (found == given_.end() || !taken_.emplace(normal(sent_as), found->second).second) return;
    const std::size_t index = sent_.size();
    sent_.push_back({sent_as, ""});
    added_.insert(found->second);
    if (formats::is_sheet_name(name)) {
      sent_[index].text = found->second->text;
      return;
    }
    open_.insert(found->second);
    std::string text = found->second->text;
    // Each quote is tried as an opening one, since a comment may have an apostrophe.
    for (std::size_t at = 0; (at = text.find_first_of("\"'", at)) != std::string::npos;) {
      const std::string ends = {text[at++], '\n'};
      const std::size_t end = text.find_first_of(ends, at);
      if (end == std::string::npos || text[end] == '\n') continue;
      text.replace(at, end - at, follow(text.substr(at, end - at), name, sent_as));
    }
    open_.erase(found->second);
    sent_[index].text = std::move(text);
  }

  /// Reading stops at a mistake, so a game may have files that none is seen to name.
  std::vector<model::SourceFile> finish() {
    for (const auto& [name, file] : given_) {
      if (!added_.contains(file)) add(name, shortened(name));
    }
    return std::move(sent_);
  }

 private:
  static std::string normal(const Path& path) { return path.lexically_normal().generic_string(); }

  static std::string beside(const Path& file, const Path& path) {
    return normal(file.parent_path() / path);
  }

  /// "../common/dice.kd" is a part of the game's own layout, but a longer way may lead to her home.
  static std::string shortened(const std::string& typed) {
    const Path folder = Path(typed).parent_path();
    const auto climbs = std::count(folder.begin(), folder.end(), "..");
    const bool is_far = climbs > 0 && std::distance(folder.begin(), folder.end()) - climbs > 1;
    return folder.is_absolute() || is_far ? Path(typed).filename().string() : typed;
  }

  /// What is to stand for some quoted words of a file. Adds the file that they name, if any.
  std::string follow(const std::string& quoted, const std::string& name,
                     const std::string& sent_as) {
    const auto found = given_.find(beside(name, quoted));
    if (found == given_.end()) return formats::is_rules_name(quoted) ? shortened(quoted) : quoted;
    const Path wanted = shortened(quoted);
    if (open_.contains(found->second)) return wanted.string();
    Path path = wanted;
    for (int number = 2; is_anothers(beside(sent_as, path), found->second); ++number) {
      path.replace_filename(
          fmt::format("{} ({}){}", wanted.stem().string(), number, wanted.extension().string()));
    }
    add(found->first, beside(sent_as, path));
    return path.string();
  }

  bool is_anothers(const std::string& sent_as, const model::SourceFile* file) const {
    const auto found = taken_.find(sent_as);
    return found != taken_.end() && found->second != file;
  }

  /// By the names that they had, and by those under which they are sent.
  std::map<std::string, const model::SourceFile*> given_;
  std::map<std::string, const model::SourceFile*> taken_;
  std::set<const model::SourceFile*> added_;
  /// Those whose texts are being gone through.
  std::set<const model::SourceFile*> open_;
  std::vector<model::SourceFile> sent_;
};

}  // namespace

std::vector<model::SourceFile> files_to_send(const std::vector<model::SourceFile>& files,
                                             const std::string& first, const std::string& sent_as) {
  Packer packer(files);
  packer.add(first, sent_as);
  return packer.finish();
}

}  // namespace killdice::service
