#include "vector/compiled/player.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/compiled/player.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "vector/compiled/compaction-inl.h"
#include "vector/compiled/counting-inl.h"
#include "vector/compiled/tables-inl.h"
#include "vector/compiled/thrower-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

/// What it costs to move a lane of one row, in passes over that lane; and the rounds that the lanes
/// of a loop are supposed to have left.
constexpr double kPassesToMove = 18;
constexpr double kRoundsLeft = 2;
constexpr std::size_t kStepsAhead = 3;
/// The least that the reference engine counts for a round of a loop.
constexpr double kStepsToARound = 4;

/// Plays the trials of one block, a row at a time.
class PlanPlayer final : public RowPlayer {
 public:
  /// With no address, the plan must throw no dice.
  PlanPlayer(const Plan& plan, const dice::Address* address, std::size_t longest) : plan_(plan) {
    if (address != nullptr) thrower_ = std::make_unique<Thrower>(*address, longest);
    played_.counts.resize(plan.counts.size());
    for (const RowType& type : plan.rows) {
      const Operand row = {memory_.take((type.is_constant ? kRowUnit : longest) * type.width),
                           type.width, type.is_constant};
      if (type.is_constant) fill_constant(row, type.value);
      rows_.push_back(row);
    }
  }

  Ending play(std::uint64_t trials) && {
    for (; trials > 0; trials -= trials_) {
      const std::size_t length = row_length_for(trials);
      if (!play_row(std::min<std::uint64_t>(trials, length))) return std::move(ending_);
    }
    return std::move(played_);
  }

  std::optional<int> play(std::span<const InputRow> inputs, std::size_t trials) override {
    inputs_ = inputs;
    return play_row(trials) ? std::nullopt : std::optional(std::get<Faulted>(ending_).fault);
  }
  const std::uint8_t* stored() const override { return stored_; }
  Played take_counts() override {
    return std::exchange(played_, {std::vector<Counted>(plan_.counts.size())});
  }

 private:
  bool play_row(std::size_t trials) {
    const std::size_t length = row_length_for(trials);
    trials_ = trials;
    std::memset(rows_[Plan::kLiveRow].data, kAllOnes<Byte>, trials);
    std::memset(rows_[Plan::kLiveRow].data + trials, 0, length - trials);
    return run(0, plan_.steps.size(), length);
  }

  void load(const InputRow& input, const Work& work) {
    // Nothing writes to it.
    const Operand row = {static_cast<Byte*>(const_cast<void*>(input.lanes)), input.width, false};
    if (row.width == work.out.width) {
      copy_row(row, work.out.data, work.length);
    } else {
      convert_pass({work.out, row, row, row, work.length}, 0);
    }
    if (input.least == 0) return;
    for (std::size_t lane = 0; lane < work.length; ++lane) {
      if (work.out.width == sizeof(Byte)) work.out.lanes<Byte>()[lane] += input.least;
      if (work.out.width == sizeof(Word)) work.out.lanes<Word>()[lane] += input.least;
    }
  }

  static void fill_constant(Operand row, double value) {
    const auto whole =
        static_cast<Long>(row.width == kDoubleWidth ? 0 : static_cast<std::int64_t>(value));
    if (row.width == sizeof(Byte)) std::fill_n(row.data, kRowUnit, whole);
    if (row.width == sizeof(Word)) std::fill_n(row.lanes<Word>(), kRowUnit, whole);
    if (row.width == sizeof(Long)) std::fill_n(row.lanes<Long>(), kRowUnit, whole);
    if (row.width == kDoubleWidth) std::fill_n(row.lanes<double>(), kRowUnit, value);
  }

  HWY_INLINE const Operand& operand(int row) const { return rows_[row == kNoRow ? 0 : row]; }

  template <Action kAction>
  HWY_INLINE void chain(const PlanStep& step, const Work& work) const {
    chain_pass<kAction>(work, std::span(plan_.links).subspan(step.detail, step.limit),
                        rows_.data());
  }

  /// These two are false if the block has come to another end than being played.
  bool run(std::size_t first, std::size_t end, std::size_t length) {
    for (std::size_t at = first; at < end; ++at) {
      const PlanStep& step = plan_.steps[at];
      // The passes push the plan out of the first-level cache.
      hwy::Prefetch(&plan_.steps[std::min(at + kStepsAhead, end - 1)]);
      const Work work = {operand(step.out), operand(step.in[0]), operand(step.in[1]),
                         operand(step.in[2]), length};
      if (step.action < Action::check) {
        compute(step, work);
      } else if (step.action == Action::check && any_has_both(work)) {
        ending_ = Faulted{step.detail};
        return false;
      } else if (step.action == Action::bound) {
        check_speculation(step, work);
      } else if (step.action == Action::count) {
        count_row(work.a, trials_, plan_.counts[step.detail], played_.counts[step.detail]);
      } else if (step.action == Action::store) {
        if (stored_ == nullptr) stored_ = memory_.take(kLongestRow);
        copy_row(work.a, stored_, length);
      } else if (step.action == Action::enter) {
        if (!repeat(at, length)) return false;
        at = plan_.loops[step.detail].end;
      }
    }
    return true;
  }

