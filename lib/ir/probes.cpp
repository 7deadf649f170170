#include "ir/reach.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "ir/arithmetic.hpp"

namespace killdice::ir {
namespace {

constexpr int kProbes = 16;
/// Of one probe. A loop that was entered against its guard may never end.
constexpr int kMostProbeSteps = 20'000;

bool is_test(const Node& node) {
  return node.op == Op::less || node.op == Op::equal || node.op == Op::chance;
}

class Prober {
 public:
  explicit Prober(const Ssa& ssa)
      : ssa_(ssa),
        values_(ssa.nodes.size()),
        found_{std::vector<Interval>(ssa.nodes.size()), std::vector<double>(ssa.results.size())} {}

  void play() {
    int depth = 0;
    int steps_left = kMostProbeSteps + static_cast<int>(values_.size());
    for (Id id = 0; id < static_cast<Id>(values_.size()) && steps_left > 0; ++id, --steps_left) {
      const Node& node = ssa_[id];
      const auto [a, b, c] = node.operands;
      if (node.op == Op::loop) {
        ++depth;
      } else if (node.op == Op::repeat) {
        const bool again = at(a) != 0;
        const Id last_carried = end_round(b);
        if (again) id = last_carried;
        depth -= again ? 0 : 1;
      } else {
        const double value =
            is_test(node) && depth == 0 ? std::floor(2 * fraction()) : value_of(node);
        values_[id] = std::clamp(value, node.range.low, node.range.high);
      }
      if (node.op == Op::after && is_guarded(ssa_[ssa_[b].operands[1]])) {
        const double move = at(id) - at(ssa_[a].operands[0]);
        found_.moves[id] = hull(found_.moves[id], {move, move});
      }
    }
    for (std::size_t i = 0; i < ssa_.results.size() && steps_left > 0; ++i)
      found_.result_sizes[i] = std::max(found_.result_sizes[i], std::abs(at(ssa_.results[i])));
  }

  Probes take() && { return std::move(found_); }

 private:
  bool is_guarded(const Node& loop) const { return !ssa_[loop.operands[0]].range.is_point(); }
  double at(Id id) const { return id == kNoId ? 0 : values_[id]; }

  /// From 0 up to 1. The standard fixes this generator's numbers, so every machine agrees.
  double fraction() { return static_cast<double>(bits_()) / std::minstd_rand::modulus; }

  /// Gives the loop's carried nodes their next values, and says which is the last of them.
  Id end_round(Id loop) {
    next_.clear();
    for (Id id = loop + 1; ssa_[id].op == Op::carried; ++id)
      next_.push_back(at(ssa_[id].operands[1]));
    std::copy(next_.begin(), next_.end(), values_.begin() + loop + 1);
    return loop + static_cast<Id>(next_.size());
  }

  double value_of(const Node& node) {
    const auto [a, b, c] = node.operands;
    if (node.op >= Op::add && node.op <= Op::select)
      return apply(node.op, node.decimal, at(a), at(b), at(c));
    if (node.op == Op::table) return ssa_.tables[node.detail].at(at(a), at(b));
    if (node.op == Op::carried || node.op == Op::after) return at(a);
    if (node.op == Op::uniform) return std::floor(at(b) * fraction());
    if (node.op == Op::chance) return 100 * fraction() < at(b) ? 1 : 0;
    // Its mean will do, rounded at random.
    if (node.op == Op::binomial) return std::floor(at(b) * ssa_.chances[node.detail] + fraction());
    if (node.op != Op::weighted) return node.range.low;
    const Family& family = *ssa_.families[node.detail];
    const auto last = static_cast<double>(family.size() - 1);
    double left = fraction();
    double face = 0;
    for (const double chance : family[static_cast<std::size_t>(std::clamp(at(b), 0.0, last))]) {
      left -= chance;
      face += left > 0 ? 1 : 0;
    }
    return face;
  }

  const Ssa& ssa_;
  std::minstd_rand bits_;
  std::vector<double> values_;
  std::vector<double> next_;
  Probes found_;
};

}  // namespace

Probes probe(const Ssa& ssa) {
  Prober prober(ssa);
  for (int played = 0; played < kProbes; ++played) prober.play();
  return std::move(prober).take();
}

}  // namespace killdice::ir
