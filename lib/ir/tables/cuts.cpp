#include "ir/tables/cuts.hpp"

#include <algorithm>
#include <span>

#include "ir/arithmetic.hpp"
#include "ir/tables/costs.hpp"

namespace killdice::ir {
namespace {

constexpr std::size_t kCutsKept = 4;
/// The most values in a cut of a node that is quick anyway, and of one that is slow.
constexpr double kLargestCut = 64;
constexpr double kLargestSlowCut = 1 << 14;
/// All the cuts that are larger than kLargestCut may have this many values between them.
constexpr double kMostValuesInLargeCuts = 3e7;

/// Leaves that a node might be tabulated by, and the cut of each operand that they come from.
struct Candidate {
  std::array<Id, kMostLeaves> leaves = {kNoId, kNoId, kNoId};
  int leaf_count = 0;
  std::array<const Cut*, 3> parts{};
  double size = 1;
  double score = 0;
};

/// Whether a table by this node may as well be by its first operand.
bool is_transparent(const Ssa& ssa, const Node& node) {
  return node.op == Op::not_ ||
         (node.op == Op::add && !node.decimal && ssa[node.operands[1]].op == Op::constant);
}

class CutFinder {
 public:
  explicit CutFinder(const Ssa& ssa)
      : ssa_(ssa),
        readers_(readers_of(ssa)),
        last_reader_(ssa.nodes.size()),
        flow_(ssa.nodes.size()) {
    found.of.resize(ssa.nodes.size());
    for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
      found.ranges.push_back(ssa[id].range);
      for (const Id operand : ssa[id].operands) {
        if (operand != kNoId) last_reader_[operand] = id;
      }
    }
    for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
      if (is_pure(ssa[id].op) && ssa[id].op != Op::constant) visit(id);
    }
  }

  Cuts found;

 private:
  int size_of(Id leaf) const { return static_cast<int>(found.ranges[leaf].size()); }

  /// Adds a part's leaves to a candidate's. False if they are too many.
  bool join(Candidate& candidate, const Cut& part, double largest) const {
    for (const Id leaf : std::span(part.leaves).first(part.leaf_count)) {
      const auto end = candidate.leaves.begin() + candidate.leaf_count;
      if (std::find(candidate.leaves.begin(), end, leaf) != end) continue;
      candidate.size *= found.ranges[leaf].size();
      if (candidate.leaf_count == kMostLeaves || candidate.size > largest) return false;
      int place = candidate.leaf_count++;
      for (; place > 0 && candidate.leaves[place - 1] > leaf; --place) {
        candidate.leaves[place] = candidate.leaves[place - 1];
      }
      candidate.leaves[place] = leaf;
      candidate.score += flow_[leaf];
    }
    return true;
  }

  /// Tries every cut of this operand and of those after it. An operand may also be a leaf itself.
  void combine(const Node& node, std::size_t operand, const Candidate& so_far, double largest) {
    if (operand == node.operands.size() || node.operands[operand] == kNoId) {
      const auto is_same = [&](const Candidate& other) { return other.leaves == so_far.leaves; };
      if (std::any_of(candidates_.begin(), candidates_.end(), is_same)) return;
      candidates_.push_back(so_far);
      candidates_.back().score += rough_table_cost(so_far.size, so_far.leaf_count);
      return;
    }
    const Id id = node.operands[operand];
    if (found.ranges[id].is_point()) return combine(node, operand + 1, so_far, largest);
    const auto try_part = [&](const Cut& part, const Cut* source) {
      Candidate candidate = so_far;
      candidate.parts[operand] = source;
      if (join(candidate, part, largest)) combine(node, operand + 1, candidate, largest);
    };
    for (const Cut& cut : found.of[id]) {
      if (!cut.values.empty()) try_part(cut, &cut);
    }
    const bool is_seen_through = is_transparent(ssa_, ssa_[id]) && !found.of[id].empty();
    if (!ssa_[id].decimal && !is_seen_through) try_part({{id, kNoId, kNoId}, 1}, nullptr);
  }

  /// An operand's value for every choice of values of the candidate's leaves.
  const double* spread(const Candidate& candidate, Id id, const Cut* part,
                       std::vector<double>& out) const {
    if (part != nullptr && part->leaves == candidate.leaves) return part->values.data();
    out.resize(static_cast<std::size_t>(candidate.size));
    if (id == kNoId || found.ranges[id].is_point()) {
      std::fill(out.begin(), out.end(), id == kNoId ? 0 : found.ranges[id].low);
      return out.data();
    }
    std::array<int, kMostLeaves> sizes = {1, 1, 1};
    std::array<int, kMostLeaves> strides = {0, 0, 0};
    for (int i = candidate.leaf_count, to = kMostLeaves, stride = 1; i-- > 0;) {
      const Id leaf = candidate.leaves[i];
      sizes[--to] = size_of(leaf);
      if (part == nullptr ? leaf == id
                          : std::count(part->leaves.begin(), part->leaves.end(), leaf) > 0) {
        strides[to] = stride;
        stride *= sizes[to];
      }
    }
    double* next = out.data();
    const double low = found.ranges[id].low;
    for (int i = 0; i < sizes[0]; ++i) {
      for (int j = 0; j < sizes[1]; ++j) {
        for (int k = 0, at = i * strides[0] + j * strides[1]; k < sizes[2]; ++k, at += strides[2]) {
          *next++ = part != nullptr ? part->values[at] : low + at;
        }
      }
    }
    return out.data();
  }

