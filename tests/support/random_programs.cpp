// Grammar-based generation, with a budget for the ways in which the dice can fall.
#include "support/random_programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <random>
#include <utility>
#include <vector>

#include "support/program_patterns.hpp"

namespace killdice::testing {
namespace {

constexpr int kDeepestExpression = 3;
constexpr int kDeepestBlock = 2;
/// How often a loop is taken to go round, for the budget.
constexpr int kRounds = 3;
/// The budget is in quarters of a bit, so that every machine does the same sums.
int cost_of_ways(std::uint64_t ways) {
  return static_cast<int>(std::bit_width(ways * ways * ways * ways - 1));
}

/// The sorts that every function has a variable of, and those that it is passed.
constexpr std::string_view kLocalSorts = "ibfwlrosm";
constexpr std::string_view kPassedSorts = "ir";
constexpr std::string_view kResult =
    "result(number=(i0 + $i) % 1000 - 500, flag=b0 and $b, ending=w0, decimal=int(f0 % 50 * 16), "
    "items=digest(l0), men=digest([u.men for u in s0 + [r0]]), kit=digest(r0.kit), "
    "entries=digest(list(m0.values())), spare=o0.men % 9 if o0 else -1)";

class ProgramWriter {
 public:
  ProgramWriter(std::uint64_t seed, const ProgramOptions& options)
      : random_(seed),
        options_(options),
        budget_(4 * static_cast<int>(std::bit_width(static_cast<std::uint64_t>(options.ways)))) {}

  std::string write() {
    std::string text(program_preamble());
    const int whole_budget = budget_;
    for (int helpers = below(3); helpers > 0; --helpers) {
      budget_ = whole_budget / 4;
      text += function(fmt::format("helper{}(i0, r0)", helper_costs_.size()), kPassedSorts, "$i",
                       1 + below(3));
      helper_costs_.push_back(whole_budget / 4 - budget_);
    }
    budget_ = whole_budget;
    return text + function("play()", "", kResult, 3 + below(6));
  }

 private:
  struct Variable {
    char sort;
    std::string name;
  };

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  std::string function(const std::string& heading, std::string_view passed,
                       std::string_view returned, int statements) {
    returned_ = returned;
    scope_.clear();
    for (const char sort : passed) scope_.push_back({sort, {sort, '0'}});
    std::string text = "\ndef " + heading + ":\n";
    for (const char sort : kLocalSorts) {
      if (passed.find(sort) != std::string_view::npos) continue;
      const char* copy = sort == 'l' || sort == 's' || sort == 'm' ? ".copy()" : "";
      text += fmt::format("    {}0 = {}{}\n", sort, expression(sort, 1), copy);
      scope_.push_back({sort, {sort, '0'}});
    }
    text += block(statements, 0);
    return text + "    return " + expand(returned, 1, 0) + "\n\n";
  }

  /// Indented by one step.
  std::string block(int statements, int depth) {
    const std::size_t outer = scope_.size();
    std::string lines;
    for (; statements > 0; --statements) {
      lines +=
          expand(choose(';', depth < kDeepestBlock).text, 1 + below(kDeepestExpression), depth);
      if (!lines.ends_with('\n')) lines += '\n';
    }
    if (depth > 0) scope_.resize(outer);
    std::string indented;
    for (const char c : lines)
      indented += (indented.empty() || indented.back() == '\n' ? "    " : "") + std::string(1, c);
    return indented;
  }

  std::string expression(char sort, int depth) {
    if (depth == 0 || below(4) == 0) {
      if (const Variable* known = variable(sort); known != nullptr && below(4) > 0)
        return known->name;
    }
    return expand(choose(sort, depth > 0).text, std::max(0, depth - 1), 0);
  }

  /// Those of comprehensions, with names of one letter, are left out of `@`.
  const Variable* variable(char sort, bool is_named = false) {
    std::vector<const Variable*> found;
    for (const Variable& known : scope_) {
      if (known.sort == sort && (!is_named || known.name.size() > 1)) found.push_back(&known);
    }
    return found.empty() ? nullptr : found[below(found.size())];
  }

  /// Whether an expression has others inside it, or a statement has blocks.
  static bool branches(const Pattern& pattern) {
    const std::string_view text = pattern.text;
    if (pattern.sort == ';') return text.find("$B") != text.npos || text.find("$L") != text.npos;
    for (std::size_t at = text.find('$'); at != text.npos; at = text.find('$', at + 1)) {
      if (text[at + 1] != 'k' && text[at + 1] != 'n') return true;
    }
    return false;
  }

