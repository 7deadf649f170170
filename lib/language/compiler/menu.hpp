#pragma once

#include <span>
#include <vector>

#include "ir/form.hpp"
#include "strategy/offer.hpp"

// What a `choice` of the compiled form is told, as a run of numbers. A *fact* is two of them, the
// keys of its name and its value.
//
//   how many things are looked at, and a fact for each
//   the slot of the usual option
//   for each slot: whether it has an option, how many facts are known of that, and those facts
namespace killdice::language::compiler {

/// Those numbers as a strategy takes them.
struct Menu {
  strategy::Offer offer;
  /// The slot of each of its options, which is the value of the `choice` if it is taken.
  std::vector<int> slots;

  void read(const ir::Choice& choice, std::span<const double> told) {
    auto next = told.begin();
    const auto count = [&] { return static_cast<int>(*next++); };
    const auto fact = [&] {
      next += 2;
      return strategy::Fact{model::key_of(next[-2]), model::key_of(next[-1])};
    };
    offer.begin(choice.decision);
    slots.clear();
    for (int left = count(); left > 0; --left) offer.seen.push_back(fact());
    const int usual = count();
    offer.usual = 0;
    for (int slot = 0; slot < choice.options; ++slot) {
      const bool is_present = count() != 0;
      for (int left = count(); left > 0; --left) {
        const auto [name, value] = fact();
        if (is_present) offer.add_fact(name, value);
      }
      if (!is_present) continue;
      if (slot == usual) offer.usual = offer.options();
      offer.end_option();
      slots.push_back(slot);
    }
    // A trial that is about to fail its check for having no options may be asked first.
    if (slots.empty()) {
      offer.end_option();
      slots.push_back(0);
    }
  }
};

}  // namespace killdice::language::compiler
