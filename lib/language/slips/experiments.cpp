#include "language/slips/experiments.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "language/checks/walks.hpp"
#include "language/errors.hpp"
#include "language/interpreter/choosing.hpp"
#include "language/interpreter/script.hpp"
#include "language/load.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostSettings = 16;
constexpr int kTrialsAtDefaults = 1000;
constexpr int kTrialsElsewhere = 100;
constexpr std::int64_t kStepsInTrial = 100'000;
constexpr std::int64_t kStepsAtDefaults = 2'000'000;
constexpr std::int64_t kStepsElsewhere = 200'000;
/// Of the die whose throws are the keys of a shuffle.
constexpr int kMarkerSides = 1000;

using Site = std::tuple<int, int, int>;
Site site_of(const Position& at) { return {at.file, at.line, at.column}; }

template <class Node>
ExprPtr marker_expr(int marker, Node node) {
  return std::make_unique<Expr>(Expr{{0, -1 - marker, 1}, std::move(node)});
}

ExprPtr marker_call(int marker, Builtin builtin, ExprPtr first, ExprPtr second = nullptr) {
  Call call{.name = "", .arguments = {}, .builtin = builtin};
  call.arguments.push_back({"", {}, std::move(first), 0});
  if (second) call.arguments.push_back({"", {}, std::move(second), 1});
  return marker_expr(marker, std::move(call));
}

/// A marker is a throw that is put into the copy, on a line below 0, for the thrower to notice.
ExprPtr marker_throw(int marker) {
  return marker_call(marker, Builtin::roll, marker_expr(marker, DiceLiteral{1, kMarkerSides}));
}

/// Each place in the file has its own tape of throws, so a trial can be played again with the same
/// dice even if some throws are skipped.
class TapedThrower final : public Thrower {
 public:
  explicit TapedThrower(const Machine& machine) : machine_(machine) {}

  void start_trial() {
    tapes_.clear();
    marks.clear();
    shuffled = std::nullopt;
  }

  void rewind() {
    for (auto& [place, tape] : tapes_) tape.next = 0;
  }

  int roll(const Die& die) override {
    if (machine_.at->line >= 0)
      return static_cast<int>(taped(die.faces(), [&] { return fresh_->roll(die); }));
    const int marker = -1 - machine_.at->line;
    ++marks[marker];
    return marker == shuffled ? fresh_->roll(die) : 0;
  }

  ChanceSample chance(double percent) override {
    const double thrown = taped(0, [&] { return fresh_->chance(percent).thrown; });
    return {thrown < percent, thrown};
  }

  /// Throws at these places, or in calls from them, fall the same way all through a trial. So it
  /// cannot matter which round of a shuffled loop gets which.
  const std::set<Site>* held = nullptr;
  /// The marker whose throws are random. The others' are all alike.
  std::optional<int> shuffled;
  /// How often each marker has been thrown.
  std::map<int, int> marks;

 private:
  struct Tape {
    std::vector<double> throws;
    std::size_t next = 0;
  };

  template <class Throw>
  double taped(int faces, const Throw& afresh) {
    const auto holds = [&](const Position* at) {
      return held != nullptr && at != nullptr && held->contains(site_of(*at));
    };
    bool is_held = holds(machine_.at);
    for (int level = 1; level <= machine_.depth; ++level)
      is_held |= holds(machine_.calls[level].from);
    Tape& tape = tapes_[{site_of(*machine_.at), faces, is_held}];
    if (tape.next == tape.throws.size()) tape.throws.push_back(afresh());
    return tape.throws[is_held ? 0 : tape.next++];
  }

  const Machine& machine_;
  std::unique_ptr<Thrower> fresh_ = random_thrower({});
  std::map<std::tuple<Site, int, bool>, Tape> tapes_;
};

/// Plays the copy at one setting, until its steps are spent.
class Bench {
 public:
  Bench(const Setup& setup, std::int64_t steps)
      : machine_(setup), thrower_(machine_), steps_left_(steps) {
    machine_.thrower = &thrower_;
    machine_.choosing = &choosing_;
  }

