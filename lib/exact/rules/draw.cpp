#include "exact/rules/draw.hpp"

#include <algorithm>

#include "exact/chances.hpp"
#include "exact/rules/plan.hpp"
#include "language/compiler/menu.hpp"

namespace killdice::exact::rules {
namespace {

constexpr Work kWorkForADraw = 100;
constexpr Work kWorkForAFace = 10;
constexpr Work kWorkForAFact = 20;

class Draw final : public Kernel {
 public:
  Draw(Context& context, Id draw)
      : Kernel(shape_of(context.slice, context.slice.ssa.inputs_of_draw(draw)),
               {{Layout().place(context.slice.nodes[draw])}}, context.budget),
        context_(context),
        node_(context.slice.nodes[draw]) {}

 private:
  Distribution chances_given(const Word* input) {
    const Ssa& ssa = context_.slice.ssa;
    if (node_.op != Op::choice) return chances_of_draw(ssa, node_, input_.fields[1].read(input));
    std::vector<double> told;
    for (const BitField& field : std::span(input_.fields).subspan(1))
      told.push_back(field.read(input));
    budget_.spend(kWorkForAFact * told.size());
    menu_.read(ssa.choices[node_.detail], told);
    const std::span<const double> chances = context_.chooser.weigh(menu_.offer);
    Distribution by_slot(ssa.choices[node_.detail].options);
    for (std::size_t option = 0; option < chances.size(); ++option)
      by_slot[menu_.slots[option]] = chances[option];
    return by_slot;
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
        const Distribution chances = chances_given(inputs_[input]);
        budget_.spend(kWorkForADraw + kWorkForAFace * chances.size());
        for (std::size_t value = 0; value < chances.size(); ++value) {
          if (!budget_.drops(chances[value])) add(static_cast<double>(value), chances[value]);
        }
      }
      runs_[input] = {begin, outcomes_.size()};
    }
  }

  Context& context_;
  const Node& node_;
  language::compiler::Menu menu_;
};

}  // namespace

Distribution chances_of_draw(const Ssa& ssa, const Node& draw, double operand) {
  if (draw.op == Op::chance) {
    const double percent = std::clamp<double>(operand, 0, kPercent);
    return {(kPercent - percent) / kPercent, percent / kPercent};
  }
  const auto whole = static_cast<int>(operand);
  if (draw.op == Op::weighted) return ssa.families[draw.detail]->at(whole);
  if (draw.op == Op::binomial) return binomial(whole, ssa.chances[draw.detail]);
  Distribution even(whole, 1.0 / whole);
  return even;
}

std::unique_ptr<Kernel> draw_kernel(Context& context, Id draw) {
  return std::make_unique<Draw>(context, draw);
}

}  // namespace killdice::exact::rules
