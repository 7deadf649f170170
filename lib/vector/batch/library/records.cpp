#include "vector/batch/library/records.hpp"

#include <algorithm>

namespace killdice::vector::batch {
namespace {

constexpr const char* kRecordNeeded =
    "only a record has fields; if this may be None, test it with 'is not None' first";
constexpr const char* kNoField = "this record has no such field; add it where the record is made";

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

/// Null unless it has been read through this choice, or one that it was packed from, and still holds.
const Choice::Field* recall(Machine& m, Choice& choice, int field, int depth) {
  Choice::Field& own = memory_of(choice, field);
  if (!own.value.is_unset() && own.version == m.store.field_versions[field] &&
      m.is_within(own.scope))
    return &own;
  if (!choice.outer) return nullptr;
  const Choice::Field* const outer = recall(m, static_cast<Choice&>(*choice.outer), field, depth - 1);
  if (outer == nullptr) return nullptr;
  own = {field, outer->version, outer->scope, m.packed(outer->value, depth)};
  return &own;
}

}  // namespace

Wide read_field(Machine& m, const Wide& object, int field) {
  if (object.is(Type::record)) {
    const Address address = address_of(object.thing(), field);
    if (address.thing == nullptr) m.fail(kNoField);
    return m.read(*address.thing, address.cell);
  }
  if (object.types() != Type::record)
    return read_field(m, require(m, object, Type::record, kRecordNeeded), field);
  if (const Choice::Field* known = recall(m, object.choice(), field, m.columns.depth()))
    return known->value;
  const auto [cells, is_in_all] = field_cells(m, object, field);
  auto [value, scope] = m.gather(cells.index, cells.first, cells.addresses);
  memory_of(object.choice(), field) = {field, m.store.field_versions[field],
                                       is_in_all ? scope : m.scope(), value};
  return value;
}

void write_field(Machine& m, const Wide& object, int field, const Wide& value) {
  if (object.types() != Type::record)
    return write_field(m, require(m, object, Type::record, kRecordNeeded), field, value);
  const Cells cells = field_cells(m, object, field).first;
  check_not_frozen(m, object);
  std::uint32_t& version = m.store.field_versions[field];
  store(m, cells, value);
  if (object.is_choice()) {
    const bool was_known = recall(m, object.choice(), field, m.columns.depth()) != nullptr;
    Choice::Field& own = memory_of(object.choice(), field);
    if (!was_known) own = {field, 0, m.scope(), {}};
    merge_into(m, m.active().count == m.columns.lanes() ? 1 : m.active().flags, value, own.value);
    own.version = version + 1;
  }
  ++version;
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