  TapedThrower& thrower() { return thrower_; }
  bool is_spent() const { return steps_left_ <= 0; }

  /// The results, with an ending as its word's place in the script. Empty after a fault.
  std::vector<double> play() {
    machine_.begin_trial(kStepsInTrial);
    std::vector<double> results;
    try {
      const Value result = machine_.script.play->evaluate(machine_, nullptr);
      if (result.is(Type::result)) {
        for (const Value value : result.list().items()) results.push_back(as_number(value));
      }
    } catch (const Mistake&) {
      steps_left_ -= kStepsInTrial / kTrialsElsewhere;  // a run will report it, if it is real
    }
    steps_left_ -= kStepsInTrial - machine_.steps_left;
    return results;
  }

 private:
  double as_number(Value value) {
    if (value.is_number()) return value.number();
    return value.is(Type::word) ? words_.emplace(value.word(), words_.size()).first->second : 0;
  }

  Machine machine_;
  TapedThrower thrower_;
  Choosing choosing_{nullptr};
  std::int64_t steps_left_;
  std::map<std::string, double> words_;
};

/// A few of the values that a parameter allows besides its default.
std::vector<model::Value> other_values(const model::Parameter& parameter) {
  constexpr int kStep = 3;
  const model::Domain& domain = parameter.domain;
  std::vector<model::Value> values = domain.choices;
  values.insert(values.end(), domain.words.begin(), domain.words.end());
  if (domain.type == model::Type::flag) values = {false, true};
  const std::optional<double> usual = model::number_in(parameter.default_value);
  if (usual && values.empty()) {
    for (const double near : {2 * *usual + kStep, *usual / kStep}) {
      const double value = std::clamp(near, domain.ranges[0].low, domain.ranges[0].high);
      domain.ranges[0].whole ? values.emplace_back(static_cast<int>(value))
                             : values.emplace_back(value);
    }
  }
  std::erase(values, parameter.default_value);
  return values;
}

/// The defaults, and then one change to them at a time. The last parameters are a house rule's, so
/// they come first.
std::vector<std::vector<model::Value>> settings_to_try(const Rulebook& rulebook) {
  std::vector<std::vector<model::Value>> settings = {model::defaults_of(rulebook.parameters)};
  for (std::size_t place = rulebook.parameters.size(); place-- > 0;) {
    for (model::Value& value : other_values(rulebook.parameters[place])) {
      if (settings.size() == kMostSettings) return settings;
      settings.push_back(settings[0]);
      settings.back()[place] = std::move(value);
    }
  }
  return settings;
}

/// `mark` edits the copy. `trial` gives a marker if it has found a witness.
std::optional<std::size_t> experiment(
    const Rulebook& rulebook, const std::function<void(Program&)>& mark,
    const std::function<std::optional<std::size_t>(Bench&)>& trial) {
  const auto copy = std::make_shared<Rulebook>(
      Rulebook{load_again(rulebook.program), rulebook.parameters, rulebook.metrics,
               rulebook.metric_sources, rulebook.armies, rulebook.unlisted});
  mark(copy->program);
  copy->script = std::make_shared<Script>(copy->program);
  bool is_defaults = true;
  for (const std::vector<model::Value>& values : settings_to_try(rulebook)) {
    const int trials = is_defaults ? kTrialsAtDefaults : kTrialsElsewhere;
    const std::int64_t steps = is_defaults ? kStepsAtDefaults : kStepsElsewhere;
    is_defaults = false;
    const std::shared_ptr<const Setup> setup = try_set_up(copy, copy->values_of(values));
    if (!setup) continue;
    Bench bench(*setup, steps);
    for (int played = 0; played < trials && !bench.is_spent(); ++played) {
      if (const std::optional<std::size_t> found = trial(bench)) return found;
    }
  }
  return std::nullopt;
}

