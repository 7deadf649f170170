#include "ir/induction.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace killdice::ir {
namespace {

constexpr double kNever = -std::numeric_limits<double>::infinity();
/// Past these, a node is taken at its range.
constexpr int kDeepestStep = 400;
constexpr std::size_t kMostStepsSeen = 2000;

/// A node is at most `fixed`, or at most the carried node plus `gain`.
struct Ceiling {
  double fixed = kNever;
  double gain = kNever;
};

/// Finds ceilings. With a sign of -1 it looks at every number upside down, and so finds floors.
class CeilingFinder {
 public:
  CeilingFinder(const Graph& graph, Id carried, double sign, double trusted)
      : graph_(graph), carried_(carried), sign_(sign), trusted_(trusted) {}

  double top(Interval range) const { return sign_ > 0 ? range.high : -range.low; }

  std::int64_t nodes_seen() const { return std::ssize(seen_); }

  Ceiling of(Id id, Interval range, int depth) {
    if (std::abs(top(range)) < trusted_) return {top(range)};
    if (id == carried_) return {kNever, 0};
    if (id < carried_ || graph_[id].decimal || depth > kDeepestStep) return {top(range)};
    auto found = seen_.find(id);
    if (found == seen_.end()) {
      if (seen_.size() > kMostStepsSeen) return {top(range)};
      const Ceiling inside = look_into(graph_[id], depth + 1);
      found = seen_.emplace(id, inside).first;
    }
    return found->second.gain == kNever ? Ceiling{top(range)} : found->second;
  }

 private:
  Ceiling look_into(const Node& node, int depth) {
    const auto [a, b, c] = node.operands;
    const auto plain = [&](Id id) { return of(id, graph_.range(id), depth); };
    const auto raised = [](Ceiling x, double by) { return Ceiling{x.fixed + by, x.gain + by}; };
    const auto higher = [](Ceiling x, Ceiling y) {
      return Ceiling{std::max(x.fixed, y.fixed), std::max(x.gain, y.gain)};
    };
    switch (node.op) {
      case Op::add: {
        const Ceiling first = plain(a);
        return first.gain == kNever ? raised(plain(b), top(graph_.range(a)))
                                    : raised(first, top(graph_.range(b)));
      }
      case Op::subtract:
        return raised(plain(a), top({-graph_.range(b).high, -graph_.range(b).low}));
      case Op::select:
        return higher(of(b, graph_.range_if(b, a, true), depth),
                      of(c, graph_.range_if(c, a, false), depth));
      case Op::minimum:
      case Op::maximum: {
        const Ceiling first = plain(a);
        if ((node.op == Op::maximum) == (sign_ > 0)) return higher(first, plain(b));
        return first.gain == kNever ? plain(b) : first;
      }
      default:
        return {top(node.range)};
    }
  }

  const Graph& graph_;
  Id carried_;
  double sign_;
  double trusted_;
  std::unordered_map<Id, Ceiling> seen_;
};

}  // namespace

Interval range_in_rounds(const Graph& graph, Id carried, Id next, double rounds, double trusted,
                         std::int64_t& nodes_seen) {
  const Interval first = graph.range(graph[carried].operands[0]);
  const Interval plain = hull(first, graph.range(next));
  const auto top = [&](double sign) {
    CeilingFinder finder(graph, carried, sign, trusted);
    const Ceiling step = finder.of(next, graph.range(next), 0);
    nodes_seen += finder.nodes_seen();
    const double most = std::max(finder.top(first), step.fixed) + rounds * std::max(step.gain, 0.0);
    // If a round cannot take it out of its range, that is a proof too.
    const bool stays = finder.top(plain) <= finder.top(graph.range(carried));
    return std::min(most, stays ? finder.top(plain) : beyond(graph[carried].decimal));
  };
  return {0 - top(-1), top(1)};
}

}  // namespace killdice::ir
