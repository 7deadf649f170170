// `choose`. What the players see is worked out along rows. A strategy is then asked lane by lane,
// which a side that takes the usual option has no need of.
#include <algorithm>
#include <map>

#include "language/advice.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ordering.hpp"
#include "vector/batch/library/sights.hpp"
#include "vector/batch/machine/records.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {

struct Player::Menu {
  using Facts = std::vector<std::pair<model::Key, Sight>>;

  Facts seen{};
  Items options{};
  /// For each slot, unless no side has a strategy.
  std::vector<Facts> known{};
};

namespace {

namespace advice = language::advice;
namespace of_choose = language::of_choose;

/// What a `by` has given in the active lanes. They may have records with different fields.
std::vector<std::pair<model::Key, Sight>> facts_in(Machine& m, const Wide& look) {
  std::vector<std::pair<model::Key, Sight>> facts;
  const auto read = [&](const Wide& typed, const auto& add) {
    if (!typed.is(Type::record)) return add(strategy::kItself, typed);
    const language::Shape& shape = *typed.thing().shape;
    for (std::size_t field = 0; field < shape.keys.size(); ++field)
      add(shape.keys[field], read_field(m, typed, shape.numbers[field]));
  };
  if (!look.is_choice() || !look.types().meets(Type::record)) {
    read(look, [&](model::Key name, const Wide& value) {
      facts.emplace_back(name, Sight(m, value, advice::kCannotBeSeen));
    });
    return facts;
  }
  by_option(m, look, [&](const Wide& option) {
    read(option, [&](model::Key name, const Wide& value) {
      auto fact = std::find_if(facts.begin(), facts.end(),
                               [&](const auto& own) { return own.first == name; });
      if (fact == facts.end()) fact = facts.emplace(fact, name, Sight(model::kAbsentKey));
      fact->second.overwrite(m, Sight(m, value, advice::kCannotBeSeen));
    });
    return Wide::none();
  });
  return facts;
}

Column slot_of_usual(Machine& m, const Items& options, const Wide& usual) {
  Few<Column> flags = usual.is_unset() ? Few<Column>() : matches_of(m, options, usual);
  for (std::size_t slot = flags.size(); slot < options.slots.size(); ++slot)
    flags.push_back(options.slots[slot].present);
  const Column slot = m.columns.first_flagged(flags);
  const auto count = static_cast<double>(flags.size());
  m.fault_if(m.columns.equal(slot, count), advice::kUsualIsNoOption);
  return m.columns.minimum(slot, count - 1);
}

/// The first option at which the running total of the chances passes a random fraction.
int option_at(std::span<const double> chances, std::uint64_t bits) {
  double left = static_cast<double>(bits >> 11) * 0x1p-53;
  int taken = 0;
  for (int option = 0; option < std::ssize(chances); ++option) {
    taken = static_cast<int>(left >= 0) & static_cast<int>(chances[option] > 0) ? option : taken;
    left -= chances[option];
  }
  return taken;
}

}  // namespace

Column Player::ask_each_lane(int site, const Column& side, const Menu& menu, const Column& usual) {
  constexpr int kChoresToAnOption = 3;
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  Columns& columns = m_.columns;
  const Column sides = columns.as_row(side, Width::byte);
  const Column usuals = columns.as_row(usual, Width::dword);
  const auto slots = static_cast<int>(menu.options.slots.size());
  std::vector<const Bits*> present;
  present.reserve(slots);
  for (const Slot& slot : menu.options.slots) present.push_back(columns.bits_of(slot.present));
  const Lane* const trials = columns.places_in_batch();
  Column taken = columns.fresh(Width::dword, {0, slots - 1.0});
  int* const out = taken.row()->as<int>();
  std::fill_n(out, columns.length(), 0);

  strategy::Offer offer;
  std::vector<int> slot_of_option(slots);
  std::int64_t options = 0;
  for (const Lane lane : columns.lanes_of(m_.active())) {
    const int usual_slot = out[lane] = usuals.row()->as<int>()[lane];
    offer.begin(model::decision_of(site, sides.row()->as<std::int8_t>()[lane]));
    const model::How how = chooser_.how(offer.decision);
    if (how == model::How::usual) continue;
    for (const auto& [name, sight] : menu.seen) offer.seen.push_back({name, sight[lane]});
    // With no branch on each slot, which would be a coin's throw.
    int count = 0;
    for (int slot = 0; slot < slots; ++slot) {
      offer.usual = slot == usual_slot ? count : offer.usual;
      slot_of_option[count] = slot;
      count += flag_in(present[slot], lane) ? 1 : 0;
    }
    if (count == 1) continue;
    for (const int slot : std::span(slot_of_option).first(count)) {
      if (how == model::How::saved) {
        for (const auto& [name, sight] : menu.known[slot]) offer.add_fact(name, sight[lane]);
      }
      offer.end_option();
    }
    // SplitMix64, in the order of the lanes.
    const int option =
        option_at(chooser_.weigh(offer), model::scrambled(choice_bits_ += kGoldenRatio));
    chooser_.note(option, trials[lane]);
    out[lane] = slot_of_option[option];
    options += offer.options();
  }
  m_.steps += options;
  columns.chores += options * kChoresToAnOption;
  return columns.as_row(taken, width_for(taken.range()));
}

