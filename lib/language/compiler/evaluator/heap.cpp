#include "language/compiler/evaluator/heap.hpp"

#include <algorithm>

#include "language/compiler/evaluator/pools.hpp"

namespace killdice::language::compiler {

Heap::Heap(Graph& graph) : graph_(graph) {
  for (const Kind kind : {Kind::unborn, Kind::unset, Kind::none, Kind::number, Kind::number,
                          Kind::number, Kind::contents}) {
    objects_[make_object(kind, kNoId, 0)].lasting = true;
  }
}

std::span<const Atom> Heap::atoms(AbstractValue value) const {
  if (value.is_choice()) return *sets_[~value.atom];
  return {&objects_[value.atom].atom, 1};
}

bool Heap::may_be(AbstractValue value, Kinds kinds) const {
  const auto all = atoms(value);
  return std::any_of(all.begin(), all.end(), [&](Atom atom) { return kinds.has(kind(atom)); });
}

Atom Heap::make_object(Kind kind, int layout, int cells) {
  objects_.push_back({kind, atom_count(), layout, make_cells(cells), cells});
  return objects_.back().atom;
}

Atom Heap::word(const std::string& text) {
  const auto [found, is_new] = word_atoms_.try_emplace(text, atom_count());
  if (is_new) {
    objects_[make_object(Kind::word, static_cast<int>(words_.size()), 0)].lasting = true;
    words_.push_back(text);
  }
  return found->second;
}

int Heap::layout_of(const std::vector<std::string>& field_names) {
  const auto place = std::find(layouts_.begin(), layouts_.end(), field_names) - layouts_.begin();
  if (static_cast<std::size_t>(place) == layouts_.size()) layouts_.push_back(field_names);
  return static_cast<int>(place);
}

const std::vector<std::string>& Heap::field_names(Atom record) const {
  return layouts_[objects_[record].layout];
}

Atom Heap::make_die(Faces faces) {
  const Atom die = make_object(Kind::die, static_cast<int>(dice_.size()), 0);
  objects_[die].lasting = true;
  dice_.push_back(std::move(faces));
  return die;
}

AbstractValue Heap::store(Contents contents) {
  slots_stored_ += contents.slots.size();
  contents_.push_back(std::move(contents));
  return {kContents, kNoId, static_cast<Id>(contents_.size()) - 1};
}

AbstractValue Heap::store(std::vector<Slot> slots, Id length, bool dense) {
  std::erase_if(slots, [](const Slot& slot) { return slot.present == Graph::kFalse; });
  const auto is_sure = [](const Slot& slot) { return slot.present == Graph::kTrue; };
  const auto sure = std::count_if(slots.begin(), slots.end(), is_sure);
  const auto size = static_cast<std::ptrdiff_t>(slots.size());
  const Id most = graph_.constant(static_cast<double>(size));
  if (sure == size) {
    length = most;
  } else if (length == kNoId) {
    length = Graph::kFalse;
    for (const Slot& slot : slots) {
      if (!is_sure(slot)) length = graph_.add(length, slot.present);
    }
    length = graph_.plus(length, static_cast<double>(sure));
  } else {
    length = graph_.clamp(length, Graph::kFalse, most);
  }
  dense = dense || slots.empty() || std::all_of(slots.begin(), slots.end() - 1, is_sure);
  return store({std::move(slots), length, dense});
}

const Contents& Heap::open(AbstractValue contents) {
  const Contents& stored = peek(contents);
  return stored.pool == kNoId ? stored : peek(laid_out(*this, pools_[stored.pool]));
}

int Heap::add_pool(Pool pool) {
  pools_.push_back(std::move(pool));
  return static_cast<int>(pools_.size()) - 1;
}

Cell Heap::make_cells(int count) {
  cells_.resize(cells_.size() + count);
  places_.resize(cells_.size(), kNoId);
  return cell_count() - count;
}

AbstractValue Heap::read(Cell cell) {
  if (reads != nullptr) reads->emplace_back(cell, cells_[cell]);
  return cells_[cell];
}

AbstractValue Heap::read(Atom object, int field) {
  Object& found = objects_[object];
  if (found.unread) read_in(found);
  if (found.home) return pick(*found.home, [&](Atom stand_in) { return read(stand_in, field); });
  return read(found.first_cell + field);
}

void Heap::write(Cell cell, AbstractValue value) {
  if (cells_[cell] != value) trail_.emplace_back(cell, std::exchange(cells_[cell], value));
}

Heap::Changes Heap::changes_since(std::size_t mark) {
  move_back_since(mark);
  Changes changes;
  const auto written = std::span(trail_).subspan(mark);
  for (const auto& [cell, before] : written) {
    if (std::exchange(places_[cell], 0) == kNoId && cells_[cell] != before) {
      changes.emplace_back(cell, cells_[cell]);
    }
  }
  for (const auto& [cell, before] : written) places_[cell] = kNoId;
  return changes;
}

void Heap::roll_back(std::size_t mark) {
  forget_rearrangements_since(mark);
  for (; trail_.size() > mark; trail_.pop_back())
    cells_[trail_.back().first] = trail_.back().second;
}

Heap::Changes Heap::merge(Id flag, Changes yes, const Changes& no) {
  std::vector<AbstractValue> others;
  others.reserve(yes.size() + no.size());
  for (const auto& [cell, value] : yes) {
    places_[cell] = static_cast<int>(others.size());
    others.push_back(cells_[cell]);
  }
  for (const auto& [cell, value] : no) {
    if (places_[cell] != kNoId) {
      others[places_[cell]] = value;
    } else {
      yes.emplace_back(cell, cells_[cell]);
      others.push_back(value);
    }
  }
  for (const auto& [cell, value] : yes) places_[cell] = kNoId;
  for (std::size_t i = 0; i < yes.size(); ++i)
    yes[i].second = merge(flag, yes[i].second, others[i]);
  return yes;
}

void Heap::apply(const Changes& changes) {
  for (const auto& [cell, value] : changes) write(cell, value);
}

}  // namespace killdice::language::compiler
