#include "language/watching/probes.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "language/checks/walks.hpp"
#include "language/sheets/armies.hpp"
#include "language/syntax/spelt_out.hpp"

namespace killdice::language {
namespace {

using Of = Probe::Of;

constexpr std::size_t kLongestProbeText = 200;

std::string file_name_in(const std::string& path) {
  return printable(std::filesystem::path(path).filename().string(), kLongestProbeText);
}

/// The functions that a `print` leads to, and nothing else does. No battle has need of them.
std::vector<bool> only_for_printing(const Program& program) {
  const auto reached = [&](bool with_prints) {
    std::vector<bool> found(program.functions.size());
    found[program.play] = true;
    std::vector<const Block*> waiting = {&program.top_level, &program.functions[program.play].body};
    const auto follow = [&](const Expr& expr) {
      const Call* call = as_call(expr, Builtin::none);
      if (call == nullptr || found[call->function]) return;
      found[call->function] = true;
      waiting.push_back(&program.functions[call->function].body);
    };
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      for_each_statement(*waiting[next], [&](const Statement& statement) {
        if (statement.as<Print>() != nullptr && !with_prints) return;
        for_each_child(statement, [&](const Expr& expr) { for_each_expr(expr, follow); });
      });
    }
    return found;
  };
  std::vector<bool> only = reached(true);
  const std::vector<bool> needed = reached(false);
  for (std::size_t place = 0; place < only.size(); ++place)
    only[place] = only[place] && !needed[place];
  return only;
}

class ProbeFinder {
 public:
  ProbeFinder(const Program& program, Probes& probes) : program_(program), probes_(probes) {
    for (const SourceFile& file : program_.sources) {
      std::vector<std::string_view>& lines = lines_.emplace_back();
      for (std::string_view rest = file.text; !rest.empty();) {
        lines.push_back(line_of(rest, 1));
        rest.remove_prefix(lines.back().size());
        rest.remove_prefix(std::min<std::size_t>(rest.size(), rest.starts_with("\r\n") ? 2 : 1));
      }
    }
  }

  void in_rules() {
    const std::vector<bool> skipped = only_for_printing(program_);
    for (std::size_t place = 0; place < program_.functions.size(); ++place) {
      const Function& function = program_.functions[place];
      if (function.replaced || skipped[place]) continue;
      probes_.of_function[place] = add(Of::rule, function.at, function.name);
      lines(function.body, Probe::kNone);
    }
    for (const ParameterName& parameter : program_.parameters)
      probes_.of_global[parameter.global] = add(Of::parameter, parameter.at, parameter.name);
  }

  void in_sheets() {
    std::multimap<std::string, std::pair<const SheetInRules*, int>> columns;
    const std::set<std::string> for_armies = fields_that_armies_read();
    for (const SheetInRules& read : program_.sheets) {
      const model::Sheet& sheet = *read.sheet;
      for (const model::SheetColumn& column : sheet.columns) {
        const int probe = add(Of::column, sheet, sheet.header_row, column.heading);
        if (column.is_key || for_armies.contains(model::loose_key(column.field)))
          probes_.always.push_back(probe);
        columns.insert({column.field, {&read, probe}});
        if (column.holds == model::SheetColumn::Holds::keywords) keywords(sheet, column);
      }
    }
    for_each_expr(program_, Reach::all, [&](const Expr& expr) {
      if (const auto* field = expr.as<Field>()) {
        const auto [first, end] = columns.equal_range(field->name);
        for (auto one = first; one != end; ++one)
          probes_.of_field[expr.number].push_back(one->second);
      }
      const Call* get = as_call(expr, Builtin::get);
      if (get != nullptr || expr.as<Compare>() != nullptr || expr.as<Index>() != nullptr)
        for_each_child(expr, [&](const Expr& part) { probes_.asks[part.number] = true; });
    });
  }

 private:
  int add(Probe probe) {
    probes_.all.push_back(std::move(probe));
    return static_cast<int>(probes_.all.size()) - 1;
  }
  int add(Of of, Position at, std::string_view text) {
    return add({of, file_name_in(program_.sources[at.file].name), at.line,
                printable(text, kLongestProbeText)});
  }
  int add(Of of, const model::Sheet& sheet, int row, std::string_view text) {
    const std::string tab =
        sheet.tab.empty() ? "" : ", tab " + printable(sheet.tab, kLongestProbeText);
    return add({of, file_name_in(sheet.file) + tab, row, printable(text, kLongestProbeText)});
  }

