#include "language/sheets/records.hpp"

#include <algorithm>
#include <utility>

#include "language/interpreter/script.hpp"
#include "language/syntax/overloaded.hpp"
#include "language/values/dice.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"

namespace killdice::language {

SheetRecords::SheetRecords(Machine& machine, const std::map<std::size_t, model::Value>& changed)
    : machine_(machine), sheets_(machine.script.program.sheets) {
  if (sheets_.empty()) return;
  facts_ = std::make_shared<FromSheets>(machine.script.words, machine.script.played_words);
  machine.read_sheet = [this](int place) { return make(place); };
  std::size_t first = 0;
  for (const SheetInRules& read : sheets_) {
    const std::vector<model::SheetColumn>& columns = read.sheet->columns;
    const std::size_t end = first + read.sheet->rows() * columns.size();
    for (auto one = changed.lower_bound(first); one != changed.lower_bound(end); ++one) {
      const model::SheetColumn& column = columns[(one->first - first) % columns.size()];
      changed_.emplace(std::pair(&column, (one->first - first) / columns.size()),
                       column.read(model::to_text(one->second)));
    }
    first = end;
  }
  index_keywords();
  machine.sheets = facts_.get();
}

/// The top level may ask about keywords as soon as it has one sheet, so all are known beforehand.
void SheetRecords::index_keywords() {
  struct Use {
    const SheetInRules* read;
    const model::SheetColumn* column;
    std::size_t row;
  };
  std::map<const std::string*, Use> first_uses;
  std::vector<const std::string*> in_order;
  const auto add = [&](const model::Cell& cell, const Use& use) {
    for (const model::Keyword& keyword : std::get<model::Keywords>(cell.content)) {
      const std::string& name = facts_->word(keyword.name);
      if (!first_uses.emplace(&name, use).second) continue;
      facts_->keywords.add(name);
      in_order.push_back(&name);
    }
  };
  for (const SheetInRules& read : sheets_) {
    for (const model::SheetColumn& column : read.sheet->columns) {
      if (column.holds != model::SheetColumn::Holds::keywords) continue;
      for (std::size_t row = 0; row < read.sheet->rows(); ++row) {
        add(column[row], {&read, &column, row});
        if (const auto own = changed_.find({&column, row}); own != changed_.end())
          add(own->second, {&read, &column, row});
      }
    }
  }
  facts_->keywords.finish();
  for (const std::string* name : in_order) {
    const std::string* meant = facts_->keywords.misspelling_of(*name);
    if (meant == nullptr) continue;
    const auto& [read, column, row] = first_uses.at(name);
    throw Mistake(
        read->at,
        fmt::format(
            "{0}: no rule asks about {1}, which is a slip away from {2}; mend that cell or, "
            "if it is another keyword, name it in the rules, as in UNUSED = [{1}]",
            read->sheet->place(read->sheet->row_numbers[row], column->heading),
            model::in_quotes(*name), model::in_quotes(*meant)));
  }
}

Value SheetRecords::plain_value(const model::PlainCell& cell) {
  const auto die_of = [&](const model::DiceSum& sum) {
    Value total = Value::unset();
    const auto add = [&](bool is_taken_away, Value term) {
      if (total.is_unset() && !is_taken_away) return void(total = term);
      total = sum_of_dice(machine_, is_taken_away ? BinaryOp::subtract : BinaryOp::add,
                          total.is_unset() ? Value::of_whole(0) : total, term);
    };
    for (const auto [count, sides] : sum.dice)
      add(count < 0, Value::of(Type::die, machine_.make<Die>(spelt_die(std::abs(count), sides))));
    if (sum.plus != 0) add(sum.plus < 0, Value::of_whole(std::abs(sum.plus)));
    return total;
  };
  return std::visit(Overloaded{
                        [](std::monostate) { return Value::none(); },
                        [](bool flag) { return Value::of_flag(flag); },
                        [](int number) { return Value::of_whole(number); },
                        [](double number) { return Value::of_decimal(number); },
                        die_of,
                        [&](const std::string& text) {
                          const std::string& word = facts_->word(text);
                          facts_->cell_words.insert(word);
                          return Value::of(Type::word, &word);
                        },
                    },
                    cell);
}

Value SheetRecords::value_of(const model::Cell& cell, const model::SheetColumn& column) {
  if (const auto* plain = std::get_if<model::PlainCell>(&cell.content)) return plain_value(*plain);
  if (const auto* links = std::get_if<model::Links>(&cell.content)) {
    const std::vector<Value>& others = records_.at(column.linked.get());
    List& list = new_list(machine_, static_cast<int>(links->size()));
    for (const std::size_t row : *links) push(machine_, list, others[row]);
    return Value::of(Type::list, &list);
  }
  Dict& dict = new_dict(machine_);
  for (const model::Keyword& keyword : std::get<model::Keywords>(cell.content)) {
    const std::string* key = facts_->keywords.find(facts_->word(keyword.name)).key;
    set_entry(machine_, dict, Value::of(Type::word, key), plain_value(keyword.value));
  }
  dict.has_keywords = true;
  return Value::of(Type::dict, &dict);
}

Value SheetRecords::make(int place) {
  // A sheet has limits of its own, and takes none of the top level's steps.
  const std::int64_t steps_left = machine_.steps_left;
  const SheetInRules& read = sheets_[place];
  const model::Sheet& sheet = *read.sheet;
  const Shape& shape = machine_.script.shapes.at(read.fields);
  std::vector<Value>& records = records_[&sheet];
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    Record& record = new_record(machine_, shape);
    facts_->rows.emplace(&record, FromSheets::Row{&sheet, row});
    records.push_back(Value::of(Type::record, &record));
  }
  machine_.steps_left = kMostSteps * kMostSheets;
  for (std::size_t field = 0; field < sheet.columns.size(); ++field) {
    const model::SheetColumn& column = sheet.columns[field];
    // Nothing can change a plain cell's value, so rows share it.
    std::vector<Value> shared(column.cells.size(), Value::unset());
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
      Value& known = shared[column.codes[row]];
      if (known.is_unset() || known.is(Type::dict) || known.is(Type::list))
        known = value_of(column[row], column);
      const auto own = changed_.find({&column, row});
      records[row].record().data()[field] =
          own != changed_.end() ? value_of(own->second, column) : known;
    }
  }
  Value made = Value::of(Type::list, &new_list(machine_, records));
  if (!sheet.keys.empty()) {
    made = Value::of(Type::dict, &new_dict(machine_));
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
      const Value key = plain_value(sheet.keys[row]);
      if (read.fields.size() > sheet.columns.size()) records[row].record().fields().back() = key;
      set_entry(machine_, made.dict(), key, records[row]);
    }
  }
  machine_.steps_left = steps_left;
  return made;
}

}  // namespace killdice::language