/// Every expression of a function, in an order that is the same for a copy.
std::vector<Expr*> exprs_in(const Function& function) {
  std::vector<Expr*> exprs;
  const std::function<void(Expr&)> add = [&](Expr& expr) {
    exprs.push_back(&expr);
    for_each_child(expr, add);
  };
  for_each_statement(function.body, [&](const Statement& one) { for_each_child(one, add); });
  return exprs;
}

/// Makes `items` into `sorted(items, key=lambda item: MARKER)`. The sort is stable.
void put_in_shuffle(Expr& items, int marker, Function& function) {
  const Name item{"(item)", Scope::local, static_cast<int>(function.locals.size())};
  function.locals.push_back(item.text);
  ExprPtr key = marker_expr(marker, Lambda{marker_expr(marker, item), marker_throw(marker)});
  ExprPtr inner = std::make_unique<Expr>(std::move(items));
  const Position at = inner->at;
  const int height = inner->height + 1;
  items = std::move(*marker_call(marker, Builtin::sorted, std::move(inner), std::move(key)));
  items.at = at;
  items.height = height;
}

}  // namespace

std::optional<std::size_t> find_order_that_matters(const Rulebook& rulebook,
                                                   const std::vector<PoolLoop>& loops) {
  if (loops.empty()) return std::nullopt;
  std::map<const Expr*, int> markers;
  for (const PoolLoop& loop : loops) markers.emplace(loop.items, markers.size());
  const auto mark = [&](Program& copy) {
    for (std::size_t place = 0; place < copy.functions.size(); ++place) {
      const std::vector<Expr*> originals = exprs_in(rulebook.program.functions[place]);
      const std::vector<Expr*> copies = exprs_in(copy.functions[place]);
      for (std::size_t i = 0; i < copies.size(); ++i) {
        if (const auto found = markers.find(originals[i]); found != markers.end())
          put_in_shuffle(*copies[i], found->second, copy.functions[place]);
      }
    }
  };
  // Every throw but a pool's is held, since a later loop may save against what this one has listed.
  std::set<Site> single_throws;
  for_each_expr(rulebook.program, Reach::in_force, [&](const Expr& expr) {
    const auto* call = expr.as<Call>();
    if (call != nullptr && call->has(trait::throws_dice) && call->builtin != Builtin::pool)
      single_throws.insert(site_of(expr.at));
  });
  std::vector<std::set<Site>> rounds(loops.size(), single_throws);
  for (std::size_t i = 0; i < loops.size(); ++i) {
    for (const Expr* part : loops[i].inside) rounds[i].insert(site_of(part->at));
  }
  return experiment(rulebook, mark, [&](Bench& bench) -> std::optional<std::size_t> {
    TapedThrower& thrower = bench.thrower();
    for (int marker = 0; marker < std::ssize(loops) && !bench.is_spent(); ++marker) {
      thrower.start_trial();
      thrower.held = &rounds[marker];
      const std::vector<double> as_sorted = bench.play();
      if (as_sorted.empty() || thrower.marks[marker] < 2) continue;
      thrower.rewind();
      thrower.shuffled = marker;
      const std::vector<double> as_shuffled = bench.play();
      if (!as_shuffled.empty() && as_shuffled != as_sorted) return marker;
    }
    return std::nullopt;
  });
}

std::optional<std::size_t> find_running_off(const Rulebook& rulebook,
                                            const std::vector<int>& functions) {
  if (functions.empty()) return std::nullopt;
  const auto mark = [&](Program& copy) {
    for (int marker = 0; marker < std::ssize(functions); ++marker) {
      Function& function = copy.functions[functions[marker]];
      function.body.push_back({function.at, Evaluate{marker_throw(marker)}});
    }
  };
  return experiment(rulebook, mark, [](Bench& bench) -> std::optional<std::size_t> {
    bench.thrower().start_trial();
    bench.play();
    const std::map<int, int>& marks = bench.thrower().marks;
    if (marks.empty()) return std::nullopt;
    return marks.begin()->first;
  });
}

}  // namespace killdice::language
