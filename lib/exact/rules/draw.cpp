#include "exact/rules/plan.hpp"

#include <algorithm>

#include "exact/chances.hpp"

namespace killdice::exact::rules {
namespace {

constexpr Work kWorkForADraw = 100;
constexpr Work kWorkForAFace = 10;

class Draw final : public Kernel {
 public:
  Draw(const Slice& slice, const Node& node, Budget& budget)
      : Kernel(shape_of(slice, {node.operands.data(), 2}), {{Layout().place(node)}}, budget),
        ssa_(slice.ssa),
        node_(node) {}

 private:
  Distribution chances_given(double operand) const {
    if (node_.op == Op::chance) {
      const double percent = std::clamp<double>(operand, 0, kPercent);
      return {(kPercent - percent) / kPercent, percent / kPercent};
    }
    const auto whole = static_cast<int>(operand);
    if (node_.op == Op::weighted) return ssa_.families[node_.detail]->at(whole);
    if (node_.op == Op::binomial) return binomial(whole, ssa_.chances[node_.detail]);
    Distribution even(whole, 1.0 / whole);
    return even;
  }

  void add(double value, double chance) {
    outcomes_.chances.push_back(chance);
    output_.fields[0].write(&outcomes_.keys.emplace_back(0), value);
  }

  void work_out(std::span<const Index> inputs) override {
    for (const Index input : inputs) {
      const Index begin = outcomes_.size();
      if (input_.fields[0].read(inputs_[input]) == 0) {
        add(node_.range.low, 1);
      } else {
        const Distribution chances = chances_given(input_.fields[1].read(inputs_[input]));
        budget_.spend(kWorkForADraw + kWorkForAFace * chances.size());
        for (std::size_t value = 0; value < chances.size(); ++value) {
          if (!budget_.drops(chances[value])) add(static_cast<double>(value), chances[value]);
        }
      }
      runs_[input] = {begin, outcomes_.size()};
    }
  }

  const Ssa& ssa_;
  const Node& node_;
};

}  // namespace

std::unique_ptr<Kernel> draw_kernel(const Slice& slice, Id draw, Budget& budget) {
  return std::make_unique<Draw>(slice, slice.nodes[draw], budget);
}

}  // namespace killdice::exact::rules
