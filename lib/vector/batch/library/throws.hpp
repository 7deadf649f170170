#pragma once

#include <unordered_map>

#include "language/syntax/tree.hpp"
#include "vector/batch/library/importer.hpp"
#include "vector/batch/library/lists.hpp"

// Dice. A die is the interpreter's own, the same in all lanes; or a thing whose one cell has the
// sides that the dice chose.
namespace killdice::vector::batch {

Wide numbered_die(Machine& m, const Wide& sides);
/// `die(…)` of a dict, or of a list.
Wide listed_die(Machine& m, const Wide& faces);
Wide bell_die(Machine& m, const Wide& spread, const Wide& limit);
/// `left + right` or `left - right`, of which one is a die.
Wide sum_of_dice(Machine& m, language::BinaryOp op, const Wide& left, const Wide& right);
Wide rerolled_die(Machine& m, const Wide& die, const Wide& faces);
Wide exploding_die(Machine& m, const Wide& die, const Wide& times);
Column same_dice(Machine& m, const Wide& a, const Wide& b);

/// What `count`, `at_least` or `at_most` asks of each item.
inline language::CompareOp test_of(language::Builtin counting) {
  using language::CompareOp;
  if (counting == language::Builtin::count) return CompareOp::equal;
  return counting == language::Builtin::at_least ? CompareOp::at_least : CompareOp::at_most;
}

/// `pool(n, die)` or `rolls(n, die)`, checked but not thrown.
struct Handful {
  Wide die;
  /// Tightened.
  Column count;
};
Handful handful_of(Machine& m, const Wide& count, const Wide& die);

/// Throws the dice of one block. Idle lanes throw too.
class Thrower {
 public:
  Thrower(Machine& machine, Importer& importer, const dice::Address& address);

  /// Of a number, that number.
  Wide roll(const Wide& die);
  /// `pick` and `shuffled`, of a list that nothing else refers to.
  Wide pick(const Wide& list);
  Wide shuffled(const Wide& list);
  Column chance(const Wide& percent);
  Wide pool(const Handful& dice, bool is_sorted);
  /// How many dice are equal to the need, or at least or at most that; or unset if it takes the
  /// dice themselves to tell.
  Wide count(const Handful& dice, language::CompareOp op, const Wide& need);
  /// The same for their total.
  Wide total(const Handful& dice);
  /// The dice that a batch makes are gone after it.
  void end_batch() { tables_.clear(); }

 private:
  struct Tables {
    /// From the last face in a pool to the first.
    std::shared_ptr<const dice::Distribution> chances;
    std::shared_ptr<const FamilyTables> family{};
    std::optional<Picker> faces{};
  };

  Tables& tables_of(const language::Die& die);
  /// A number that rises with a face's place in a pool, which is the face itself unless the faces
  /// are listed.
  Column throw_one(const Wide& die);
  Wide face_of(const Wide& die, Column thrown);
  /// From 0, among so many.
  Column draw_place(const Column& count);
  Column length_to_draw_from(const Wide& list);
  Column successes(const Column& tries, double chance);
  Column count_of_one(const Wide& die, const Column& tries, language::CompareOp op,
                      const Wide& need);

  Machine& m_;
  Importer& importer_;
  std::unique_ptr<Draws> draws_;
  std::unordered_map<const language::Die*, Tables> tables_;
  std::unordered_map<double, std::shared_ptr<const BinomialTables>> binomials_;
};

}  // namespace killdice::vector::batch