  bool fits(const Pattern& pattern) {
    const std::string_view text = pattern.text;
    for (std::size_t at = text.find('@'); at != text.npos; at = text.find('@', at + 2)) {
      if (text[at + 1] != '@' && variable(text[at + 1], true) == nullptr) return false;
    }
    if (is_printing_ && (pattern.ways > 1 || pattern.conduct == Conduct::changes || text == "$C"))
      return false;
    if (cost_of_ways(pattern.ways) * repeats_ > budget_) return false;
    if (pattern.conduct == Conduct::wild) return options_.wild;
    if (pattern.conduct == Conduct::risky) return options_.risky && !is_printing_ && below(2) == 0;
    return pattern.conduct != Conduct::in_loop || loops_ > 0;
  }

  const Pattern& choose(char sort, bool may_branch) {
    std::vector<const Pattern*> found;
    for (const Pattern& pattern : program_patterns()) {
      if (pattern.sort != sort || (!may_branch && branches(pattern)) || !fits(pattern)) continue;
      const bool is_favoured = pattern.ways > 1 || pattern.conduct == Conduct::in_loop ||
                               (sort == ';' && branches(pattern));
      found.insert(found.end(), is_favoured ? 3 : 1, &pattern);
    }
    const Pattern& chosen = *found[below(found.size())];
    budget_ -= cost_of_ways(chosen.ways) * repeats_;
    return chosen;
  }

  std::string call(int depth) {
    const int helper = helper_costs_.empty() ? -1 : below(helper_costs_.size());
    if (helper < 0 || helper_costs_[helper] * repeats_ > budget_)
      return expand("scaled($i)", depth, 0);
    budget_ -= helper_costs_[helper] * repeats_;
    return expand(fmt::format("helper{}($i, $r)", helper), depth, 0);
  }

  /// What `$` and the letters after it stand for. It takes them from `rest`.
  std::string placeholder(std::string_view& rest, int depth, int block_depth) {
    const char letter = rest[0];
    rest.remove_prefix(1);
    if (letter == 'k' || letter == 'n') return std::to_string(below(4) + (letter == 'n' ? 1 : 0));
    if (letter == 'C') return call(depth);
    if (letter == 'R') return expand(returned_, 0, 0);
    if (letter == 'B') return block(1 + below(3), block_depth + 1);
    if (letter != 'L' && letter != 'x' && letter != 'u') return expression(letter, depth);
    std::string text;
    repeats_ *= kRounds;
    if (letter == 'L') {
      ++loops_;
      text = block(1 + below(3), block_depth + 1);
      --loops_;
    } else {
      scope_.insert(scope_.end(), kRounds,
                    {letter == 'x' ? 'i' : 'r', {letter}});  // so it is often used
      text = placeholder(rest, depth, block_depth);
      scope_.resize(scope_.size() - kRounds);
    }
    repeats_ /= kRounds;
    return text;
  }

  std::string expand(std::string_view rest, int depth, int block_depth) {
    const bool was_printing =
        std::exchange(is_printing_, is_printing_ || rest.starts_with("print"));
    const bool is_loop = rest.find("$L") != rest.npos;
    const std::size_t outer = scope_.size();
    std::vector<Variable> made;
    std::string text;
    std::string last_named;
    while (!rest.empty()) {
      const char mark = rest[0];
      rest.remove_prefix(1);
      if (mark == '$') {
        if (rest[0] == 'L') scope_.insert(scope_.end(), made.begin(), made.end());
        text += placeholder(rest, depth, block_depth);
      } else if (mark == '@' || (mark == '!' && rest[0] != '=' && !rest.starts_with("r:"))) {
        if (mark == '!') made.push_back({rest[0], fmt::format("{}_{}", rest[0], ++names_)});
        if (rest[0] != '@')
          last_named = mark == '!' ? made.back().name : variable(rest[0], true)->name;
        text += last_named;
        rest.remove_prefix(1);
      } else {
        text += mark;
      }
    }
    scope_.resize(outer);
    if (!is_loop) scope_.insert(scope_.end(), made.begin(), made.end());
    is_printing_ = was_printing;
    return text;
  }

  std::mt19937_64 random_;
  ProgramOptions options_;
  int budget_;
  std::vector<int> helper_costs_;
  std::vector<Variable> scope_;
  std::string_view returned_;
  int repeats_ = 1;
  int loops_ = 0;
  int names_ = 0;
  bool is_printing_ = false;
};

}  // namespace

std::string random_program(std::uint64_t seed, const ProgramOptions& options) {
  return ProgramWriter(seed, options).write();
}

}  // namespace killdice::testing
