#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "language/callback.hpp"
#include "language/values/heap.hpp"
#include "vector/batch/machine/store.hpp"

namespace killdice::vector::batch {

using language::Callback;
using language::Position;

inline constexpr const char* kEndless =
    "this takes more than ten million steps in one trial, so this may never end";

/// One cell of a thing. With no thing, it stands for lanes that do not matter.
struct Address {
  Thing* thing = nullptr;
  int cell = 0;
};

/// A value that waits to be stored in one field of the records that a choice has: see records.hpp.
struct Pending {
  enum { kRecords, kValue, kLanes, kCells };
  Ref<Thing> cells;
  /// Those of the choice.
  std::uint64_t serial;
  std::uint64_t family;
};

/// The state of one batch of trials after another: its things, and which lanes are *active*, which
/// is to say have come to the present line. Nothing is evaluated while none is. What an idle lane
/// has in a result is within the result's range and options, and is otherwise nonsense.
///
/// A level is entered for the active lanes. A cell is packed into it when it is first read there,
/// and written back on leaving if it was changed, so only what the level touches is moved. A Wide
/// that is in no cell must not be used in any level but its own.
class Machine {
 public:
  Machine(const Passes& passes, RowPool& pool, int most_lanes);

  Columns columns;
  Store store;
  /// For what the interpreter's own library works out. Its `at` is the place to blame for a fault.
  language::Heap heap;
  /// Goes up when any list or dict changes its length or order.
  std::uint64_t list_changes = 0;

  struct Field {
    /// Goes up when its cell of any record is set.
    std::uint32_t version = 0;
    /// Goes up when it is written, at once or by a pending store.
    std::uint32_t writes = 0;
    std::vector<Pending> pending{};
  };
  /// By their numbers; and the numbers of those that may have stores pending.
  std::vector<Field> fields;
  std::vector<int> pending_fields;

  /// The nodes of the syntax tree that have been evaluated; and what they and the passes have cost.
  std::int64_t nodes = 0;
  std::int64_t cost() const {
    return columns.work() + nodes * Columns::kWorkToStart + columns.chores * Columns::kWorkOfChore;
  }
  /// Called whenever the cost has gone up by some milliseconds' worth. It may throw.
  std::function<void()> heartbeat;
  void beat_if_due() {
    if (cost() < next_beat_) return;
    next_beat_ = cost() + kCostOfBeat;
    if (heartbeat) heartbeat();
  }

  void begin_batch(int lanes);

  // Faults. Each is thrown as a Mistake.
  Machine& blame(const Position& at) {
    heap.at = &at;
    return *this;
  }
  [[noreturn]] void fail(std::string_view message) const { heap.fault(message); }
  void fault_if(const Column& flags, std::string_view message) {
    if (!flags.is(0) && any(flags)) fail(message);
  }

  /// The interpreter's steps, over all lanes. No more are counted than it would count.
  std::int64_t steps = 0;
  /// And those of expressions that were evaluated for more lanes than came to them.
  std::int64_t speculated_steps = 0;
  double all_steps() const { return static_cast<double>(steps + speculated_steps); }
  /// For each list that a comparison or a key goes into. Lists that hold one list twice over can be
  /// small, and yet take for ever.
  void look_inside(int depth);
  void spend(std::int64_t each) { steps += each * active_.count; }

  // flow.cpp
  const Mask& active() const { return active_; }
  bool is_idle() const { return active_.count == 0; }
  /// Whether an active lane has the flag.
  bool any(const Column& flags) { return columns.among(active_, flags).count > 0; }
  /// The number with its idle lanes brought within the extent of the active ones.
  Column tightened(const Column& number);

  struct Saved {
    Mask active;
    std::size_t scopes;
  };
  Saved save() const { return {active_, scopes_.size()}; }
  void restore(const Saved& saved) {
    active_ = saved.active;
    scopes_.resize(saved.scopes);
  }
  /// To some of the active lanes.
  void narrow(Mask lanes) {
    if (lanes.count == active_.count) return;
    active_ = std::move(lanes);
    scopes_.push_back(++scopes_made_);
  }
  void keep(const Column& flags, bool wanted = true) {
    narrow(columns.among(active_, flags, wanted));
  }
  void leave_all_lanes() { narrow({}); }
  /// The present scope, and that of the whole batch.
  Scope scope() const { return {static_cast<std::uint32_t>(scopes_.size() - 1), scopes_.back()}; }
  Scope whole_scope() const { return {0, scopes_[0]}; }
  /// Whether the active lanes have only narrowed since then.
  bool is_within(Scope outer) const {
    return outer.place < scopes_.size() && scopes_[outer.place] == outer.serial;
  }

  /// Each side is played with the active lanes that take it, if there are any. Lanes that a side
  /// leaves stay idle.
  void branch(const Column& flags, Callback<void()> yes, Callback<void()> no);
  void when(const Column& flags, Callback<void()> yes);
  /// With any lanes of this level active, whether or not they are now.
  void with_active(const Mask& lanes, Callback<void()> work);