Wide Player::choose(const Expr& expr, const Call& call) {
  Arguments arguments = {expr, call};
  Few<Wide> seen;
  for (const language::Argument& argument : call.arguments) {
    if (const auto* lambda = argument.value->as<language::Lambda>()) {
      arguments.key = lambda;
    } else if (argument.parameter == language::kFurther) {
      seen.push_back(evaluate(*argument.value));
    } else if (argument.parameter <= of_choose::usual) {
      arguments.values[argument.parameter] = evaluate(*argument.value);
    }
  }
  m_.blame(expr.at);
  const auto side_of = [&](const Wide& word) {
    return word.is(Type::word) ? setup_.side_of(word.fixed()) : -1;
  };
  const Column any_side = tabulate(m_, arguments.values[of_choose::side], side_of);
  m_.fault_if(m_.columns.less(any_side, 0), advice::kUnknownSide);
  const Column side = m_.tightened(any_side);
  const auto is_any = [&](model::How how) {
    return chooser_.how(model::decision_of(call.function, static_cast<int>(side.low()))) == how ||
           chooser_.how(model::decision_of(call.function, static_cast<int>(side.high()))) == how;
  };
  const bool has_strategy = is_any(model::How::saved);

  const Wide given =
      require(m_, arguments.values[of_choose::options], kWalkable, advice::kOptionsAreAList);
  if (given.types().are_all(kSequences) && !given.is_choice() &&
      slots_in(given.thing()) <= strategy::kMostOptions) {
    m_.fault_if(m_.columns.negate(has_items(m_, given)), advice::kNoOptions);
  } else {
    const Interval count = m_.columns.extent(size_of(m_, given), m_.active());
    if (count.low == 0) m_.fail(advice::kNoOptions);
    if (count.high > strategy::kMostOptions) m_.fail(advice::kTooManyOptions);
  }

  Menu menu;
  const std::vector<std::string>& names = program_.choices[call.function].site.looks_at;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Wide value = seeable(m_, seen[i], advice::kCannotBeSeen);
    if (has_strategy || value.types().meets(kSequences))
      menu.seen.emplace_back(model::key_of(names[i]), Sight(m_, value, advice::kCannotBeSeen));
  }
  const bool has_by = arguments.key != nullptr;
  if (!has_strategy) arguments.key = nullptr;
  Source source = source_of(expr, given);
  Keyed keyed = collect_keyed(source, arguments);
  m_.blame(expr.at);
  menu.options = std::move(keyed.items);
  menu.known.resize(keyed.keys.size());
  for (std::size_t slot = 0; slot < keyed.keys.size(); ++slot) {
    const Wide& look = keyed.keys[slot];
    if (!has_strategy && (has_by || look.types().are_all(kIntegers | Type::word))) continue;
    m_.when(menu.options.slots[slot].present, [&] {
      if (has_by) {
        menu.known[slot] = facts_in(m_, look);
      } else {
        menu.known[slot].emplace_back(strategy::kItself, Sight(m_, look, advice::kOptionNeedsBy));
      }
    });
  }

  Column slot = slot_of_usual(m_, menu.options, arguments.values[of_choose::usual]);
  if (has_strategy || is_any(model::How::random))
    slot = ask_each_lane(call.function, side, menu, slot);
  return picker_of(m_, menu.options).pick(m_, slot);
}

}  // namespace killdice::vector::batch
