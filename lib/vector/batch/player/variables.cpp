// Which assignments must keep a variable's old value for the lanes that wait elsewhere. Lanes wait
// at the other sides of an `if` and at its end, and at the start of a loop's next round and at its
// end. A variable that is not live at any such place is set in all lanes, which takes no pass.
#include <algorithm>

#include "language/checks/liveness.hpp"
#include "vector/batch/player/notes.hpp"

namespace killdice::vector::batch {

class Notes::Variables {
 public:
  Variables(Notes& notes, const language::Function& function, FunctionNote& own)
      : nodes_(notes.nodes_), own_(own), live_(live_slots_of(function)) {
    const auto locals = static_cast<int>(function.locals.size());
    own.answer_cell = locals;
    own.returned_cell = locals + 1;
    own.cells = locals + 2;
    std::vector<int> flag_cells(locals, Note::kNoCell);
    for (auto slot = static_cast<int>(function.parameters.size()); slot < locals; ++slot) {
      if (live_.at_start[slot]) flag_cells[slot] = own.cells++;
    }
    for_each_expr(function.body, [&](const language::Expr& expr) {
      const auto* name = expr.as<language::Name>();
      if (name != nullptr && name->scope == language::Scope::local)
        nodes_[expr.number].cell = flag_cells[name->slot];
    });
    visit(function.body, std::vector<bool>(locals));
  }

 private:
  /// A branch of this size is worth a copy of the loop around it.
  static constexpr int kSizeToSwitchOn = 60;

  /// What a block has, outside any loops in it; and what it sets, inside them too.
  struct Found {
    bool breaks = false;
    bool continues = false;
    std::vector<int> set{};

    void operator|=(const Found& more) {
      breaks |= more.breaks;
      continues |= more.continues;
      set.insert(set.end(), more.set.begin(), more.set.end());
    }
  };

  static std::vector<bool> with(std::vector<bool> slots, const std::vector<bool>& more) {
    for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = slots[i] || more[i];
    return slots;
  }

  void note_setting(const language::Expr& target, const std::vector<bool>& held, Found& found) {
    for_each_name_set(target, [&](const language::Expr& name) {
      found.set.push_back(name.as<language::Name>()->slot);
      nodes_[name.number].keeps = held[found.set.back()];
    });
  }

  Found visit_if(const language::Statement& statement, const language::If& choice,
                 const std::vector<bool>& held) {
    const language::LiveSlots::Around& live = live_.around.at(&statement);
    const std::vector<bool> needed = with(held, live.before);
    const std::vector<bool> inside = with(needed, live.after);
    Found found = visit(choice.otherwise, inside);
    for (const language::If::Branch& branch : choice.branches) found |= visit(branch.body, inside);
    std::sort(found.set.begin(), found.set.end());
    found.set.erase(std::unique(found.set.begin(), found.set.end()), found.set.end());
    std::copy_if(found.set.begin(), found.set.end(),
                 std::back_inserter(nodes_[statement.number].clears),
                 [&](int slot) { return inside[slot] && !needed[slot]; });
    return found;
  }

  Found visit_loop(const language::Statement& statement, const language::Expr* target,
                   const language::Block& body, const std::vector<bool>& held) {
    const std::vector<bool> inside = with(held, live_.around.at(&statement).before);
    Found found = visit(body, inside);
    if (target != nullptr) note_setting(*target, inside, found);
    Note& note = nodes_[statement.number];
    note.continues = found.continues;
    if (found.continues && found.breaks) note.cell = own_.cells++;
    for (const language::Statement& inner : body) {
      const auto* choice = inner.as<language::If>();
      if (choice == nullptr || choice->otherwise.empty()) continue;
      const language::Expr& test = *choice->branches[0].condition;
      const auto* name = test.as<language::Name>();
      if (name != nullptr && name->scope == language::Scope::local &&
          nodes_[inner.number].effects.size >= kSizeToSwitchOn &&
          std::find(found.set.begin(), found.set.end(), name->slot) == found.set.end())
        note.switch_on = &test;
    }
    return {.set = std::move(found.set)};
  }

  /// `held` has the variables that are live where lanes may be waiting.
  Found visit(const language::Block& block, const std::vector<bool>& held) {
    Found found;
    for (const language::Statement& statement : block) {
      found.breaks |= statement.as<language::Break>() != nullptr;
      found.continues |= statement.as<language::Continue>() != nullptr;
      if (const auto* assign = statement.as<language::Assign>()) {
        for (const language::ExprPtr& target : assign->targets) note_setting(*target, held, found);
      } else if (const auto* update = statement.as<language::Update>()) {
        note_setting(*update->target, held, found);
      } else if (const auto* choice = statement.as<language::If>()) {
        found |= visit_if(statement, *choice, held);
      } else if (const auto* as_while = statement.as<language::While>()) {
        found |= visit_loop(statement, nullptr, as_while->body, held);
      } else if (const auto* as_for = statement.as<language::For>()) {
        found |= visit_loop(statement, as_for->target.get(), as_for->body, held);
      }
    }
    return found;
  }

  std::vector<Note>& nodes_;
  FunctionNote& own_;
  language::LiveSlots live_;
};

void Notes::note_variables(int function) {
  Variables(*this, rulebook_.program.functions[function], functions_[function]);
}

}  // namespace killdice::vector::batch