  // levels.cpp
  /// A lasting level is a loop's, in which cells are likely to be read again and again.
  void enter_level(bool is_lasting);
  /// Gives the work that it took to move cells in and out.
  std::int64_t leave_level();
  /// The work so far that would shrink with the present level's rows: not that of deeper levels, or
  /// of moving cells into this one.
  std::int64_t own_work() const {
    return columns.work() - deeper_work_ - levels_[columns.depth()].moving;
  }
  std::uint32_t level_serial() const { return levels_[columns.depth()].serial; }
  /// Of a value of the level before; or of a numeric one of any outer level.
  Wide packed(const Wide& value, int depth, bool thins = false);
  /// Whether it is cheaper to gather these cells in the level before, and pack what that gives.
  bool gathers_outside(Span<Address> cells);
  /// It may only read cells that this level has not touched.
  void in_outer_level(Callback<void()> work);

  // cells.cpp
  Wide make(Type type, std::size_t cells);
  /// The reference lasts until the thing is next changed.
  const Wide& read(Thing& thing, int cell) {
    const Cell& own = thing.cells[cell];
    if (own.depth != columns.depth() && own.value.has_rows()) bring(thing, cell, columns.depth());
    return own.value;
  }
  /// In the active lanes.
  void write(Thing& thing, int cell, Wide value);
  /// In all lanes of this level.
  void replace(Thing& thing, int cell, Wide value) {
    put(thing, cell, std::move(value)).is_changed = true;
  }
  /// The same, of a cell that is not read once the level is left, before it is set again.
  Cell& put(Thing& thing, int cell, Wide value) {
    Cell& own = thing.cells[cell];
    if (own.depth != columns.depth()) set_aside(thing, cell, columns.depth());
    own.value = std::move(value);
    return own;
  }
  /// Of a variable whose value no lane needs.
  void clear(Thing& thing, int cell) {
    if (!thing.cells[cell].value.is_unset()) put(thing, cell, {}).is_changed = false;
  }
  /// Whether every lane of this level that can see the thing is active.
  bool covers(const Thing& thing) const {
    return active_.count == columns.lanes() ||
           (active_.count == thing.makers && is_within(thing.made_in));
  }
  /// A cell of flags, which are 0 while it is unset.
  Column flags_in(Thing& thing, int cell) { return read(thing, cell).number(); }
  void raise_flags(Thing& thing, int cell);

  /// The cell at each lane's own index, from `first`; or, for an address with no thing, what
  /// `others` has there, if it has any. Gives the lanes for which it holds, too.
  std::pair<Wide, Scope> gather(const Column& index, int first, Span<Address> cells,
                                Span<Wide> others = std::span<const Wide>());
  void scatter(const Column& index, int first, Span<Address> cells, const Wide& value);

  /// The Options that things' own codes were last noted for.
  std::uint64_t listed = 0;
  /// A number for each key of a dict that has parts, by the numbers of those.
  std::map<std::vector<std::uint64_t>, std::uint64_t> compound_keys;
  /// The records that stand for things in the faces of dice.
  std::map<const language::Record*, Wide> exported;

 private:
  struct SetAside {
    Ref<Thing> thing;
    int cell;
    Cell outer;
  };
  struct Level {
    Saved entered{};
    std::vector<SetAside> trail{};
    std::uint32_t serial = 0;
    /// The depth of the last lasting level, up to this one.
    int lasting = 0;
    std::int64_t moving = 0;
    /// Columns::work less `deeper_work_`, when it was entered.
    std::int64_t work_before = 0;
  };

  void set_aside(Thing& thing, int cell, int depth);
  /// Packs the cell as far as that level, unless it is there already.
  void bring(Thing& thing, int cell, int depth);
  /// The cell's value in this level, to be changed.
  Wide& open(Thing& thing, int cell);
  Wide unpacked(const Wide& inner);
  void write_back(const Wide& inner, Wide& outer);
  /// How an indexed load or store should get at these cells: in which level, and whether for the
  /// active lanes alone.
  struct Access {
    int depth;
    bool is_sparse;
  };
  Access access_to(Span<Address> cells);
  /// For cells that all have numbers of one type.
  std::pair<Wide, Scope> gather_numbers(const Column& index, int first, Span<Address> cells);
  /// For cells with no numbers. False if it has left them to be written one by one.
  bool scatter_codes(const Column& index, int first, Span<Address> cells, const Wide& value);
  Few<Address> only_those_reached(const Column& index, int first, Span<Address> cells);

  static constexpr std::int64_t kCostOfBeat = 100'000'000;
  std::int64_t next_beat_ = kCostOfBeat;
  std::int64_t looks_inside_ = 0;
  Mask active_;
  std::vector<std::uint32_t> scopes_;
  std::uint32_t scopes_made_ = 0;
  std::vector<Level> levels_;
  std::int64_t deeper_work_ = 0;
};

}  // namespace killdice::vector::batch