  bool repeat(std::size_t enter, std::size_t length) {
    const int active = plan_.steps[enter].in[0];
    const PlanLoop& loop = plan_.loops[plan_.steps[enter].detail];
    const std::size_t depth = compactor_.depth();
    // A lane's own rounds in all loops are not known, so their mean over the lanes stands in.
    double mean_rounds = 0;
    for (int round = 0;; ++round) {
      const std::size_t remaining = Pass<Byte>{length}.count(rows_[active].row<Byte>());
      if (remaining == 0) break;
      const bool too_often = loop.is_while && round >= ir::kMostWhileRounds;
      if (too_often || mean_rounds * kStepsToARound > ir::kMostSteps) {
        ending_ = Endless{loop.source, too_often};
        return false;
      }
      if (is_worth_compacting(loop.costs, length, remaining)) {
        length = compactor_.compact(loop, active, rows_, length, remaining);
      }
      const std::uint64_t before = lane_rounds_;
      lane_rounds_ += remaining;
      if (!run(enter + 1, loop.end, length)) return false;
      if (!wrong_.seen.empty()) {
        ending_ = std::move(wrong_);
        return false;
      }
      mean_rounds += static_cast<double>(lane_rounds_ - before) / static_cast<double>(remaining);
    }
    while (compactor_.depth() > depth) compactor_.spread(loop, active, rows_);
    return true;
  }

  static bool is_worth_compacting(LoopCosts costs, std::size_t length, std::size_t remaining) {
    const auto shorter = static_cast<double>(row_length_for(remaining));
    const double saved = (static_cast<double>(length) - shorter) * costs.round * kRoundsLeft;
    return saved > shorter * (costs.rows + 2) * kPassesToMove;
  }

  void check_speculation(const PlanStep& step, const Work& work) {
    const auto seen = work.a.width == sizeof(Byte)   ? past_bounds<Byte>(work, step)
                      : work.a.width == sizeof(Word) ? past_bounds<Word>(work, step)
                                                     : past_bounds<Long>(work, step);
    if (seen) wrong_.seen[step.detail] = *seen;
  }

  HWY_INLINE void compute(const PlanStep& step, const Work& work) {
    switch (step.action) {
      case Action::load:
        return load(inputs_[step.detail], work);
      case Action::copy:
        return copy_row(work.a, work.out.data, work.length);
      case Action::add:
        return binary_pass<Action::add>(work);
      case Action::subtract:
        return binary_pass<Action::subtract>(work);
      case Action::subtract_floored:
        return binary_pass<Action::subtract_floored>(work);
      case Action::multiply:
        return multiply_pass(work);
      case Action::least:
        return binary_pass<Action::least>(work);
      case Action::most:
        return binary_pass<Action::most>(work);
      case Action::least_signed:
        return binary_pass<Action::least_signed>(work);
      case Action::most_signed:
        return binary_pass<Action::most_signed>(work);
      case Action::less:
        return binary_pass<Action::less>(work);
      case Action::equal:
        return binary_pass<Action::equal>(work);
      case Action::and_:
        return binary_pass<Action::and_>(work);
      case Action::and_not:
        return binary_pass<Action::and_not>(work);
      case Action::or_:
        return binary_pass<Action::or_>(work);
      case Action::xor_:
        return binary_pass<Action::xor_>(work);
      case Action::select:
        return select_pass(work);
      case Action::convert:
        return convert_pass(work, step.k);
      case Action::apply:
        return apply_pass(work, step);
      case Action::chain_add:
        return chain<Action::chain_add>(step, work);
      case Action::chain_and:
        return chain<Action::chain_and>(step, work);
      case Action::chain_or:
        return chain<Action::chain_or>(step, work);
      case Action::chain_select:
        return chain<Action::chain_select>(step, work);
      case Action::look_up:
      case Action::look_up_clamped:
        return look_up_pass(work, step, &plan_.bytes[step.detail]);
      case Action::look_up_pair:
        return look_up_pair_pass(work, step, &plan_.bytes[step.detail]);
      case Action::test_bits:
        return test_bits_pass(work, step, &plan_.bytes[step.detail]);
      case Action::gather:
        return gather_pass(work, step.k, plan_.doubles[step.detail].data());
      case Action::roll:
        return thrower_->roll(work, step.k);
      case Action::roll_sides:
        return thrower_->roll_sides(work);
      case Action::attempt:
        return thrower_->attempt(work, plan_.attempts[step.detail]);
      case Action::attempt_of:
        return thrower_->attempt_of(work);
      case Action::draw:
        return thrower_->draw(work, *plan_.families[step.detail]);
      default:
        return thrower_->score(work, *plan_.binomials[step.detail], step.limit);
    }
  }

  const Plan& plan_;
  std::unique_ptr<Thrower> thrower_;
  RowStack memory_;
  Compactor compactor_{memory_};
  std::vector<Operand> rows_;
  std::span<const InputRow> inputs_;
  Byte* stored_ = nullptr;
  /// In the present row.
  std::uint64_t trials_ = 0;
  /// The rounds of loops that all lanes have made between them.
  std::uint64_t lane_rounds_ = 0;
  Played played_;
  FailedSpeculation wrong_;
  Ending ending_;
};

Ending play_plan(const Plan& plan, const dice::Address& address, std::uint64_t trials) {
  return PlanPlayer(plan, &address, row_length_for(trials)).play(trials);
}

std::unique_ptr<RowPlayer> row_player(const Plan& plan) {
  return std::make_unique<PlanPlayer>(plan, nullptr, kLongestRow);
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector {

Player* player_for(Target target) { return KILLDICE_FOR_TARGET(target, play_plan); }

std::unique_ptr<RowPlayer> make_row_player(Target target, const Plan& plan) {
  return KILLDICE_FOR_TARGET(target, row_player)(plan);
}

}  // namespace killdice::vector
#endif