  /// Drops the leaves that make no difference.
  void drop_idle_leaves(Cut& cut) const {
    std::size_t stride = 1;
    for (int i = cut.leaf_count; i-- > 0;) {
      const std::size_t block = stride * size_of(cut.leaves[i]);
      std::vector<double>& values = cut.values;
      bool matters = false;
      for (std::size_t start = 0; start < values.size() && !matters; start += block) {
        const double* const first = &values[start];
        matters = !std::equal(first + stride, first + block, first);
      }
      if (matters) {
        stride = block;
        continue;
      }
      const std::size_t kept = values.size() / block * stride;
      for (std::size_t at = 0; at < kept; ++at)
        values[at] = values[at / stride * block + at % stride];
      values.resize(kept);
      std::copy(cut.leaves.begin() + i + 1, cut.leaves.end(), cut.leaves.begin() + i);
      cut.leaves.back() = kNoId;
      --cut.leaf_count;
    }
  }

  Cut evaluate(const Node& node, const Candidate& candidate) {
    std::array<const double*, 3> in{};
    for (std::size_t i = 0; i < in.size(); ++i) {
      const bool is_read = node.operands[i] != kNoId || (node.op == Op::table && i == 1);
      in[i] =
          is_read ? spread(candidate, node.operands[i], candidate.parts[i], scratch_[i]) : in[0];
    }
    Cut cut = {candidate.leaves, candidate.leaf_count,
               std::vector<double>(static_cast<std::size_t>(candidate.size))};
    if (node.op == Op::table) {
      const Table& table = ssa_.tables[node.detail];
      for (std::size_t i = 0; i < cut.values.size(); ++i)
        cut.values[i] = table.at(in[0][i], in[1][i]);
    } else {
      apply(node.op, node.decimal, in[0], in[1], in[2], cut.values.data(), cut.values.size());
    }
    drop_idle_leaves(cut);
    return cut;
  }

  void narrow_by_operands(Id id) {
    const Node& node = ssa_[id];
    std::array<Interval, 3> in{};
    for (std::size_t i = 0; i < in.size() && node.operands[i] != kNoId; ++i) {
      in[i] = found.ranges[node.operands[i]];
    }
    if (node.op == Op::table) return;
    found.ranges[id] = within(apply(node.op, node.decimal, in[0], in[1], in[2]), node.range);
  }

  void visit(Id id) {
    const Node& node = ssa_[id];
    narrow_by_operands(id);
    const double plain = plain_cost(ssa_, node, found.ranges);
    const bool may_be_large = is_slow(plain) && large_values_ < kMostValuesInLargeCuts;
    candidates_.clear();
    combine(node, 0, {}, may_be_large ? kLargestSlowCut : kLargestCut);
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const Candidate& a, const Candidate& b) { return a.score < b.score; });

    std::vector<Cut>& cuts = found.of[id];
    cuts.reserve(std::min(kCutsKept, candidates_.size()));
    int large = 0;
    for (const Candidate& candidate : candidates_) {
      if (cuts.size() == kCutsKept || found.ranges[id].is_point()) break;
      if (candidate.size > kLargestCut && ++large > 2) continue;
      if (candidate.size > kLargestCut) large_values_ += candidate.size;
      Cut cut = evaluate(node, candidate);
      const auto [least, most] = std::minmax_element(cut.values.begin(), cut.values.end());
      found.ranges[id] = within({*least, *most}, found.ranges[id]);
      const auto is_same = [&](const Cut& other) { return other.leaves == cut.leaves; };
      if (std::none_of(cuts.begin(), cuts.end(), is_same)) cuts.push_back(std::move(cut));
    }

    double best = plain;
    for (const Id operand : node.operands) best += operand == kNoId ? 0 : flow_[operand];
    for (Cut& cut : cuts) {
      double flow = cut.cost = table_cost(cut, node.decimal, found.ranges[id], found.ranges);
      for (const Id leaf : std::span(cut.leaves).first(cut.leaf_count)) flow += flow_[leaf];
      best = std::min(best, flow);
    }
    flow_[id] = found.ranges[id].is_point()  ? 0
                : is_transparent(ssa_, node) ? best
                                             : best / readers_[id];

    // A large table of decimals is only a step on the way.
    for (const Id operand : node.operands) {
      if (operand == kNoId || !ssa_[operand].decimal || last_reader_[operand] != id) continue;
      for (Cut& cut : found.of[operand]) {
        if (cut.values.size() > kLargestShuffled) cut.values = std::vector<double>();
      }
    }
  }

  const Ssa& ssa_;
  std::vector<double> readers_;
  std::vector<Id> last_reader_;
  /// The "area flow" of each node: the cost of working it out, shared among its readers.
  std::vector<double> flow_;
  std::vector<Candidate> candidates_;
  std::array<std::vector<double>, 3> scratch_;
  double large_values_ = 0;
};

}  // namespace

std::vector<double> readers_of(const Ssa& ssa) {
  std::vector<double> readers(ssa.nodes.size());
  for (const Id result : ssa.results) ++readers[result];
  for (const Node& node : ssa.nodes) {
    if (node.op == Op::carried) ++readers[node.operands[1]];
  }
  for (auto id = static_cast<Id>(ssa.nodes.size()); id-- > 0;) {
    const Node& node = ssa[id];
    for (const Id operand : std::span(node.operands).first(node.op == Op::carried ? 1 : 3)) {
      if (operand != kNoId) readers[operand] += is_transparent(ssa, node) ? readers[id] : 1;
    }
  }
  return readers;
}

Cuts find_cuts(const Ssa& ssa) { return CutFinder(ssa).found; }

}  // namespace killdice::ir
