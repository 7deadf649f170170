#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "language/compiler/evaluator/machine.hpp"

namespace killdice::language::compiler {

/// One number that a loop may carry from round to round.
struct CarriedValue {
  bool varies = false;
  bool decimal = false;
  /// What it is taken to be within at the start of a round.
  Interval range{};
  int times_widened = 0;
  /// In the latest try: its node at the start of a round, and at the end.
  Id head = kNoId;
  Id next = kNoId;
};

/// What a loop carries from round to round. It starts by supposing that nothing changes, and grows
/// more general with each try at the body, until a round ends in a state that it allows for.
class CarriedState {
 public:
  /// A trial makes no more than `most_rounds`. Cells for which `is_dead` holds are not carried.
  CarriedState(Machine& machine, double most_rounds, Callback<bool(Cell)> is_dead);

  /// Puts the carried nodes into the heap, in a region that has just been opened.
  void begin_round();
  /// Whether the state at the end of the round is allowed for. It rolls the heap back to the mark.
  bool end_round(std::size_t heap_mark);
  /// Whether the latest round made a list longer.
  bool has_grown() const { return grew_; }
  /// Joins each carried node to its next value.
  void connect();
  /// Puts the state after the loop into the heap.
  void finish(Id repeat);

 private:
  struct ValueShape {
    std::vector<Atom> atoms;
    CarriedValue code, number;
    AbstractValue end;
  };
  struct SlotShape {
    CarriedValue present;
    ValueShape value, key;
  };
  struct CellShape {
    ValueShape value;
    bool is_contents = false;
    bool was_reached = false;
    bool dense = true;
    CarriedValue length;
    std::vector<SlotShape> slots;
  };
  /// A cell, and for its contents which slot's value or key.
  using Holder = std::pair<Cell, int>;

  Id head(CarriedValue& value, Id first);
  AbstractValue head(ValueShape& shape, AbstractValue first);
  AbstractValue head(CellShape& shape, AbstractValue first);
  void fit(CarriedValue& value, Id first, Id end, bool may_run_away);
  void fit(ValueShape& shape, AbstractValue first, AbstractValue end);
  void fit(CellShape& shape, AbstractValue first, AbstractValue end);
  void widen();
  Id last(const CarriedValue& value, Id repeat);
  AbstractValue last(const ValueShape& shape, Id repeat);

  // adoption.cpp
  void adopt_cell(Cell cell, AbstractValue value, int depth);
  AbstractValue adopt(Holder holder, AbstractValue value, int depth);
  bool is_young(Atom atom) const { return atom >= first_young_ && !m_.heap[atom].lasting; }

  Machine& m_;
  double most_rounds_;
  Callback<bool(Cell)> is_dead_;
  Cell first_young_cell_;
  Atom first_young_;
  std::map<Cell, CellShape> shapes_;
  /// The loop's own objects, by holder, kind and layout.
  std::map<std::tuple<Holder, Kind, int>, Atom> own_;

  // Of the latest try.
  bool stable_ = false;
  bool grew_ = false;
  std::vector<CarriedValue*> carried_;
  std::vector<CarriedValue*> overflowing_;
  std::map<Cell, AbstractValue> ends_;
  std::map<std::tuple<Atom, Id, Id>, AbstractValue> adopted_;
  std::map<Atom, std::set<Atom>> copies_;
};

}  // namespace killdice::language::compiler
