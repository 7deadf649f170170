// The table of built-in functions and the manual name the same ones.
#include "language/syntax/builtins.hpp"

#include <fstream>
#include <regex>
#include <set>
#include <sstream>

#include "support/catch.hpp"

namespace killdice::testing {
namespace {

struct ManualNames {
  /// In its lists of Python's functions and methods.
  std::set<std::string> functions{}, methods{};
  /// Shown as calls, where it describes the file, the dice and the values.
  std::set<std::string> called{};
};

ManualNames names_in_the_manual() {
  static const std::regex code("`([^`]+)`");
  static const std::regex call(R"((\w+)\()");
  ManualNames names;
  std::ifstream page(KILLDICE_DOCS "/language.md");
  bool is_past_own = false;
  for (std::string line; std::getline(page, line) && line != "## Mistakes";) {
    is_past_own |= line == "## The part of Python";
    for (std::sregex_iterator span(line.begin(), line.end(), code), end; span != end; ++span) {
      const std::string text = span->str(1);
      std::istringstream words(text);
      for (std::string word; words >> word;) {
        if (line.starts_with("| Functions |")) names.functions.insert(word);
        if (line.starts_with("| Methods |")) names.methods.insert(word);
      }
      if (is_past_own && !line.starts_with("| Values |")) continue;
      for (std::sregex_iterator one(text.begin(), text.end(), call); one != end; ++one)
        names.called.insert(one->str(1));
    }
  }
  return names;
}

TEST_CASE("the manual has every built-in function, and lists no other", "[manual][builtins]") {
  const ManualNames manual = names_in_the_manual();
  for (const language::Signature& row : language::all_signatures()) {
    const std::string name(row.name);
    INFO(name);
    CHECK(((row.is_method() ? manual.methods : manual.functions).contains(name) ||
           manual.called.contains(name)));
  }
  for (const std::string& name : manual.functions) CHECK(language::find_function(name) != nullptr);
  for (const std::string& name : manual.methods) CHECK(language::find_method(name) != nullptr);
}

}  // namespace
}  // namespace killdice::testing
