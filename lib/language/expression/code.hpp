#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ir/graph.hpp"
#include "model/kind.hpp"

namespace killdice::language {

/// An expression in the compiled form, with no draw or loop and one result. Its inputs are numbered
/// as the kind's metrics, and then two for each parameter: its number, and its word.
struct ExpressionCode {
  /// The word input of a parameter whose value is a number.
  static constexpr int kNoWord = -1;

  std::size_t metrics = 0;
  /// Every word that a parameter of the kind may be. A word's number is its first place here.
  std::vector<std::string> words{};
  ir::Ssa ssa{};

  explicit ExpressionCode(const model::Kind& kind);

  int number_input(std::size_t parameter) const {
    return static_cast<int>(metrics + 2 * parameter);
  }
  int word_input(std::size_t parameter) const { return number_input(parameter) + 1; }
  bool is_metric(int input) const { return static_cast<std::size_t>(input) < metrics; }
  std::size_t parameter_of(int input) const { return (input - metrics) / 2; }

  int number_of(const std::string& word) const;
  /// What an input that is not a metric comes to.
  double value_of(int input, const model::Values& values) const;
};

const ExpressionCode& code_of(const model::Expression& expression);

/// Whether two expressions of one kind work out the same thing in the same way, however spelt.
bool means_the_same(const model::Expression& a, const model::Expression& b);

/// Builds the code into a graph, and gives its value. Its faults count only where `guard` is 1.
ir::Id inline_code(const ExpressionCode& code, ir::Graph& graph, ir::Id guard,
                   const std::function<ir::Id(const ir::Node& input)>& input_of);

/// Adds a check that ends the trial with this message.
void add_fault(ir::Graph& graph, ir::Id failed, std::string message);

}  // namespace killdice::language
