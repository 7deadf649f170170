#include "sim/store/private_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/text.hpp"
#include "model/wording.hpp"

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

fs::path in_full(const fs::path& path) {
  return fs::absolute(path.empty() ? "." : path).lexically_normal();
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

std::vector<model::SourceFile> with_relative_names(const fs::path& folder,
                                                   const std::vector<model::SourceFile>& files) {
  const auto way_to = [](const fs::path& name, const fs::path& from) {
    return name.lexically_normal().lexically_relative(in_full(from)).generic_string();
  };
  std::vector<model::SourceFile> moved = files;
  for (model::SourceFile& file : moved) {
    for (const model::SourceFile& other : files) {
      if (!other.name.starts_with('/')) continue;
      const std::string way = way_to(other.name, (folder / file.name).parent_path());
      for (const char quote : {'"', '\''}) {
        formats::replace_all(file.text, fmt::format("{0}{1}{0}", quote, other.name),
                             fmt::format("{0}{1}{0}", quote, way));
      }
    }
    if (file.name.starts_with('/')) file.name = way_to(file.name, folder);
  }
  return moved;
}

std::vector<model::SourceFile> rules_to_send(std::vector<model::SourceFile> files) {
  const fs::path first = files.at(0).name;
  if (!is_private(first)) return with_relative_names("", files);
  for (model::SourceFile& file : files) file.name = in_full(file.name).string();
  return with_relative_names(first.parent_path(), files);
}

std::string packed_text(const std::string& holder, const std::vector<std::string>& names) {
  return fmt::format("{} holds the whole text of {}", holder, model::list_of(names, "and"));
}

}  // namespace killdice::sim
