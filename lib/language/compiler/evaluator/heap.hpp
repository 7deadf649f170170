#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "language/callback.hpp"
#include "language/compiler/evaluator/abstract_value.hpp"

namespace killdice::language {
struct FromSheets;
}

namespace killdice::language::compiler {

/// No trial gets past this place. The nearest branch or jump target catches it.
struct PathEnds {};

/// The partial evaluator's objects and cells. Every write goes on a trail, so that one side of an
/// `if` can be played, noted and undone before the other.
class Heap {
 public:
  explicit Heap(Graph& graph);

  // Atoms and objects. References to objects last.
  Object& operator[](Atom atom) { return objects_[atom]; }
  Atom atom_count() const { return static_cast<Atom>(objects_.size()); }
  std::span<const Atom> atoms(AbstractValue value) const;
  Kind kind(Atom atom) const { return objects_[atom].kind; }
  bool may_be(AbstractValue value, Kinds kinds) const;
  bool is_only(AbstractValue value, Kinds kinds) const { return !may_be(value, ~kinds); }
  /// Its cells are unborn.
  Atom make_object(Kind kind, int layout, int cells);
  Atom word(const std::string& text);
  const std::string& text(Atom word) const { return words_[objects_[word].layout]; }
  int layout_of(const std::vector<std::string>& field_names);
  const std::vector<std::string>& field_names(Atom record) const;
  /// A value of the top level.
  AbstractValue import(Value value);
  Atom make_die(Faces faces);
  Faces& faces(int die) { return dice_[die]; }

  // Choices among atoms.
  int code(Atom atom);
  Id code_of(AbstractValue value) {
    return value.is_choice() ? value.code : graph_.constant(code(value.atom));
  }
  /// `atoms` is in order, with none twice.
  AbstractValue choice(std::span<const Atom> atoms, Id code, Id number);
  /// The flag that the value is one of the atoms that pass.
  Id test(AbstractValue value, Callback<bool(Atom)> passes);
  Id is(AbstractValue value, Atom atom);
  Id is_of(AbstractValue value, Kinds kinds);
  /// The value, in trials where it is known to be of these kinds.
  AbstractValue narrow(AbstractValue value, Kinds kinds);

  AbstractValue merge(Id flag, AbstractValue yes, AbstractValue no);
  /// The value that is paired with the index's value.
  AbstractValue pick(Id index, std::span<const std::pair<int, AbstractValue>> cases);
  /// What `of` gives for the atom that the value is.
  AbstractValue pick(AbstractValue value, Callback<AbstractValue(Atom)> of);

  // Contents never change, and references to them last.
  AbstractValue store(Contents contents);
  /// Drops the slots that are never present, and counts the others unless it is told the length.
  AbstractValue store(std::vector<Slot> slots, Id length = kNoId, bool dense = false);
  /// It may be a pool with no slots.
  const Contents& peek(AbstractValue contents) const { return contents_[contents.number]; }
  /// With slots.
  const Contents& open(AbstractValue contents);
  std::size_t slots_stored() const { return slots_stored_; }
  int add_pool(Pool pool);
  Pool& pool(int place) { return pools_[place]; }
  int pool_count() const { return static_cast<int>(pools_.size()); }
  Graph& graph() { return graph_; }

  // Cells.
  Cell make_cells(int count);
  Cell cell_count() const { return static_cast<Cell>(cells_.size()); }
  AbstractValue read(Cell cell);
  AbstractValue read(Atom object, int field);
  void write(Cell cell, AbstractValue value);
  /// For a cell of a lasting object: nothing undoes it.
  void fix(Cell cell, AbstractValue value) { cells_[cell] = value; }

  /// Moves the fields of different records into their order by `ranks`, in which they are `sorted`.
  void rearrange(const std::vector<Atom>& records, const std::vector<Id>& ranks,
                 const std::vector<AbstractValue>& sorted);
  /// The records that hold the value's fields at present.
  AbstractValue locate(AbstractValue record, int depth = 0);

  using Changes = std::vector<std::pair<Cell, AbstractValue>>;
  std::size_t mark() const { return trail_.size(); }
  /// The cells that differ from what they were at the mark, with their present values.
  Changes changes_since(std::size_t mark);
  void roll_back(std::size_t mark);
  /// Two sets of changes to the present state, as one.
  Changes merge(Id flag, Changes yes, const Changes& no);
  void apply(const Changes& changes);

  /// If it is set, every read is noted in it.
  Changes* reads = nullptr;
  /// See Options.
  bool sorts_by_insertion = false;
  /// Null if the rules have no sheet.
  const FromSheets* sheets = nullptr;

 private:
  struct Rearrangement {
    std::size_t mark;
    std::vector<Atom> records;
    /// For each sorted place, its stand-in, and the code of the record that is there.
    std::vector<Atom> stand_ins{};
    std::vector<Id> codes{};
    /// What the stand-ins began with, one after another.
    std::vector<AbstractValue> first_fields{};
  };

  void move_back_since(std::size_t mark);
  void forget_rearrangements_since(std::size_t mark);
  void read_in(Object& object);
  Atom import_die(const Die& die);
  AbstractValue pick_contents(std::span<const AbstractValue> cases,
                              Callback<Id(std::span<const Id>)> pick_node,
                              Callback<AbstractValue(std::span<const AbstractValue>)> pick_term);

  Graph& graph_;
  std::deque<Object> objects_;
  int codes_ = 0;
  std::map<std::vector<Atom>, Atom> set_names_;
  std::vector<const std::vector<Atom>*> sets_;
  std::deque<std::string> words_;
  std::unordered_map<std::string, Atom> word_atoms_;
  std::deque<std::vector<std::string>> layouts_;
  std::unordered_map<std::uint64_t, Atom> imported_;
  std::map<std::tuple<int, int, int>, Atom> plain_dice_;
  std::deque<Faces> dice_;
  std::deque<Contents> contents_;
  std::size_t slots_stored_ = 0;
  std::deque<Pool> pools_;

  std::vector<Rearrangement> rearrangements_;
  std::vector<AbstractValue> cells_;
  /// Cells, and what they held before.
  Changes trail_;
  /// Scratch for each cell, which is kNoId between calls.
  std::vector<int> places_;
};

}  // namespace killdice::language::compiler
