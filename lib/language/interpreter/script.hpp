#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "language/interpreter/nodes.hpp"

namespace killdice::language {

/// One of the file's own functions.
struct Routine {
  const Function* function = nullptr;
  int frame_size = 0;
  /// Its last line, if that is a `return` with a value, is not in the body but in `answer`.
  BlockNode body{};
  Operand answer{};
  /// The steps that a call is charged, besides those of its loops and calls.
  int cost = 0;
  /// How deep its tree goes.
  int height = 0;
};

/// Whether a script tells Machine::observer what it does. It plays the same trials, more slowly.
enum class Observed : bool { no, yes };

/// A program in the form that the interpreter runs. The program must outlive it.
struct Script {
  explicit Script(const Program& its_program, Observed observed = Observed::no);

  /// The value of a word that the program spells out.
  Value word(const std::string& text) const { return Value::of(Type::word, &*words.find(text)); }

  const Program& program;
  /// One step for each statement of Program::top_level.
  std::vector<const StatementNode*> top_level;
  std::vector<Routine> routines;
  /// A call of `play`.
  const Node* play = nullptr;
  std::vector<Value> constants;

  std::set<std::string> words;
  /// Those that stand outside any `print`.
  std::set<std::string> played_words;
  std::map<std::vector<std::string>, Shape> shapes;
  std::vector<std::unique_ptr<Part>> parts;
  /// Holds the constants' dice and tuples.
  Heap heap;
};

}  // namespace killdice::language
