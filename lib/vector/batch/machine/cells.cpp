// Writing cells under the mask, and reading and writing them at each lane's own index.
#include <algorithm>

#include "vector/batch/machine/choices.hpp"
#include "vector/batch/machine/coder.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kMostTranslated = 24;
/// So many cells are written one by one, and each then keeps only options of its own.
constexpr std::size_t kMostMerged = 4;
constexpr std::size_t kMostOptionsToACell = 8;
constexpr int kChoresToMake = 16;
constexpr int kChoresToScatter = 6;

const Wide& peek(const Address& address) {
  static const Wide unset;
  return address.thing != nullptr ? address.thing->cells[address.cell].value : unset;
}

}  // namespace

Wide Machine::make(Type type, std::size_t cells) {
  Wide made(store.make_thing(type, false));
  Thing& thing = made.thing();
  thing.depth = columns.depth();
  thing.made_in = scope();
  thing.makers = active_.count;
  store.add_cells(thing, cells);
  columns.chores += kChoresToMake + 2 * static_cast<std::int64_t>(cells);
  return made;
}

Wide& Machine::open(Thing& thing, int cell) {
  Cell& own = thing.cells[cell];
  bring(thing, cell, columns.depth());
  if (own.depth != columns.depth()) set_aside(thing, cell, columns.depth());
  own.is_changed = true;
  return own.value;
}

void Machine::write(Thing& thing, int cell, Wide value) {
  if (covers(thing)) return replace(thing, cell, std::move(value));
  merge_into(*this, active_.flags, value, open(thing, cell));
}

void Machine::raise_flags(Thing& thing, int cell) {
  const Column flags = covers(thing) ? 1 : columns.either(flags_in(thing, cell), active_.flags);
  // The lanes outside this level would take an unset cell to mean that they do not matter.
  if (thing.cells[cell].value.is_unset()) thing.cells[cell].value = Wide::flag(0);
  replace(thing, cell, Wide::flag(flags));
}

Machine::Access Machine::access_to(Span<Address> cells) {
  const int depth = columns.depth();
  const int scalar_work = columns.length() * Columns::kWorkOfScalarLane;
  int rows = 0;
  int moving = 0;
  Width width = Width::bit;
  for (const Address& address : cells) {
    const Wide& value = peek(address);
    if (!value.has_rows()) continue;
    ++rows;
    if (!is_in_bits(value.number())) width = row_width(value.number());
    if (address.thing->cells[address.cell].depth < depth)
      moving += Columns::kWorkToStart + (width == Width::bit || width == Width::byte
                                             ? 2 * columns.length_at(depth - 1)
                                             : scalar_work / 2);
    if (moving > scalar_work && levels_[depth].lasting < depth) break;
  }
  const int blending = rows == 0
                           ? 0
                           : std::min(columns.work_to_blend(static_cast<int>(cells.size()), width),
                                      columns.work_to_patch(rows, width));
  const bool moves = levels_[depth].lasting == depth || moving + blending < scalar_work;
  // What is read for all lanes may serve again, so it is given some odds.
  const int for_all = moves ? std::min(blending, scalar_work) : scalar_work;
  return {moves ? depth : levels_[depth].lasting,
          4 * columns.length() + 2 * active_.count * Columns::kWorkOfScalarLane < for_all};
}

bool Machine::gathers_outside(Span<Address> cells) {
  const int depth = columns.depth();
  int rows = 0;
  std::int64_t bytes = 0;
  for (const auto [thing, place] : cells) {
    if (thing == nullptr) continue;
    const Cell& cell = thing->cells[place];
    rows += cell.value.has_rows() ? 1 : 0;
    bytes += static_cast<int>(bytes_in(row_width(cell.value.number())));
  }
  const std::int64_t outside = (3 + bytes / 2) * columns.length_at(depth - 1);
  return rows > 1 && levels_[depth].lasting != depth &&
         outside < columns.length() * Columns::kWorkOfScalarLane;
}

Few<Address> Machine::only_those_reached(const Column& index, int first, Span<Address> cells) {
  Few<Address> reached(cells.size());
  for (const int number : columns.numbers_in(index, active_))
    reached[number - first] = cells[number - first];
  return reached;
}

std::pair<Wide, Scope> Machine::gather_numbers(const Column& index, int first,
                                               Span<Address> cells) {
  const auto [depth, is_sparse] = access_to(cells);
  Few<const Column*> sources(cells.size(), boost::container::default_init);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto [thing, place] = cells[i];
    const Cell& cell = thing->cells[place];
    if (cell.depth < depth) bring(*thing, place, depth);
    sources[i] = &cell.value.number();
  }
  Column number = columns.gather(index, first, sources, is_sparse ? &active_ : nullptr);
  return {choice_of(*this, type_codes(peek(cells[0])), nullptr, std::move(number)),
          is_sparse ? scope() : whole_scope()};
}

