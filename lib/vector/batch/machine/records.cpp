#include "vector/batch/machine/records.hpp"

#include <algorithm>

namespace killdice::vector::batch {
namespace {

constexpr const char* kRecordNeeded =
    "only a record has fields; if this may be None, test it with 'is not None' first";
constexpr const char* kNoField = "this record has no such field; add it where the record is made";

constexpr std::size_t kMostPending = 16;

bool may_be(const Wide& records, const Thing& record) {
  constexpr int kMostSearched = 32;
  if (!records.is_choice()) return &records.thing() == &record;
  const Choice& choice = records.choice();
  for (int code = choice.first(); code <= choice.last(); ++code) {
    if (&choice.option(code).thing() == &record || code == kMostSearched) return true;
  }
  return choice.last() >= kMostSearched;
}

Address address_of(Thing& record, int field) {
  const std::vector<int>& numbers = record.shape->numbers;
  for (int place = 0; place < std::ssize(numbers); ++place) {
    if (numbers[place] == field) return {&record, place};
  }
  return {};
}

/// Also says whether every option has the field.
std::pair<Cells, bool> field_cells(Machine& m, const Wide& records, int field) {
  const language::Shape* shape = nullptr;
  Address last;
  bool is_in_all = true;
  Cells cells = cells_of(records, [&](Thing& record) {
    if (std::exchange(shape, record.shape) != record.shape) last = address_of(record, field);
    is_in_all &= last.thing != nullptr;
    return last.thing != nullptr ? Address{&record, last.cell} : Address{};
  });
  if (!is_in_all) {
    const auto lacks_it = [&](const Wide& one) { return !address_of(one.thing(), field).thing; };
    m.fault_if(tabulate(m, records, lacks_it), kNoField);
  }
  return {std::move(cells), is_in_all};
}

Choice::Field& memory_of(Choice& choice, int field) {
  for (Choice::Field& each : choice.fields) {
    if (each.number == field) return each;
  }
  return choice.fields.emplace_back(Choice::Field{field, 0, {}, {}});
}

/// Null unless it has been read through this choice, or one that it was packed from, and still
/// holds.
const Choice::Field* recall(Machine& m, Choice& choice, int field, std::uint32_t version,
                            int depth) {
  Choice::Field& own = memory_of(choice, field);
  if (!own.value.is_unset() && own.version == version && m.is_within(own.scope)) return &own;
  if (!choice.outer) return nullptr;
  const Choice::Field* const outer =
      recall(m, static_cast<Choice&>(*choice.outer), field, version, depth - 1);
  if (outer == nullptr) return nullptr;
  own = {field, outer->version, outer->scope, m.packed(outer->value, depth)};
  return &own;
}

/// Whether each option has the field, in a cell that the present level has not touched.
bool is_untouched(Machine& m, const Wide& records, int field) {
  bool is_so = true;
  for_each_thing(records, [&](Thing& record) {
    const Address address = address_of(record, field);
    is_so &= address.thing != nullptr && record.cells[address.cell].depth < m.columns.depth();
  });
  return is_so;
}

/// The field as the records' own cells have it.
Wide gathered(Machine& m, const Wide& records, int field) {
  if (const Choice::Field* known =
          recall(m, records.choice(), field, m.fields[field].version, m.columns.depth()))
    return known->value;
  const auto [cells, is_in_all] = field_cells(m, records, field);
  if (records.choice().outer && is_in_all && m.gathers_outside(cells.addresses)) {
    const Wide outer(static_cast<Choice*>(records.choice().outer.get()), 0);
    if (outer.types() == Type::record && is_untouched(m, outer, field)) {
      m.in_outer_level([&] { gathered(m, outer, field); });
      return gathered(m, records, field);
    }
  }
  auto [value, scope] = m.gather(cells.index, cells.first, cells.addresses);
  memory_of(records.choice(), field) = {field, m.fields[field].version,
                                        is_in_all ? scope : m.scope(), value};
  return value;
}

/// In the lanes of this level. Gives whether nothing is left of it in any other.
bool make_store(Machine& m, const Pending& pending, int field) {
  Thing& own = *pending.cells;
  const Mask waiting = m.columns.among(m.columns.all_lanes(), m.flags_in(own, Pending::kLanes));
  if (waiting.count > 0) {
    const Wide records = m.read(own, Pending::kRecords);
    const Wide value = m.read(own, Pending::kValue);
    const Cells cells = cells_of(records, [&](Thing& record) { return address_of(record, field); });
    m.with_active(waiting, [&] { store(m, cells, value); });
    m.replace(own, Pending::kLanes, Wide::flag(0));
    ++m.fields[field].version;
  }
  return own.depth == m.columns.depth();
}

void make_stores_to(Machine& m, const Thing& record, int field) {
  std::erase_if(m.fields[field].pending, [&](const Pending& pending) {
    return may_be(pending.cells->cells[Pending::kRecords].value, record) &&
           make_store(m, pending, field);
  });
}

/// The lanes in which the store is for the record that this choice has.
Column is_for(Machine& m, const Pending& pending, const Wide& records) {
  Choice& choice = records.choice();
  if (pending.serial == choice.serial) return 1;
  if (pending.family != 0 && pending.family == choice.family) return 0;
  for (const auto& [serial, flags] : choice.overlaps) {
    if (serial == pending.serial) return flags;
  }
  const Wide others = m.read(*pending.cells, Pending::kRecords);
  return choice.overlaps.emplace_back(pending.serial, have_one_identity(m, records, others)).second;
}

Wide with_pending_stores(Machine& m, const Wide& object, int field) {
  Wide value;
  bool is_gathered = false;
  for (const Pending& pending : m.fields[field].pending) {
    const Column is_ours = is_for(m, pending, object);
    if (is_ours.is(0)) continue;
    const Column lanes = m.columns.both(is_ours, m.flags_in(*pending.cells, Pending::kLanes));
    const int count = m.columns.among(m.active(), lanes).count;
    if (count == m.active().count) return m.read(*pending.cells, Pending::kValue);
    if (count == 0) continue;
    if (!std::exchange(is_gathered, true)) value = gathered(m, object, field);
    merge_into(m, lanes, m.read(*pending.cells, Pending::kValue), value);
  }
  return is_gathered ? value : gathered(m, object, field);
}

Pending& pending_for(Machine& m, const Wide& records, int field) {
  std::vector<Pending>& all = m.fields[field].pending;
  for (Pending& pending : all) {
    if (pending.serial == records.choice().serial) return pending;
  }
  if (all.size() >= kMostPending)
    std::erase_if(all, [&](const Pending& pending) { return make_store(m, pending, field); });
  // It belongs to the level in which the choice was made, so it outlasts any entered since.
  Wide first = records;
  int depth = m.columns.depth();
  for (; first.choice().outer; --depth) {
    Wide outer(static_cast<Choice*>(first.choice().outer.get()), 0);
    if (outer.types() != Type::record) break;
    first = std::move(outer);
  }
  Thing* const cells = m.store.make_thing(Type::record, true);
  cells->depth = depth;
  m.store.add_cells(*cells, Pending::kCells);
  cells->cells[Pending::kRecords].value = first;
  cells->cells[Pending::kLanes].value = Wide::flag(0);
  if (all.empty()) m.pending_fields.push_back(field);
  return all.emplace_back(Pending{cells, first.choice().serial, first.choice().family});
}

}  // namespace

void make_pending_stores(Machine& m, std::uint64_t first_choice, std::uint64_t item) {
  std::erase_if(m.pending_fields, [&](int field) {
    std::vector<Pending>& all = m.fields[field].pending;
    std::erase_if(all, [&](const Pending& pending) {
      return (pending.serial == item ||
              (pending.serial >= first_choice && pending.cells->depth == m.columns.depth())) &&
             make_store(m, pending, field);
    });
    return all.empty();
  });
}

void be_done_with(Machine& m, Choice& item) {
  make_pending_stores(m, m.store.choices_made, item.serial);
  for (Choice* own = &item; own != nullptr; own = static_cast<Choice*>(own->outer.get())) {
    own->fields.clear();
    own->overlaps.clear();
  }
}

Wide read_field(Machine& m, const Wide& object, int field) {
  if (object.is(Type::record)) {
    const Address address = address_of(object.thing(), field);
    if (address.thing == nullptr) m.fail(kNoField);
    if (!m.fields[field].pending.empty()) make_stores_to(m, object.thing(), field);
    return m.read(*address.thing, address.cell);
  }
  if (object.types() != Type::record)
    return read_field(m, require(m, object, Type::record, kRecordNeeded), field);
  Machine::Field& own = m.fields[field];
  if (own.pending.empty()) return gathered(m, object, field);
  // It is remembered under the opposite of the field's number.
  if (const Choice::Field* known =
          recall(m, object.choice(), -field, own.writes, m.columns.depth()))
    return known->value;
  Wide value = with_pending_stores(m, object, field);
  memory_of(object.choice(), -field) = {-field, own.writes, m.scope(), value};
  return value;
}

void write_field(Machine& m, const Wide& object, int field, const Wide& value) {
  if (object.types() != Type::record)
    return write_field(m, require(m, object, Type::record, kRecordNeeded), field, value);
  const Cells cells = field_cells(m, object, field).first;
  check_not_frozen(m, object);
  ++m.fields[field].writes;
  if (!object.is_choice()) {
    make_stores_to(m, object.thing(), field);
    ++m.fields[field].version;
    return store(m, cells, value);
  }
  Thing& own = *pending_for(m, object, field).cells;
  for (const Pending& other : m.fields[field].pending) {
    if (other.cells == &own) continue;
    const Column overtaken = m.columns.both(is_for(m, other, object), m.active().flags);
    if (overtaken.is(0) || !m.any(overtaken)) continue;
    m.replace(*other.cells, Pending::kLanes,
              Wide::flag(m.columns.unless(m.flags_in(*other.cells, Pending::kLanes), overtaken)));
  }
  m.write(own, Pending::kValue, value);
  m.raise_flags(own, Pending::kLanes);
}

Wide copy_of_record(Machine& m, const Wide& record) {
  const language::Shape* const shape = any_option(record).thing().shape;
  if (!tabulate(m, record, [&](const Wide& one) { return one.thing().shape == shape; }).is(1))
    return by_option(m, record, [&](const Wide& one) { return copy_of_record(m, one); });
  Wide copy = m.make(Type::record, shape->numbers.size());
  copy.thing().shape = shape;
  for (int place = 0; Cell & cell : copy.thing().cells)
    cell.value = read_field(m, record, shape->numbers[place++]);
  return copy;
}

}  // namespace killdice::vector::batch
