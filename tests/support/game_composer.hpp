#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "support/game_grammar.hpp"

namespace killdice::testing {

/// Expands the phrases of game_grammar.hpp at random, within a budget for the work of a trial.
///
/// Every call draws random numbers, so no two may be operands or arguments of one expression, whose
/// order the compiler chooses.
class GameComposer {
 public:
  struct Variable {
    char sort;
    std::string name;
  };

  /// What is known at the place in a function that is being written.
  struct Context {
    std::vector<Variable> scope;
    /// The phrase for what the function returns.
    std::string returned;
    /// The tags that a statement may not have here.
    std::string barred;
    /// The tags of the statements so far, which a call of the function will have too.
    std::string effects;
    /// About how many phrases the function may still run.
    int budget = 0;
    /// About how often this place is come to in one call.
    int times = 1;
    int depth = 0;
    bool in_loop = false;
  };

  explicit GameComposer(std::uint64_t seed) : random_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  int between(int low, int high) { return low + below(high - low + 1); }
  bool one_in(int ways) { return below(ways) == 0; }
  std::string one_of(const std::vector<std::string_view>& texts) {
    return std::string(texts[below(texts.size())]);
  }

  /// Lets the game use this phrase. One with a weight of 0 is at most a last resort.
  void offer(Phrase phrase, int weight);
  /// Says how long a list of units is likely to be.
  void expect_units(int units) { units_ = units; }

  std::string expand(std::string_view text, int depth);
  /// Lines with no margin. The variables that they add stay in scope.
  std::string statements(int count);
  /// Makes one of the next so many statements a risky one.
  void take_risk_within(int statements) { risks_.push_back(written_ + below(statements)); }
  /// Lines that put most of the variables in scope, from this one on, into the game's log.
  std::string notes(std::size_t first);
  std::string new_name(char sort) { return sort + std::to_string(++names_); }

  Context here;

 private:
  struct Offer {
    Phrase phrase;
    int weight;
    bool has_parts;
    bool has_blocks;
  };
  enum class Use { plain, place, risk };

  int rounds_of(std::string_view text) const;
  int cost_of(const Offer& offer) const;
  bool fits(const Offer& offer, Use use, int depth) const;
  const Phrase& choose(char sort, Use use, int depth);
  const Variable* variable(char sort);
  std::string place(char sort);
  std::string expression(char sort, int depth);
  std::string block(bool is_loop);
  std::string part(char sort, int depth);

  std::mt19937_64 random_;
  std::map<char, std::vector<Offer>> offers_;
  std::vector<int> risks_;
  int units_ = 1;
  int names_ = 0;
  int written_ = 0;
};

/// The lines, each one step further in.
std::string indented_lines(const std::string& lines);

}  // namespace killdice::testing
