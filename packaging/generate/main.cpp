// Brings the generated parts of committed files up to date, or with --check only says which are
// stale. They are committed so that they can be read without a build, and installed by a cross
// build, which cannot run this program.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "sections.hpp"

namespace killdice::generate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBegin = "Generated from here";
constexpr std::string_view kEnd = "Generated up to here";

/// The text, with `section` in place of the lines between those that hold the two marks.
std::string with_section(const std::string& text, const std::string& section) {
  const std::size_t begin = text.find('\n', text.find(kBegin));
  const std::size_t end = text.find(kEnd, begin);
  if (end == std::string::npos) throw std::runtime_error("its two marks are missing");
  return text.substr(0, begin + 1) + section + text.substr(text.rfind('\n', end) + 1);
}

void refresh(const fs::path& path, const std::string& section, bool only_check) {
  std::ostringstream old;
  if (!(old << std::ifstream(path).rdbuf())) throw std::runtime_error("it cannot be read");
  const std::string fresh = with_section(old.str(), section);
  if (fresh == old.str()) return;
  if (only_check) {
    throw std::runtime_error("it is stale; run 'cmake --build build --target regenerate'");
  }
  if (!(std::ofstream(path) << fresh << std::flush)) {
    throw std::runtime_error("it cannot be written");
  }
}

bool refresh_all(const fs::path& root, bool only_check) {
  bool fine = true;
  for (const auto& [file, section] : {std::pair{"docs/parameters.md", parameter_tables()},
                                      {"packaging/killdice.1", manual_sections()},
                                      {"packaging/completion/bash.sh", completion_cases()}}) {
    try {
      refresh(root / file, section, only_check);
    } catch (const std::runtime_error& error) {
      std::cerr << file << ": " << error.what() << '\n';
      fine = false;
    }
  }
  return fine;
}

}  // namespace
}  // namespace killdice::generate

int main(int argc, char** argv) {
  const bool only_check = argc == 3 && std::string_view(argv[2]) == "--check";
  if (argc != 2 && !only_check) {
    std::cerr << "Usage: killdice_generate SOURCE_DIR [--check]\n";
    return 2;
  }
  return killdice::generate::refresh_all(argv[1], only_check) ? 0 : 1;
}