  /// `loop` is the probe of the `for` whose body this is.
  void lines(const Block& block, int loop) {
    for (const Statement& statement : block) {
      if (statement.as<Print>() != nullptr) continue;
      std::string_view text = lines_[statement.at.file][statement.at.line - 1];
      text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
      const int own = probes_.of_node[statement.number] = add(Of::line, statement.at, text);
      probes_.all[own].given = loop;
      probes_.all[own].is_news = std::exchange(loop, Probe::kNone) != Probe::kNone;
      if (const auto* choice = statement.as<If>()) {
        for (const If::Branch& branch : choice->branches) {
          tests(*branch.condition, true, Probe::kNone);
          lines(branch.body, Probe::kNone);
        }
        lines(choice->otherwise, Probe::kNone);
      } else if (statement.as<Assert>() == nullptr) {
        const auto* as_while = statement.as<While>();
        for_each_child(statement,
                       [&](const Expr& expr) { tests(expr, as_while != nullptr, Probe::kNone); });
        if (as_while != nullptr) lines(as_while->body, Probe::kNone);
        if (const auto* as_for = statement.as<For>()) lines(as_for->body, own);
      }
    }
  }

  void tests(const Expr& expr, bool is_tested, int outer) {
    const auto* unary = expr.as<Unary>();
    const bool is_negation = unary != nullptr && unary->op == UnaryOp::not_;
    const auto* logical = expr.as<Logical>();
    const bool is_test = (is_tested || expr.as<Compare>() != nullptr) && !expr.as<Literal>();
    int own = Probe::kNone;
    if (is_test) {
      own = probes_.of_node[expr.number] = add(Of::test_holds, expr.at, spelt_out(expr));
      add(Of::test_fails, expr.at, spelt_out(expr));
      for (const int way : {0, 1}) {
        probes_.all[own + way].given = own + 1 - way;
        probes_.all[own + way].outer = outer;
      }
    }
    std::set<const Expr*> conditions;
    if (const auto* choice = expr.as<Conditional>()) conditions.insert(choice->condition.get());
    if (const auto* made = expr.as<Comprehension>()) {
      for (const Clause& clause : made->clauses) {
        for (const ExprPtr& condition : clause.conditions) conditions.insert(condition.get());
      }
    }
    for_each_child(expr, [&](const Expr& part) {
      // The last part of `a or b` is only a value, unless the whole is tested.
      const bool is_part =
          logical != nullptr && (is_tested || &part != logical->operands.back().get());
      tests(part, is_part || conditions.contains(&part),
            logical != nullptr || is_negation ? own : Probe::kNone);
    });
  }

  std::set<std::string> fields_that_armies_read() const {
    std::set<std::string> fields;
    for (const Statement& statement : program_.top_level) {
      const auto* declare = statement.as<Declare>();
      if (declare == nullptr || !declares_an_army(*declare)) continue;
      fields.insert("points");
      for (const Argument& argument : declare->call->as<Call>()->arguments) {
        if (const std::string* word = word_of(*argument.value))
          fields.insert(model::loose_key(*word));
      }
    }
    return fields;
  }

  void keywords(const model::Sheet& sheet, const model::SheetColumn& column) {
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
      for (const model::Keyword& keyword : std::get<model::Keywords>(column[row].content)) {
        const std::string key = model::loose_key(keyword.name);
        if (!probes_.of_keyword.contains(key))
          probes_.of_keyword[key] = add(Of::keyword, sheet, sheet.row_numbers[row], keyword.name);
      }
    }
  }

  const Program& program_;
  Probes& probes_;
  /// Of each source.
  std::vector<std::vector<std::string_view>> lines_;
};

}  // namespace

Probes::Probes(const Program& program) {
  of_node.resize(program.nodes, Probe::kNone);
  of_function.resize(program.functions.size(), Probe::kNone);
  of_global.resize(program.globals.size(), Probe::kNone);
  of_field.resize(program.nodes);
  asks.resize(program.nodes);
  ProbeFinder finder(program, *this);
  finder.in_rules();
  finder.in_sheets();
}

std::vector<int> surprises_in(const std::vector<Probe>& probes,
                              const std::vector<std::uint64_t>& coverage) {
  const auto happens = [&](int probe) { return coverage[2 * static_cast<std::size_t>(probe)] > 0; };
  std::vector<int> found;
  std::set<int> explained;
  for (int place = 0; place < std::ssize(probes); ++place) {
    const Probe& probe = probes[place];
    if (!probe.is_news || happens(place) || (probe.given != Probe::kNone && !happens(probe.given)))
      continue;
    found.push_back(place);
    if (probe.outer != Probe::kNone) explained.insert({probe.outer, probe.outer + 1});
  }
  std::erase_if(found, [&](int place) { return explained.contains(place); });
  return found;
}

}  // namespace killdice::language
