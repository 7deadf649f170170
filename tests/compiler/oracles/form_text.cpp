#include "compiler/oracles/form_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace killdice::ir {
namespace {

constexpr std::array<std::string_view, static_cast<int>(Op::input) + 1> kOpNames = {
    "constant",  "add",      "subtract", "multiply", "divide",   "floor_divide", "modulo",
    "power",     "minimum",  "maximum",  "round",    "absolute", "floor",        "square_root",
    "with_item", "less",     "equal",    "and",      "not",      "select",       "table",
    "uniform",   "weighted", "binomial", "chance",   "choice",   "see",          "check",
    "loop",      "carried",  "repeat",   "after",    "input"};

constexpr std::size_t kMostEntriesShown = 16;

std::string operand_text(const Ssa& ssa, Id id) {
  return ssa[id].op == Op::constant ? fmt::format("{}", ssa[id].range.low) : fmt::format("%{}", id);
}

std::string detail_text(const Ssa& ssa, const Node& node) {
  switch (node.op) {
    case Op::table: {
      const Table& table = ssa.tables[node.detail];
      const auto first = table.entries.begin();
      const std::size_t shown = std::min(table.entries.size(), kMostEntriesShown);
      return fmt::format("  {}x{} from {}: {}{}", table.rows(), table.columns, table.first_row,
                         fmt::join(first, first + static_cast<int>(shown), " "),
                         shown < table.entries.size() ? " ..." : "");
    }
    case Op::weighted:
      return fmt::format("  of {}", ssa.families[node.detail]->size());
    case Op::binomial:
      return fmt::format("  p = {}", ssa.chances[node.detail]);
    case Op::check:
      return fmt::format("  line {}: {}",
                         ssa.faults[node.detail].at.value_or(model::Position{}).line,
                         ssa.faults[node.detail].message);
    case Op::loop:
      return fmt::format("  line {}", ssa.loops[node.detail].at.line);
    default:
      return {};
  }
}

}  // namespace

std::string to_text(const Ssa& ssa) {
  std::string text;
  int indent = 0;
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    const Node& node = ssa[id];
    if (node.op == Op::constant) continue;
    if (node.op == Op::repeat) indent -= 2;
    std::vector<std::string> operands;
    for (const Id operand : node.operands) {
      if (operand != kNoId) operands.push_back(operand_text(ssa, operand));
    }
    text += fmt::format("{:{}}%{} = {} {}", "", indent, id, kOpNames[static_cast<int>(node.op)],
                        fmt::join(operands, ", "));
    if (node.op != Op::check && node.op != Op::loop && node.op != Op::repeat) {
      text += fmt::format("  [{}, {}]{}", node.range.low, node.range.high,
                          node.decimal ? " decimal" : "");
    }
    text += detail_text(ssa, node) + "\n";
    if (node.op == Op::loop) indent += 2;
  }
  for (const Id id : ssa.results) text += "result " + operand_text(ssa, id) + "\n";
  return text;
}

}  // namespace killdice::ir
