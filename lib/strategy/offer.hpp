#pragma once

#include <span>
#include <vector>

#include "model/key.hpp"

/// Making a choice by a strategy, and learning one. Nothing here knows the rules or an engine.
namespace killdice::strategy {

using model::Key;

inline constexpr int kMostOptions = 10'000;

/// One thing that a player knows.
struct Fact {
  /// That of a keyword or a field; or kItself.
  Key name;
  Key value;

  Key hash() const { return model::scrambled(name + value); }
};
inline constexpr Key kItself = model::key_of("");

/// All that a player knows at a `choose`: a *situation*. A strategy sees nothing else. The order of
/// the facts and of the options is no part of it.
struct Offer {
  int decision = 0;
  /// What is looked at.
  std::vector<Fact> seen{};
  /// What is known of each option in turn, and where each one's facts end.
  std::vector<Fact> facts{};
  std::vector<int> ends{};
  int usual = 0;

  void begin(int its_decision) {
    decision = its_decision;
    seen.clear();
    facts.clear();
    ends.clear();
  }
  /// Each option has some of the first, and then the second.
  void add_fact(Key name, Key value) {
    if (value == model::kAbsentKey) return;
    // Each half is stored by itself, which spares a stall in copying the whole.
    Fact& fact = facts.emplace_back();
    fact.name = name;
    fact.value = value;
  }
  void end_option() { ends.push_back(static_cast<int>(facts.size())); }

  int options() const { return static_cast<int>(ends.size()); }
  std::span<const Fact> facts_of(int option) const {
    const int first = option == 0 ? 0 : ends[option - 1];
    return {facts.data() + first, facts.data() + ends[option]};
  }

  // Hashes. Options that have the same *look* cannot be told apart.

  static Key hash_of(std::span<const Fact> some) {
    Key sum = 0;
    for (const Fact& fact : some) sum += fact.hash();
    return sum;
  }
  Key look(int option) const {
    return model::scrambled(hash_of(facts_of(option)) + (option == usual ? 2 : 1));
  }
  Key context() const { return model::scrambled(hash_of(seen) + 1); }
  Key situation() const {
    Key sum = context();
    for (int option = 0; option < options(); ++option) sum += look(option);
    return model::scrambled(sum);
  }
};

/// Of an option's look within a situation or a context, as a table has it.
constexpr Key entry_key(Key scope, Key look) { return model::scrambled(scope ^ look); }

}  // namespace killdice::strategy
