// The inner loops of the engine. Branches are gathered into chunks, and each instruction runs along
// a whole chunk.
#include "exact/rules/plan.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "ir/arithmetic.hpp"

namespace killdice::exact::rules {
namespace {

constexpr std::size_t kChunk = 128;

constexpr Work kWorkToStartInstruction = 6;
constexpr Work kWorkToBranch = 4;
constexpr Work kWorkToUnpack = 2;
constexpr Work kWorkToLookUp = 3;
constexpr Work kWorkToDivide = 4;
constexpr Work kWorkOfSlowArithmetic = 100;

/// For one branch.
Work work_of(const Instruction& instruction) {
  if (instruction.kind != Instruction::Kind::compute) return kWorkToUnpack;
  const Node& node = *instruction.node;
  switch (node.op) {
    case Op::table:
      return kWorkToLookUp;
    case Op::floor_divide:
    case Op::modulo:
      return node.decimal ? kWorkOfSlowArithmetic : kWorkToDivide;
    case Op::divide:
    case Op::floor:
    case Op::square_root:
      return kWorkToDivide;
    case Op::round:
      return kWorkOfSlowArithmetic;
    default:
      return 1;
  }
}

class Stepper {
 public:
  Stepper(Context& context, const Step& step, const States& states, const Outcomes& outcomes,
          States& failed, std::vector<States>* results)
      : context_(context),
        step_(step),
        states_(states),
        outcomes_(outcomes),
        failed_(failed),
        results_(results),
        words_(step.kept.size()),
        next_(static_cast<int>(words_), context.budget) {
    Store<double>& registers = context.registers;
    registers.resize(std::max(registers.size(), step.registers * kChunk));
    for (const Instruction& instruction : step.code) work_ += work_of(instruction);
  }

  States run(std::span<const Run> runs) && {
    for (Index state = 0; state < states_.size(); ++state) {
      for (Index outcome = runs[state].begin; outcome < runs[state].end; ++outcome) {
        const double chance = states_.chance(state) * outcomes_.chances[outcome];
        if (context_.budget.drops(chance)) continue;
        from_[count_] = states_.key(state);
        outcome_[count_] = outcomes_.keys.data() + std::size_t{outcome} * outcomes_.words;
        chances_[count_] = chance;
        if (++count_ == kChunk) run_chunk();
      }
      context_.budget.spend(kWorkToBranch * (1 + runs[state].end - runs[state].begin));
    }
    run_chunk();
    return std::move(next_);
  }

 private:
  double* numbers(int in_register) { return context_.registers.data() + in_register * kChunk; }

  void run_chunk() {
    context_.budget.spend(kWorkToStartInstruction * step_.code.size() +
                          count_ * (work_ + next_.keys().work_to_insert()));
    keys_.assign(count_ * words_, 0);
    for (std::size_t word = 0; word < words_; ++word) {
      const Word kept = step_.kept[word];
      if (kept == 0) continue;
      for (std::size_t i = 0; i < count_; ++i) keys_[i * words_ + word] = from_[i][word] & kept;
    }
    for (const Instruction& instruction : step_.code) execute(instruction);

    std::array<Word, kChunk> hashes;
    for (std::size_t i = 0; i < count_; ++i) {
      hashes[i] = next_.keys().hash(&keys_[i * words_]);
      next_.keys().prefetch(hashes[i]);
    }
    for (std::size_t i = 0; i < count_; ++i) {
      if (chances_[i] > 0) next_.add(&keys_[i * words_], hashes[i], chances_[i]);
    }
    count_ = 0;
  }

  void execute(const Instruction& instruction) {
    const double* given = numbers(instruction.operands[0]);
    switch (instruction.kind) {
      case Instruction::Kind::read_state:
        return read(instruction.field, from_, numbers(instruction.target));
      case Instruction::Kind::read_outcome:
        return read(instruction.field, outcome_, numbers(instruction.target));
      case Instruction::Kind::compute:
        return compute(instruction);
      case Instruction::Kind::check:
        return check(*instruction.node, given);
      case Instruction::Kind::tally:
        return tally((*results_)[instruction.target], given);
      case Instruction::Kind::write:
        return write(instruction.field, given);
    }
  }

  void read(BitField field, const std::array<const Word*, kChunk>& keys, double* out) const {
    if (field.mask == 0) {
      std::fill_n(out, count_, field.low);
      return;
    }
    for (std::size_t i = 0; i < count_; ++i) out[i] = field.read(keys[i]);
  }

  void write(BitField field, const double* values) {
    Word* key = keys_.data();
    const std::size_t words = words_;
    for (const double value : std::span(values, count_)) {
      field.write(key, value);
      key += words;
    }
  }

  void compute(const Instruction& instruction) {
    const Node& node = *instruction.node;
    const double* a = numbers(instruction.operands[0]);
    const double* b = numbers(instruction.operands[1]);
    double* out = numbers(instruction.target);
    if (node.op == Op::table) {
      const ir::Table& table = context_.slice.ssa.tables[node.detail];
      const bool has_column = node.operands[1] != kNoId;
      for (std::size_t i = 0; i < count_; ++i) out[i] = table.at(a[i], has_column ? b[i] : 0);
    } else if (node.op == Op::power) {
      for (std::size_t i = 0; i < count_; ++i) {
        context_.budget.spend(static_cast<Work>(std::clamp<double>(b[i], 0, ir::kMostSteps)));
        out[i] = ir::apply(node.op, node.decimal, a[i], b[i]);
      }
    } else {
      ir::apply(node.op, node.decimal, a, b, numbers(instruction.operands[2]), out, count_);
    }
  }

  void check(const Node& node, const double* values) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (values[i] == 0 || chances_[i] == 0) continue;
      const double code = node.op == Op::check ? code_of_fault(node.detail) : values[i];
      const std::array<Word, kFailureWords> key = {static_cast<Word>(kBatchField.read(from_[i])),
                                                   static_cast<Word>(code)};
      failed_.add(key.data(), std::exchange(chances_[i], 0));
    }
  }

  void tally(States& result, const double* values) const {
    context_.budget.spend(count_ * result.keys().work_to_insert());
    for (std::size_t i = 0; i < count_; ++i) {
      Word key = 0;
      kResultField.write(&key, values[i]);
      result.add(&key, chances_[i]);
    }
  }

  Context& context_;
  const Step& step_;
  const States& states_;
  const Outcomes& outcomes_;
  States& failed_;
  std::vector<States>* results_;
  std::size_t words_;
  States next_;
  /// For one branch.
  Work work_ = 0;

  // The branches of the chunk.
  std::size_t count_ = 0;
  std::array<const Word*, kChunk> from_;
  std::array<const Word*, kChunk> outcome_;
  std::array<double, kChunk> chances_;
  std::vector<Word> keys_;
};

}  // namespace

States take_step(Context& context, const Step& step, const States& states, const Branches& branches,
                 States& failed, std::vector<States>* results) {
  return Stepper(context, step, states, *branches.outcomes, failed, results).run(branches.runs);
}

}  // namespace killdice::exact::rules
