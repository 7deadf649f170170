// Comprehensions and generators.
#include <algorithm>

#include "language/interpreter/builder.hpp"
#include "language/values/dicts.hpp"
#include "language/values/lists.hpp"

namespace killdice::language {
namespace {

/// A list that is being filtered starts with room for all that might pass, up to this.
constexpr int kMostRoomAhead = 64;

struct Loop {
  Target target;
  Operand items;
  Conditions conditions;
  int cost;

  /// Moves the variable on to the next item that meets the conditions, if there is one.
  [[gnu::always_inline]] bool advance(Machine& machine, Frame frame, Walk& walk) const {
    for (Value item = walk.next(); !item.is_unset(); item = walk.next()) {
      machine.spend(cost, items.node->at);
      target.assign(machine, frame, item);
      if (conditions.test(machine, frame)) return true;
    }
    return false;
  }
};

struct Comprehended : Node {
  std::vector<Loop> loops;
  Operand key, element;
};

/// Goes through the loops, one inside another, a round at a time.
class Rounds final : public Cursor {
 public:
  Rounds(const Comprehended& node, Machine& machine, Frame frame)
      : node_(node),
        machine_(machine),
        frame_(frame),
        walks_(machine.blame(node.at).room_for<Walk>(node.loops.size())) {
    new (walks_) Walk(node.loops[0].items.walk(machine, frame));
  }

  [[gnu::always_inline]] bool advance() {
    while (true) {
      if (!node_.loops[level_].advance(machine_, frame_, walks_[level_])) {
        if (level_ == 0) return false;
        --level_;
      } else if (level_ + 1 == node_.loops.size()) {
        return true;
      } else {
        ++level_;
        new (walks_ + level_) Walk(node_.loops[level_].items.walk(machine_, frame_));
      }
    }
  }

  Value next() override { return advance() ? node_.element(machine_, frame_) : Value::unset(); }

 private:
  const Comprehended& node_;
  Machine& machine_;
  Frame frame_;
  Walk* walks_;
  std::size_t level_ = 0;
};

/// A generator, or a list that is made by more than one loop.
struct Generated final : Comprehended {
  bool is_lazy;

  Walk walk(Machine& machine, Frame frame) const override {
    return is_lazy ? Walk(machine.blame(at).make<Rounds>(*this, machine, frame))
                   : Node::walk(machine, frame);
  }
  Value evaluate(Machine& machine, Frame frame) const override {
    Rounds rounds(*this, machine, frame);
    return Value::of(Type::list, &collect(machine.blame(at), Walk(&rounds)));
  }
};

struct ListOfOneLoop final : Comprehended {
  Value evaluate(Machine& machine, Frame frame) const override {
    const Loop& loop = loops[0];
    Walk items = loop.items.walk(machine, frame);
    List& list = new_list(machine.blame(at), std::min(items.likely_size(), kMostRoomAhead));
    while (loop.advance(machine, frame, items)) {
      const Value item = element(machine, frame);
      push(machine.blame(at), list, item);
    }
    return Value::of(Type::list, &list);
  }
};

struct DictOfLoops final : Comprehended {
  Value evaluate(Machine& machine, Frame frame) const override {
    Rounds rounds(*this, machine, frame);
    Dict& dict = new_dict(machine.blame(at));
    while (rounds.advance()) {
      const Value name = key(machine, frame);
      const Value value = element(machine, frame);
      set_entry(machine.blame(key.node->at), dict, name, value);
    }
    return Value::of(Type::dict, &dict);
  }
};

}  // namespace

const Node& Builder::comprehension(const Comprehension& comprehension, Position at) {
  using Makes = Comprehension::Makes;
  Comprehended* node = nullptr;
  if (comprehension.makes == Makes::dict) {
    node = &add<DictOfLoops>(at);
  } else if (comprehension.makes == Makes::list && comprehension.clauses.size() == 1) {
    node = &add<ListOfOneLoop>(at);
  } else {
    auto& generated = add<Generated>(at);
    generated.is_lazy = comprehension.makes == Makes::generator;
    node = &generated;
  }
  for (const Clause& clause : comprehension.clauses) {
    // Each round of a loop pays for starting the one inside it.
    if (!node->loops.empty()) node->loops.back().cost += cost_of(*clause.items);
    Loop loop{target(*clause.target), operand(*clause.items), {}, cost_of(*clause.target) - 1};
    for (const ExprPtr& condition : clause.conditions) {
      add_conditions(*condition, loop.conditions);
      loop.cost += cost_of(*condition);
    }
    node->loops.push_back(std::move(loop));
  }
  node->key = optional(comprehension.key.get());
  node->element = operand(*comprehension.element);
  node->loops.back().cost +=
      cost_of(*comprehension.element) + (node->key ? cost_of(*comprehension.key) : 0);
  return *node;
}

}  // namespace killdice::language
