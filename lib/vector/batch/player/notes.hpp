#pragma once

#include <map>
#include <string>
#include <vector>

#include "language/rulebook.hpp"
#include "language/values/heap.hpp"

// What can be known of a program before it is played, for each of its nodes by its number.
namespace killdice::vector::batch {

/// What evaluating something may do, with all that it calls.
struct Effects {
  /// It throws dice, or changes a thing.
  bool acts = false;
  /// It may change the length or the order of a list or a dict.
  bool changes_lists = false;
  /// It has a `for` or a `while`, or calls itself.
  bool loops = false;
  /// It has one of those, a comprehension or a `range`.
  bool repeats = false;
  /// In nodes, up to a limit.
  int size = 0;
};

struct Note {
  static constexpr int kNoCell = -1;

  /// Of an expression; or of a loop, with its body.
  Effects effects{};
  /// Of a literal, dice that are spelt out, a keyword of `dict`, or a tuple of such.
  language::Value constant = language::Value::unset();
  /// The interpreter's number for a field, and its shape for a `record(…)`.
  int field = 0;
  const language::Shape* shape = nullptr;

  /// Of a variable that is set: whether lanes that wait elsewhere may yet read what it had.
  bool keeps = false;
  /// Of a variable that may be read before it is set, the cell that flags the lanes that have set
  /// it. Of a loop with both `break` and `continue`, the cell that flags those that have broken
  /// out.
  int cell = kNoCell;
  /// Of an `if`: the variables that it sets, and whose old values no lane needs.
  std::vector<int> clears{};
  /// Of a loop: the interpreter's steps for a round, and whether it has a `continue`.
  int steps = 0;
  bool continues = false;
  /// Of a `for`: a variable that it never sets, and that chooses between two costly ways through
  /// it.
  const language::Expr* switch_on = nullptr;
};

/// A call's cells are its function's variables, then the two here, and then those of the notes.
struct FunctionNote {
  int answer_cell = 0;
  /// It flags the lanes that have returned from inside a loop.
  int returned_cell = 0;
  int cells = 0;
  Effects effects{};
};

class Notes {
 public:
  /// Throws Refusal for the few things that cannot be played in batches.
  Notes(const language::Rulebook& rulebook, bool keeps_a_log);

  bool keeps_a_log() const { return keeps_a_log_; }

  const Note& operator[](const language::Expr& expr) const { return nodes_[expr.number]; }
  const Note& operator[](const language::Statement& statement) const {
    return nodes_[statement.number];
  }
  const FunctionNote& function(int place) const { return functions_[place]; }
  /// One more than the highest number of a field.
  int fields() const { return static_cast<int>(field_numbers_.size()) + 1; }

 private:
  enum class Progress : std::uint8_t { unseen, under_way, done };

  // notes.cpp
  [[noreturn]] void refuse(language::Position at, const std::string& message) const;
  const Effects& effects_of(int function);
  Effects note(const language::Expr& expr);
  Effects note(const language::Block& block);
  Effects note_call(const language::Expr& expr, const language::Call& call);
  language::Value constant_of(const language::Expr& expr);
  // variables.cpp
  class Variables;
  void note_variables(int function);

  const language::Rulebook& rulebook_;
  bool keeps_a_log_;
  std::vector<Note> nodes_;
  std::vector<FunctionNote> functions_;
  std::vector<Progress> progress_;
  /// The height of the calls that are being followed, and the functions too far down them to
  /// follow.
  int height_ = 0;
  std::vector<int> waiting_;
  std::map<std::string, int> field_numbers_;
  /// Holds the constants' dice and tuples.
  language::Heap heap_;
};

}  // namespace killdice::vector::batch
