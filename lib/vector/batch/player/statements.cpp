// Blocks, branches, loops and the ways out of them. A lane that jumps is idle until the place that
// it jumps to makes it active again.
#include "language/limits.hpp"
#include "language/syntax/overloaded.hpp"
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/machine/records.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {

void Player::run(const Block& block, std::size_t first) {
  if (first == block.size()) return;
  if (!is_sparse(m_)) return run_from(block, first);
  play_region(m_, site_of(block[first].number), [&] { run_from(block, first); });
}

void Player::run_from(const Block& block, std::size_t first) {
  const int lanes = m_.active().count;
  for (std::size_t place = first; place < block.size(); ++place) {
    run(block[place]);
    if (m_.is_idle()) return;
    // Each region takes some stack, so the next one waits until a good part of the lanes have left.
    if (8 * m_.active().count <= 7 * lanes && is_sparse(m_)) return run(block, place + 1);
  }
}

void Player::run(const Statement& statement) {
  using namespace language;
  ++m_.nodes;
  std::visit(Overloaded{
                 [&](const Evaluate& node) {
                   unused_ = node.value.get();
                   evaluate(*node.value);
                 },
                 [&](const Assign& node) {
                   Wide value = evaluate(*node.value);
                   for (std::size_t i = 0; i + 1 < node.targets.size(); ++i)
                     assign(*node.targets[i], value);
                   assign(*node.targets.back(), std::move(value));
                 },
                 [&](const Update& node) { update(statement, node); },
                 [&](const If& node) {
                   for (const int slot : notes_[statement].clears) m_.clear(frame_->cells, slot);
                   run_if(node);
                 },
                 [&](const While& node) { run_while(statement, node); },
                 [&](const For& node) { run_for(statement, node); },
                 [&](const Break&) {
                   Loop& loop = *frame_->loop;
                   if (loop.cell != Note::kNoCell) m_.raise_flags(frame_->cells, loop.cell);
                   m_.leave_all_lanes();
                 },
                 [&](const Continue&) {
                   frame_->loop->continued += m_.active().count;
                   m_.leave_all_lanes();
                 },
                 [&](const Return& node) { leave_function(evaluate_or_none(node.value)); },
                 [&](const Assert& node) {
                   const Column fails = m_.columns.negate(condition(*node.condition));
                   m_.blame(statement.at).fault_if(fails, "this assert does not hold");
                 },
                 [](const auto&) {},
             },
             statement.node);
}

void Player::run_if(const language::If& choice) {
  // A long chain of `elif`s is taken in a loop, and not by recursion.
  const Machine::Saved outer = m_.save();
  Mask waiting = outer.active;
  boost::container::small_vector<Mask, 4> finished;
  int still_active = 0;
  const auto run_side = [&](const Block& body) {
    run(body);
    still_active += m_.active().count;
    if (!m_.is_idle()) finished.push_back(m_.active());
  };
  for (std::size_t branch = 0; branch < choice.branches.size() && waiting.count > 0; ++branch) {
    const Column flags = condition(*choice.branches[branch].condition);
    const Mask takers = m_.columns.among(waiting, flags);
    if (takers.count == 0) continue;
    const Machine::Saved tested = m_.save();
    m_.narrow(takers);
    run_side(choice.branches[branch].body);
    m_.restore(tested);
    const bool is_last = branch + 1 == choice.branches.size() && choice.otherwise.empty();
    if (is_last && still_active + waiting.count - takers.count == outer.active.count)
      return m_.restore(outer);
    waiting =
        takers.count == waiting.count ? Mask{} : m_.columns.among(waiting, takers.flags, false);
    m_.narrow(waiting);
  }
  if (waiting.count > 0) run_side(choice.otherwise);
  m_.restore(outer);
  if (still_active == outer.active.count) return;
  Mask all;
  for (const Mask& side : finished)
    all = {m_.columns.either(all.flags, side.flags), all.count + side.count};
  m_.narrow(finished.size() == 1 ? finished[0] : all);
}

/// `rounds` is given what plays one round.
void Player::run_loop(const Statement& statement, Callback<void(Callback<void()>)> rounds) {
  const Note& note = notes_[statement];
  const auto* const as_for = statement.as<language::For>();
  const Block& body = as_for != nullptr ? as_for->body : statement.as<language::While>()->body;
  Frame& frame = *frame_;
  const auto leave_out = [&](int cell) { m_.keep(m_.flags_in(frame.cells, cell), false); };
  Loop loop = {note.cell};
  if (loop.cell != Note::kNoCell) m_.put(frame.cells, loop.cell, Wide::flag(0));
  Loop* const outer = std::exchange(frame.loop, &loop);
  const Machine::Saved entered = m_.save();
  const int returned = frame.returned;
  rounds([&] {
    m_.beat_if_due();
    if (!note.continues) return run(body);
    const Machine::Saved began = m_.save();
    const int returned_before = frame.returned;
    loop.continued = 0;
    run(body);
    if (loop.continued == 0) return;
    const std::int64_t going_on = m_.active().count + loop.continued;
    m_.restore(began);
    if (frame.returned > returned_before) leave_out(frame.note.returned_cell);
    if (m_.active().count > going_on) leave_out(loop.cell);
  });
  frame.loop = outer;
  m_.restore(entered);
  if (frame.returned - returned == entered.active.count) return m_.leave_all_lanes();
  if (frame.returned > returned) leave_out(frame.note.returned_cell);
}

void Player::run_while(const Statement& statement, const language::While& loop) {
  run_loop(statement, [&](Callback<void()> round) {
    Rounds rounds(m_, site_apart(statement.number), statement.at);
    for (int count = 0; !m_.is_idle(); ++count) {
      m_.keep(condition(*loop.condition));
      if (m_.is_idle()) break;
      if (count == language::kMostWhileRounds) {
        m_.blame(statement.at)
            .fail("this while has gone round 100,000 times in one trial, so this may never end");
      }
      rounds.begin_round(notes_[statement].steps);
      round();
    }
    rounds.finish();
  });
}

void Player::run_for(const Statement& statement, const language::For& loop) {
  const Note& note = notes_[statement];
  Source source = source_of(*loop.items);
  const auto play_loop = [&] {
    run_loop(statement, [&](Callback<void()> round) {
      const Walk how = {site_apart(statement.number), note.steps, note.effects.changes_lists};
      walk(source, how, [&](Wide item) {
        const Ref<Choice> chosen = item.is_choice() ? &item.choice() : nullptr;
        assign(*loop.target, std::move(item));
        round();
        if (chosen) be_done_with(m_, *chosen);
      });
    });
  };
  if (note.switch_on == nullptr) return play_loop();
  // Loop unswitching.
  const Wide test = m_.read(frame_->cells, note.switch_on->as<language::Name>()->slot);
  if (!test.is(Type::flag) || !test.has_rows()) return play_loop();
  play_apart(m_, site_of(loop.target->number), test.number(), true, play_loop);
}

}  // namespace killdice::vector::batch