std::pair<Wide, Scope> Machine::gather(const Column& index, int first, Span<Address> cells,
                                       Span<Wide> others) {
  if (index.is_uniform()) {
    const int place = static_cast<int>(index.low()) - first;
    const auto [thing, cell] = cells[place];
    if (thing != nullptr) return {read(*thing, cell), whole_scope()};
    return {others.empty() ? Wide() : others[place], whole_scope()};
  }
  columns.chores += 2 * std::ssize(cells);
  beat_if_due();
  if (const Wide& one = peek(cells.back()); one.is_number() && others.empty()) {
    const auto is_alike = [&](const Address& at) { return peek(at).identity() == one.identity(); };
    if (std::all_of(cells.begin(), cells.end(), is_alike))
      return gather_numbers(index, first, cells);
  }
  // Codes that need translating must be in this level, which is too dear for cells that no lane
  // reads.
  Coder coder(*this);
  const bool translates = !std::all_of(cells.begin(), cells.end(), [&](const Address& address) {
    return coder.adopts(peek(address));
  });
  const bool skips = translates && cells.size() > kMostTranslated;
  const Few<Address> reached = skips ? only_those_reached(index, first, cells) : Few<Address>();
  if (skips) cells = reached;
  const auto [depth, is_sparse] = translates ? Access{columns.depth(), false} : access_to(cells);
  Few<const Wide*> values;
  values.reserve(cells.size());
  for (const Address& address : cells) {
    if (address.thing != nullptr) bring(*address.thing, address.cell, depth);
    values.push_back(address.thing != nullptr || others.empty() ? &peek(address)
                                                                : &others[values.size()]);
  }
  return {Picker(*this, values).pick(*this, index, first, is_sparse ? &active_ : nullptr),
          skips || is_sparse ? scope() : whole_scope()};
}

/// The cells come to share one Options, so that later gathers and scatters translate nothing.
bool Machine::scatter_codes(const Column& index, int first, Span<Address> cells,
                            const Wide& value) {
  Coder coder(*this);
  std::size_t count = 0;
  for (const Address& address : cells) {
    if (address.thing == nullptr) continue;
    if (may_be_number(peek(address))) return false;
    coder.adopts(peek(address));
    ++count;
  }
  if (count <= kMostMerged || may_be_number(value) ||
      (coder.options() && coder.options()->all.size() > kMostOptionsToACell * cells.size()))
    return false;
  const int depth = access_to(cells).depth;
  Few<Column> codes(cells.size());
  Few<Columns::Target> targets(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto [thing, place] = cells[i];
    if (thing == nullptr) continue;
    Cell& cell = thing->cells[place];
    bring(*thing, place, depth);
    if (!coder.adopts(cell.value)) bring(*thing, place, columns.depth());
    if (cell.depth < depth) set_aside(*thing, place, depth);
    cell.is_changed = true;
    codes[i] =
        coder.codes_of(cell.value.is_unset() ? any_option(value) : std::exchange(cell.value, {}));
    targets[i] = {&codes[i], cell.depth};
  }
  columns.scatter(index, first, targets, coder.codes_of(value), active_);
  coder.options()->prune_at = coder.options()->all.size();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].thing == nullptr) continue;
    cells[i].thing->cells[cells[i].cell].value =
        choice_of(*this, std::move(codes[i]), coder.options(), 0);
  }
  return true;
}

void Machine::scatter(const Column& index, int first, Span<Address> cells, const Wide& value) {
  if (index.is_uniform()) {
    const Address& only = cells[static_cast<int>(index.low()) - first];
    return write(*only.thing, only.cell, value);
  }
  columns.chores += kChoresToScatter * std::ssize(cells);
  beat_if_due();
  bool are_numeric = is_numeric(value);
  bool are_ready = value.is_number();
  for (const Address& address : cells) {
    if (address.thing == nullptr) continue;
    const Wide& old = peek(address);
    are_numeric &= old.is_unset() || is_numeric(old);
    are_ready &= old.identity() == value.identity() && old.number().row() != nullptr;
  }
  // A cell that no lane writes keeps its type, and stays a constant if it is one.
  const Few<Address> reached = are_ready ? Few<Address>() : only_those_reached(index, first, cells);
  if (!are_ready) cells = reached;
  if (!are_numeric) {
    if (scatter_codes(index, first, cells, value)) return;
    for (int i = 0; i < std::ssize(cells); ++i) {
      if (cells[i].thing == nullptr) continue;
      when(columns.equal(index, first + i), [&] { write(*cells[i].thing, cells[i].cell, value); });
    }
    return;
  }
  const int depth = access_to(cells).depth;
  const Column codes = type_codes(value);
  Few<Numeric> parts(cells.size());
  Few<Columns::Target> of_codes(cells.size());
  Few<Columns::Target> of_numbers(cells.size());
  bool changes_type = false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto [thing, place] = cells[i];
    if (thing == nullptr) continue;
    bring(*thing, place, depth);
    Cell& cell = thing->cells[place];
    if (cell.depth < depth) set_aside(*thing, place, depth);
    cell.is_changed = true;
    parts[i] = cell.value.is_unset() ? Numeric{codes.low(), value.number().low()}
                                     : take_apart(std::move(cell.value));
    of_codes[i] = {&parts[i].codes, cell.depth};
    of_numbers[i] = {&parts[i].number, cell.depth};
    changes_type |= !codes.is_uniform() || !parts[i].codes.is(codes.low());
  }
  columns.scatter(index, first, of_numbers, value.number(), active_);
  if (changes_type) columns.scatter(index, first, of_codes, codes, active_);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].thing == nullptr) continue;
    cells[i].thing->cells[cells[i].cell].value =
        choice_of(*this, std::move(parts[i].codes), nullptr, std::move(parts[i].number));
  }
}

}  // namespace killdice::vector::batch
