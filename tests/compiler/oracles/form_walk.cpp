#include "compiler/oracles/form_walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "ir/arithmetic.hpp"

namespace killdice::testing {
namespace {

using namespace ir;  // NOLINT(google-build-using-namespace)

class FormWalker {
 public:
  FormWalker(const Ssa& ssa, std::uint64_t most_ways, double rarest)
      : ssa_(ssa),
        ways_left_(most_ways),
        rarest_(rarest),
        values_(ssa.nodes.size()),
        ends_(ssa.nodes.size()) {
    found_.odds.distributions.resize(ssa.results.size());
    for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
      if (ssa[id].op == Op::repeat) ends_[ssa[id].operands[1]] = id;
    }
  }

  std::optional<FormOdds> walk() && {
    do {
      if (ways_left_-- == 0) return std::nullopt;
      depth_ = 0;
      weight_ = 1;
      play();
      while (!path_.empty() && ++path_.back().taken == path_.back().chances.size())
        path_.pop_back();
    } while (!path_.empty());
    return std::move(found_);
  }

 private:
  struct Fork {
    dice::Distribution chances;
    std::size_t taken = 0;
  };

  double operand(const Node& node, int place) const {
    return node.operands[place] == kNoId ? 0 : values_[node.operands[place]];
  }

  dice::Distribution chances_of(const Node& draw) const {
    const double given = operand(draw, 1);
    if (draw.op == Op::uniform)
      return dice::Distribution(static_cast<std::size_t>(given), 1 / given);
    if (draw.op == Op::weighted)
      return ssa_.families[draw.detail]->at(static_cast<std::size_t>(given));
    const bool once = draw.op == Op::chance;
    const double each = once ? std::clamp(given / 100, 0.0, 1.0) : ssa_.chances[draw.detail];
    dice::Distribution successes = {1};
    for (int tries = 0; tries < (once ? 1 : given); ++tries) {
      successes = dice::convolve(successes, {1 - each, each});
    }
    return successes;
  }

  double drawn(Id id) {
    const Node& draw = ssa_[id];
    // Nothing may depend on a draw that is not thrown, so each gets an awkward value.
    if (operand(draw, 0) == 0) return (id + ways_left_) % 2 == 0 ? draw.range.low : draw.range.high;
    if (depth_ == path_.size()) path_.push_back({chances_of(draw)});
    const Fork& fork = path_[depth_++];
    weight_ *= fork.chances[fork.taken];
    return static_cast<double>(fork.taken);
  }

  void set(Id id, double value) {
    const Node& node = ssa_[id];
    if (!node.range.holds({value, value}) || (!node.decimal && value != std::floor(value))) {
      throw std::logic_error(
          fmt::format("node {} is {}, which its range does not allow", id, value));
    }
    values_[id] = value;
  }

  /// Gives all the carried nodes of a loop their first or their next values.
  Id carry(Id loop, int operand_place) {
    std::vector<double> next;
    for (Id id = loop + 1; ssa_[id].op == Op::carried; ++id)
      next.push_back(operand(ssa_[id], operand_place));
    for (const double value : next) set(++loop, value);
    return loop;
  }

  void play() {
    for (Id id = 0; id < static_cast<Id>(values_.size()); ++id) {
      const Node& node = ssa_[id];
      if (is_draw(node.op)) {
        const double value = drawn(id);
        if (weight_ < rarest_) return;
        set(id, value);
      } else if (node.op == Op::check) {
        if (operand(node, 0) == 0) continue;
        found_.faults[ssa_.faults[node.detail].at.value().line] += weight_;
        return;
      } else if (node.op == Op::loop) {
        const Id last_carried = carry(id, 0);
        id = operand(node, 0) != 0 ? last_carried : ends_[id];
      } else if (node.op == Op::repeat) {
        const bool again = operand(node, 0) != 0;
        const Id last_carried = carry(node.operands[1], 1);
        if (again) id = last_carried;
      } else if (node.op == Op::constant || node.op == Op::after) {
        set(id, node.op == Op::constant ? node.range.low : operand(node, 0));
      } else if (node.op == Op::table) {
        set(id, ssa_.tables[node.detail].at(operand(node, 0), operand(node, 1)));
      } else {
        set(id, apply(node.op, node.decimal, operand(node, 0), operand(node, 1), operand(node, 2)));
      }
    }
    for (std::size_t i = 0; i < ssa_.results.size(); ++i) {
      found_.odds.distributions[i].add(static_cast<int>(values_[ssa_.results[i]]), weight_);
    }
  }

  const Ssa& ssa_;
  std::uint64_t ways_left_;
  double rarest_;
  std::vector<double> values_;
  /// For each `loop`, its `repeat`.
  std::vector<Id> ends_;
  std::vector<Fork> path_;
  std::size_t depth_ = 0;
  double weight_ = 1;
  FormOdds found_;
};

}  // namespace

std::optional<FormOdds> walk_form(const Ssa& ssa, std::uint64_t most_ways, double rarest) {
  return FormWalker(ssa, most_ways, rarest).walk();
}

}  // namespace killdice::testing
