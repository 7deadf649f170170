#include "language/sheets/asked_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "language/checks/walks.hpp"
#include "language/syntax/mistake.hpp"
#include "language/values/keyword_index.hpp"

namespace killdice::language {
namespace {

class AskedWords {
 public:
  explicit AskedWords(const Program& program) {
    for (const SheetInRules& read : program.sheets) {
      for (const model::SheetColumn& column : read.sheet->columns) add(column);
      if (read.fields.size() == read.sheet->columns.size()) continue;
      for (const std::string& name : read.sheet->row_names.names()) add_word("name", name);
    }
    if (program.has_upgrades) fields_[kUpgradesField].holds.insert(Holds::links);
    for_each_expr(program, Reach::in_force, [&](const Expr& expr) {
      const Call* made = as_call(expr, Builtin::record);
      for (std::size_t i = 0; made != nullptr && i < made->arguments.size(); ++i)
        given(made->arguments[i].keyword, *made->arguments[i].value);
    });
    for_each_statement(program, Reach::in_force, [&](const Statement& statement) {
      const auto* assign = statement.as<Assign>();
      for (std::size_t i = 0; assign != nullptr && i < assign->targets.size(); ++i) {
        for_each_expr(*assign->targets[i], [&](const Expr& part) {
          if (const auto* field = part.as<Field>()) given(field->name, *assign->value);
        });
      }
    });
  }

  void check(const Compare& compare) const {
    for (std::size_t i = 0; i < compare.ops.size(); ++i) {
      const Expr& left = *compare.operands[i];
      const Expr& right = *compare.operands[i + 1];
      const CompareOp op = compare.ops[i];
      if (op == CompareOp::equal || op == CompareOp::not_equal) {
        held_against(left, right);
        held_against(right, left);
      } else if (op == CompareOp::in || op == CompareOp::not_in) {
        looked_for(left, right);
      }
    }
  }

 private:
  using Holds = model::SheetColumn::Holds;

  /// Of all the columns that have one field's name.
  struct Contents {
    std::set<Holds> holds;
    std::set<std::string_view> words;
  };

  void add_word(const std::string& field, const std::string& word) {
    fields_[field].holds.insert(Holds::anything);
    fields_[field].words.insert(word);
  }

  void add(const model::SheetColumn& column) {
    fields_[column.field].holds.insert(column.holds);
    for (const model::Cell& cell : column.cells) {
      const auto* plain = std::get_if<model::PlainCell>(&cell.content);
      if (const auto* word = plain != nullptr ? std::get_if<std::string>(plain) : nullptr)
        add_word(column.field, *word);
    }
  }

  /// A field to which the rules give values of their own may hold anything.
  void given(const std::string& field, const Expr& value) {
    const auto* source = value.as<Field>();
    if (source == nullptr || source->name != field) fields_.erase(field);
  }

  const Contents* contents_of(const Expr& expr) const {
    const auto* field = expr.as<Field>();
    const auto found = field != nullptr ? fields_.find(field->name) : fields_.end();
    return found != fields_.end() ? &found->second : nullptr;
  }

  void held_against(const Expr& field, const Expr& other) const {
    const Contents* contents = contents_of(field);
    const std::string* word = word_of(other);
    if (contents == nullptr || word == nullptr || contents->words.contains(*word)) return;
    const std::string& name = field.as<Field>()->name;
    if (contents->holds == std::set{Holds::flags}) {
      throw Mistake(other.at, fmt::format("the column {0} is read as True or False, and never as a "
                                          "word; test it by itself, as in: if card.{0}",
                                          name));
    }
    if (contents->holds == std::set{Holds::keywords} || contents->holds == std::set{Holds::links}) {
      throw Mistake(other.at, fmt::format("the column {} holds a list, which is never equal to a "
                                          "word; look through it with 'in' or 'for'",
                                          name));
    }
    for (const std::string_view cell : contents->words) {
      if (!may_be_meant_for(*word, std::string(cell))) continue;
      throw Mistake(other.at, fmt::format("no row's {} is {}; did you mean {}?", name,
                                          model::in_quotes(*word), model::in_quotes(cell)));
    }
  }

  void looked_for(const Expr& item, const Expr& list) const {
    if (const auto* written = list.as<Sequence>()) {
      for (const ExprPtr& each : written->items) held_against(item, *each);
    }
    const Contents* contents = contents_of(list);
    const std::string* word = word_of(item);
    if (contents == nullptr || word == nullptr || contents->holds != std::set{Holds::links}) return;
    throw Mistake(item.at, fmt::format("{0} holds records, and no words; write any(one.name == {1} "
                                       "for one in card.{0})",
                                       list.as<Field>()->name, model::in_quotes(*word)));
  }

  std::map<std::string, Contents> fields_;
};

}  // namespace

void check_asked_words(const Program& program) {
  if (program.sheets.empty()) return;
  const AskedWords asked(program);
  for_each_expr(program, Reach::in_force, [&](const Expr& expr) {
    if (const auto* compare = expr.as<Compare>()) asked.check(*compare);
  });
}

}  // namespace killdice::language
