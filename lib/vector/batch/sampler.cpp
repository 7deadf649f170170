// Playing blocks, and counting their results.
#include <limits>
#include <mutex>

#include "language/compiler/compile.hpp"
#include "language/expression/evaluator.hpp"
#include "language/player.hpp"
#include "model/errors.hpp"
#include "vector/batch/cell.hpp"
#include "vector/batch/player/player.hpp"
#include "vector/distinct.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1536} << 20;
/// A pool that has grown past this is not kept.
constexpr std::size_t kMostBytesKept = std::size_t{384} << 20;

/// Borrows a pool that an earlier block, of any cell, has used. So there is one for each thread.
class BorrowedPool {
 public:
  BorrowedPool() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<RowPool>(kMostBytes));
    pool_ = std::move(idle_.back());
    idle_.pop_back();
  }
  BorrowedPool(const BorrowedPool&) = delete;
  BorrowedPool& operator=(const BorrowedPool&) = delete;
  ~BorrowedPool() {
    const std::lock_guard lock(mutex_);
    if (pool_->bytes() <= kMostBytesKept) idle_.push_back(std::move(pool_));
  }

  RowPool& operator*() const { return *pool_; }
  void renew() { pool_ = std::make_unique<RowPool>(kMostBytes); }

 private:
  inline static std::mutex mutex_;
  inline static std::vector<std::unique_ptr<RowPool>> idle_;
  std::unique_ptr<RowPool> pool_;
};

void count_column(Columns& columns, const Column& column, model::Histogram& histogram) {
  const int lanes = columns.lanes();
  columns.measure(column);
  const auto low = static_cast<int>(column.low());
  if (column.range().size() <= 2) {
    const int higher = columns.among(columns.all_lanes(), columns.differ(column, low)).count;
    histogram.add(low, lanes - higher);
    return histogram.add(low + 1, higher);
  }
  with_lanes_of(column.row()->width, [&]<class T>(T) {
    for_each_distinct<T>({column.row()->as<T>(), static_cast<std::size_t>(lanes)},
                         [&](int value, std::uint32_t trials) { histogram.add(value, trials); });
  });
}

[[noreturn]] void raise_want_of_room(const language::Program& program) {
  throw model::Fault(language::message_at(
      program.sources, program.functions[program.play].at,
      "a rare trial of these rules makes lists too long for the vector engine; keep a count "
      "instead, or use the reference engine"));
}

/// Plays a batch, and words any fault that it comes to.
void in_a_pool(const language::Setup& setup, bool keeps_a_log, Callback<void(RowPool&)> play) {
  for (BorrowedPool pool;; pool.renew()) {
    const bool is_new = (*pool).bytes() == 0;
    try {
      return play(*pool);
    } catch (const language::Mistake& fault) {
      language::compiler::raise(setup, {fault.at, fault.message}, keeps_a_log);
    } catch (const OutOfRoom&) {
      // An old pool's room may have gone to rows of other lengths, and the dice will be the same.
      // To play the block in any other way would throw others, and so miss just such trials.
      if (is_new) raise_want_of_room(setup.rulebook->program);
    }
  }
}

class BatchSampler final : public model::Sampler {
 public:
  BatchSampler(Target target, std::shared_ptr<const BatchCell> cell, model::Expressions expressions)
      : target_(target), cell_(std::move(cell)), expressions_(std::move(expressions)) {}

  std::uint64_t block_trials() const override {
    return cell_->block_trials(std::numeric_limits<std::uint64_t>::max(), {});
  }
  std::uint64_t block_trials_for(std::uint64_t run, const model::Heartbeat& beat) const override {
    return cell_->block_trials(run, beat);
  }
  bool interprets(std::uint64_t run) const override { return cell_->interprets_run(run); }
  std::string instruction_set() const override { return name_of(target_); }

