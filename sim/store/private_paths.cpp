#include "sim/store/private_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "formats/text.hpp"
#include "model/wording.hpp"
#include "service/files_to_send.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

bool is_private(const fs::path& path) {
  if (path.parent_path() == "/dev" || path.parent_path() == "/dev/fd") return false;
  return path.is_absolute() || std::find(path.begin(), path.end(), "..") != path.end();
}

fs::path last_part(const fs::path& path) {
  return path.has_filename() ? path.filename() : path.parent_path().filename();
}

/// One path may be the end of another, which must then be replaced before it.
struct LongestFirst {
  bool operator()(const std::string& a, const std::string& b) const {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  }
};

class KnownPaths {
 public:
  using Names = std::map<std::string, std::string, LongestFirst>;

  /// Each with the path that it stands for.
  std::map<std::string, std::string> spellings;

  void add(const std::string& path) {
    if (!all_.insert(path).second) return;
    if (is_private(path)) private_.push_back(path);
    names_.clear();
  }

  /// For each private path, the name that stands for it.
  const Names& names() {
    if (!names_.empty()) return names_;
    std::map<std::string, std::size_t> uses;
    for (const std::string& path : private_) {
      const fs::path name = last_part(path);
      const std::size_t number = ++uses[name] + all_.count(name);
      names_[path] = number == 1 ? name.string()
                                 : fmt::format("{} ({}){}", name.stem().string(), number,
                                               name.extension().string());
    }
    return names_;
  }

 private:
  std::set<std::string> all_;
  std::vector<std::string> private_;
  Names names_;
};

KnownPaths& known_paths() {
  static KnownPaths known;
  return known;
}

}  // namespace

void keep_private(const std::string& path) { known_paths().add(path); }

void keep_private(const std::string& path, const std::string& spelling) {
  if (spelling != path && (is_private(path) || is_private(spelling)))
    known_paths().spellings[spelling] = path;
}

std::string name_to_send(const std::string& path) {
  const KnownPaths::Names& names = known_paths().names();
  if (const auto found = names.find(path); found != names.end()) return found->second;
  return is_private(path) ? last_part(path).string() : path;
}

std::string without_folders(std::string text) {
  if (!formats::contains(text, "/")) return text;
  const auto& spellings = known_paths().spellings;
  if (const auto found = spellings.find(text); found != spellings.end())
    return name_to_send(found->second);
  const KnownPaths::Names& names = known_paths().names();
  if (const auto found = names.find(text); found != names.end()) return found->second;
  for (const auto& [path, name] : names) formats::replace_all(text, path, name);
  return text;
}

std::vector<model::SourceFile> rules_to_send(const std::vector<model::SourceFile>& files) {
  const std::string& first = files.at(0).name;
  return service::files_to_send(files, first,
                                is_private(first) ? last_part(first).string() : first);
}

std::string packed_text(const std::string& holder, const std::vector<std::string>& names) {
  return fmt::format("{} holds the whole text of {}", holder, model::list_of(names, "and"));
}

}  // namespace killdice::sim
