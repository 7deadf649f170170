// killdice_print_form FILE.kd [--tables] [NAME=VALUE]...
//
// Prints the compiled form of a rules file; with --tables, as the vector engine first plays it.
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "compiler/oracles/form_text.hpp"
#include "compiler/oracles/verdict.hpp"
#include "formats/values.hpp"
#include "games/rules_file.hpp"
#include "ir/tables/tabulate.hpp"
#include "language/compiler/compile.hpp"
#include "model/errors.hpp"
#include "vector/compiled/speculation.hpp"

namespace killdice {
namespace {

std::string read_file(const std::string& name) {
  std::ifstream file(name);
  if (!file) throw model::InputError("cannot read " + name);
  return {std::istreambuf_iterator<char>(file), {}};
}

void print_form(const std::vector<std::string>& words) {
  namespace compiler = language::compiler;
  if (words.empty())
    throw model::InputError("usage: killdice_print_form FILE.kd [--tables] [NAME=VALUE]...");
  model::Settings settings(*games::declare_rules_file({words[0], read_file(words[0])}, read_file));
  bool with_tables = false;
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    with_tables = with_tables || *word == "--tables";
    if (*word != "--tables") settings.apply({formats::parse_change(settings.kind(), *word)});
  }
  const ir::Ssa ssa = compiler::compile(testing::setup_of(settings.resolve()));
  std::cout << to_text(with_tables ? ir::tabulate(vector::Speculation().narrowed(ssa)) : ssa);
}

}  // namespace
}  // namespace killdice

int main(int argc, char** argv) {
  try {
    killdice::print_form({argv + 1, argv + argc});
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