  void play(const dice::Address& address, std::uint64_t trials, model::Tally& tally,
            const model::Heartbeat& beat) const override {
    const language::Setup& setup = *cell_->rules().setup;
    if (cell_->interprets_block(trials, beat)) {
      language::Player player(setup);
      const std::unique_ptr<language::Thrower> thrower = language::random_thrower(address);
      language::ExpressionEvaluator evaluator(cell_->rules().values);
      if (keeps_a_log()) player.keep_a_log();
      for (std::uint64_t trial = 0; trial < trials; ++trial) {
        if (beat) beat(trial);
        if (evaluator.count(expressions_, player.play(*thrower), tally) && keeps_a_log())
          player.add_log_to(tally.log);
      }
      return;
    }
    in_a_pool(setup, keeps_a_log(), [&](RowPool& pool) {
      play_batch(address, static_cast<int>(trials), pool, tally, beat);
    });
  }

 private:
  bool keeps_a_log() const { return cell_->notes().keeps_a_log(); }

  void play_batch(const dice::Address& address, int lanes, RowPool& pool, model::Tally& tally,
                  const model::Heartbeat& beat) const {
    Player player(*cell_->rules().setup, cell_->notes(), passes_for(target_), address, pool, lanes);
    player.machine().heartbeat = [&] {
      if (beat)
        beat(std::min<double>(player.machine().all_steps() / cell_->trial_steps(), lanes - 1));
    };
    const std::vector<Column> columns = player.play(lanes);
    std::vector<bool> fits;
    if (expressions_.empty()) {
      tally.trials += lanes;
      for (std::size_t metric = 0; metric < columns.size(); ++metric)
        count_column(player.machine().columns, columns[metric], tally.histograms[metric]);
    } else {
      language::ExpressionEvaluator evaluator(cell_->rules().values);
      std::vector<int> metrics(columns.size());
      for (int lane = 0; lane < lanes; ++lane) {
        for (std::size_t metric = 0; metric < columns.size(); ++metric)
          metrics[metric] = static_cast<int>(columns[metric].in_lane(lane));
        fits.push_back(evaluator.count(expressions_, metrics, tally));
      }
    }
    const language::Rulebook& rulebook = *cell_->rules().setup->rulebook;
    std::vector<std::int8_t> winners(rulebook.program.tracked.empty() ? 0 : lanes);
    for (int lane = 0; lane < std::ssize(winners); ++lane)
      winners[lane] =
          rulebook.winner([&](std::size_t metric) { return columns[metric].in_lane(lane) > 0; });
    player.log().add_to(tally.log, winners, fits);
  }

  Target target_;
  std::shared_ptr<const BatchCell> cell_;
  model::Expressions expressions_;
};

}  // namespace

strategy::PractiseBlock practice_in(Target target, std::shared_ptr<const BatchCell> cell) {
  return [target, cell = std::move(cell)](std::shared_ptr<const model::Policy> policy,
                                          const dice::Address& address, int trials,
                                          strategy::Tape& tape, const model::Heartbeat& beat) {
    const auto setup = with_policy(*cell->rules().setup, std::move(policy));
    if (cell->interprets_block(trials, beat))
      return language::practise(*setup, address, trials, tape, beat);
    std::vector<double> aims(trials);
    in_a_pool(*setup, false, [&](RowPool& pool) {
      tape.clear();
      Player player(*setup, cell->notes(), passes_for(target), address, pool, trials, &tape);
      player.machine().heartbeat = [&] { beat(0); };
      const std::vector<Column> metrics = player.play(trials);
      for (int lane = 0; lane < trials; ++lane)
        aims[lane] =
            setup->aim.of([&](std::size_t metric) { return metrics[metric].in_lane(lane); });
    });
    return aims;
  };
}

std::unique_ptr<model::Sampler> make_sampler(Target target, std::shared_ptr<const BatchCell> cell,
                                             const model::Expressions& expressions) {
  return std::make_unique<BatchSampler>(target, std::move(cell), expressions);
}

}  // namespace killdice::vector::batch
