// A batch, and calls of the file's own functions.
#include "language/interpreter/script.hpp"
#include "language/limits.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

/// The parameter that is best played apart, or null: a choice among lists; or else, for
/// a function with a loop, among records.
const Wide* parameter_to_part_by(Thing& cells, std::size_t parameters, const Effects& effects) {
  const Wide* found = nullptr;
  for (const Cell& cell : std::span(cells.cells).first(parameters)) {
    if (!cell.value.is_choice()) continue;
    if (cell.value.types() == Type::list) return &cell.value;
    if (cell.value.types() == Type::record && effects.loops &&
        (found == nullptr ||
         cell.value.choice().code.range().size() < found->choice().code.range().size()))
      found = &cell.value;
  }
  return found;
}

}  // namespace

/// The dice are seeded from the first words of an address.
constexpr std::uint32_t kSeedOfChoices = 1U << 31;

Player::Player(const language::Setup& setup, const Notes& notes, const Passes& passes,
               const dice::Address& address, RowPool& pool, int most_lanes, strategy::Tape* tape)
    : setup_(setup),
      program_(setup.rulebook->program),
      notes_(notes),
      sites_(2 * static_cast<std::size_t>(program_.nodes)),
      m_(passes, pool, most_lanes),
      thrower_(m_, importer_, address),
      chooser_(setup.policy.get(), tape),
      choice_bits_(dice::seed_words(address, kSeedOfChoices)[0]),
      globals_(setup.globals.size()),
      constants_(program_.nodes) {
  m_.fields.resize(notes.fields());
  m_.heap.sheets = setup.sheets.get();
}

std::vector<Column> Player::play(int lanes) {
  thrower_.end_batch();
  m_.begin_batch(lanes);
  log_.begin_batch(lanes);
  const language::Function& function = program_.functions[program_.play];
  const Wide cells = m_.make(Type::record, notes_.function(program_.play).cells);
  return metrics_of(invoke(program_.play, cells.thing(), function.at, nullptr));
}

const Wide& Player::global(int slot) {
  Wide& known = globals_[slot];
  if (known.is_unset()) known = importer_.import(setup_.globals[slot]);
  return known;
}

Wide Player::call_own(const Expr& expr, const Call& call) {
  const FunctionNote& note = notes_.function(call.function);
  const Wide cells = m_.make(Type::record, note.cells);
  for (const language::Argument& argument : call.arguments) {
    Wide value = evaluate(*argument.value);
    cells.thing().cells[argument.parameter].value = std::move(value);
  }
  return invoke(call.function, cells.thing(), expr.at,
                note.effects.repeats ? &site_apart(expr.number) : nullptr);
}

Wide Player::invoke(int function, Thing& cells, const Position& at, Site* apart) {
  const language::Routine& routine = setup_.rulebook->script->routines[function];
  const std::vector<language::FunctionParameter>& parameters = routine.function->parameters;
  for (std::size_t slot = 0; slot < parameters.size(); ++slot) {
    Wide& value = cells.cells[slot].value;
    if (value.is_unset()) value = global(parameters[slot].default_global);
  }
  if (depth_ > language::kMostCallDepth || height_ > language::kMostHeight)
    m_.blame(at).fail("calls go too deep here, so this may never end");
  m_.beat_if_due();
  const std::int64_t steps_before = m_.steps;
  m_.spend(routine.cost);
  Frame frame = {cells, notes_.function(function), m_.active().count};
  Frame* const caller = std::exchange(frame_, &frame);
  ++depth_;
  height_ += routine.height;
  const Machine::Saved entered = m_.save();
  const auto play_body = [&] {
    run(routine.function->body);
    if (!m_.is_idle()) leave_function(Wide::none());
  };
  const Wide* const side = apart != nullptr
                               ? parameter_to_part_by(cells, parameters.size(), frame.note.effects)
                               : nullptr;
  if (side != nullptr) {
    play_apart(m_, *apart, Column(side->choice().code), side->types() == Type::list, play_body);
  } else {
    play_body();
  }
  m_.restore(entered);
  height_ -= routine.height;
  --depth_;
  frame_ = caller;
  if (m_.steps - steps_before > language::kMostSteps * frame.entered) fail_as_endless(m_, at);
  return std::move(cells.cells[frame.note.answer_cell].value);
}

void Player::leave_function(Wide answer) {
  m_.write(frame_->cells, frame_->note.answer_cell, std::move(answer));
  frame_->returned += m_.active().count;
  if (frame_->loop != nullptr && frame_->returned < frame_->entered)
    m_.raise_flags(frame_->cells, frame_->note.returned_cell);
  m_.leave_all_lanes();
}

}  // namespace killdice::vector::batch
