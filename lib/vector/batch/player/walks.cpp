// Loops over items. All lanes share the counter: a place, or for a list with gaps a slot, so that
// the item is one record for all of them.
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

/// So few lists that the dice choose between are walked one after another.
constexpr int kMostWalkedInTurn = 2;

bool has_gaps(const Wide& list) { return list.is_thing() && list.thing().list.has_gaps; }

/// Whether its items are had by their slots, or by some other way than their places.
bool is_irregular(Machine& m, const Source& source) {
  if (source.form == Source::Form::enumerate) return is_irregular(m, source.parts[0]);
  if (source.form != Source::Form::items) return source.form == Source::Form::generator;
  return has_gaps(m.read(*source.state, Source::kObject));
}

class Walker {
 public:
  explicit Walker(Thing& list) : list_(&list) { ++list.list.walkers; }
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;
  ~Walker() { --list_->list.walkers; }

 private:
  Ref<Thing> list_;
};

}  // namespace

void Player::walk_places(Source& source, const Walk& how, const Column& first, Visit visit) {
  enum { kFirst, kFinished, kCells };
  const Wide state = m_.make(Type::record, kCells);
  state.thing().cells[kFirst].value = Wide::whole(first);
  const Machine::Saved entered = m_.save();
  bool any_has_finished = false;
  Rounds rounds(m_, how.site, source.expr->at);
  for (double round = 0; !m_.is_idle(); ++round) {
    m_.beat_if_due();
    const auto place = [&] {
      return m_.columns.add(m_.read(state.thing(), kFirst).number(), round);
    };
    Mask takers = m_.columns.among(m_.active(), has_item(source, place(), 1));
    if (takers.count == 0 && !any_has_finished) break;
    if (how.finished == Finished::stay && takers.count < m_.active().count) {
      any_has_finished = true;
      m_.when(m_.columns.negate(takers.flags), [&] { m_.raise_flags(state.thing(), kFinished); });
    }
    if (takers.count == 0) break;
    m_.narrow(std::move(takers));
    rounds.begin_round(how.steps);
    visit(item_of(source, place()));
  }
  rounds.finish();
  if (!any_has_finished) return;
  m_.restore(entered);
  m_.keep(m_.flags_in(state.thing(), kFinished));
}

/// Python goes by places. So if a lane changes the list and stays in the loop, all go on by theirs.
void Player::walk_slots(Source& source, Thing& list, const Walk& how, Visit visit) {
  settle(m_, list);
  const int used = slots_in_use(m_, list);
  const auto slot_of = [&](int round) { return source.backwards ? used - 1 - round : round; };
  const Wide at_first = m_.make(Type::record, how.may_change_lists ? used : 0);
  for (int round = 0; Cell & cell : at_first.thing().cells)
    cell.value = Wide::flag(presence_of(m_, list, slot_of(round++)));
  if (list.list.walkers == 0 && how.may_change_lists) m_.put(list, kChangedCell, Wide::flag(0));
  const Walker walker(list);
  const std::uint32_t version = list.list.version;
  Rounds rounds(m_, how.site, source.expr->at);
  for (int round = 0; round <= used && !m_.is_idle(); ++round) {
    if (list.list.version != version && m_.any(m_.flags_in(list, kChangedCell))) {
      Few<Entry> flags;
      for (int each = 0; each < used; ++each)
        flags.push_back({1, m_.flags_in(at_first.thing(), each)});
      source.list_changes = 0;
      m_.put(*source.state, Source::kLength, Wide::whole(m_.columns.total(flags)));
      flags.resize(round);
      walk_places(source, how, m_.columns.total(flags), visit);
      break;
    }
    if (round == used) break;
    const int slot = slot_of(round);
    if (list.cells[presence_cell(slot)].value.number().is(0)) continue;
    rounds.begin_round(0);
    m_.when(presence_of(m_, list, slot), [&] {
      m_.spend(how.steps);
      visit(shown(source, m_.read(list, item_cell(slot))));
    });
  }
  rounds.finish();
}

void Player::walk_clauses(const Expr& expr, std::size_t clause, Source& source, const Walk& how,
                          Callback<void()> each) {
  const std::vector<language::Clause>& clauses = expr.as<language::Comprehension>()->clauses;
  const language::Clause& own = clauses[clause];
  const Walk of_clause = {site_apart(own.target->number), 1, how.may_change_lists,
                          clause == 0 ? how.finished : Finished::stay};
  const auto go_on = [&](const auto& self, std::size_t test) -> void {
    if (test < own.conditions.size())
      return m_.when(condition(*own.conditions[test]), [&] { self(self, test + 1); });
    if (clause + 1 == clauses.size()) return each();
    Source inner = source_of(*clauses[clause + 1].items);
    walk_clauses(expr, clause + 1, inner, how, each);
  };
  walk(source, of_clause, [&](Wide item) {
    assign(*own.target, std::move(item));
    go_on(go_on, 0);
  });
}

void Player::walk(Source& source, const Walk& how, Visit visit) {
  if (source.form == Source::Form::generator) {
    return walk_clauses(*source.expr, 0, source.parts[0], how, [&] {
      m_.spend(how.steps);
      visit(evaluate(*source.expr->as<language::Comprehension>()->element));
    });
  }
  if (source.form == Source::Form::enumerate && is_irregular(m_, source)) {
    return walk(source.parts[0], how, [&](const Wide& item) {
      const Column number = m_.read(*source.state, Source::kObject).number();
      m_.write(*source.state, Source::kObject, Wide::decimal(m_.columns.add(number, 1)));
      visit(make_tuple(m_, {checked_whole(m_.blame(source.expr->at), number), item}));
    });
  }
  const Wide object =
      source.form == Source::Form::items ? m_.read(*source.state, Source::kObject) : Wide();
  if (has_gaps(object)) return walk_slots(source, object.thing(), how, visit);
  if (!object.is_choice() || !object.types().are_all(kSequences) ||
      object.choice().last() - object.choice().first() >= kMostWalkedInTurn) {
    begin(source);
    return walk_places(source, how, 0, visit);
  }
  const Choice& choice = object.choice();
  for (const int code : m_.columns.numbers_in(choice.code, m_.active())) {
    m_.when(m_.columns.equal(choice.code, code), [&] {
      m_.put(*source.state, Source::kObject, choice.option(code));
      walk(source, how, visit);
    });
    if (m_.is_idle()) return;
  }
}

void Player::walk_all(Source& source, const Expr& consumer, Visit visit) {
  const Machine::Saved entered = m_.save();
  const bool may_change = notes_[consumer].effects.changes_lists;
  walk(source, {site_of(source.expr->number), 1, may_change}, visit);
  m_.restore(entered);
}

}  // namespace killdice::vector::batch
