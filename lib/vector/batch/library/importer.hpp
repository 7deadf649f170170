#pragma once

#include <unordered_map>
#include <vector>

#include "vector/batch/machine/machine.hpp"

namespace killdice::vector::batch {

/// Makes frozen things of what the top level made, each once.
class Importer {
 public:
  explicit Importer(Machine& machine) : m_(machine) {}

  Wide import(Value value);
  /// The same for a die's face, which may have been made in this batch.
  Wide face(Value value);

 private:
  /// A thing is empty until it is filled, so that cycles and long chains need no recursion.
  Wide shell_of(Value value);
  void fill(Value from, const Wide& to);
  void fill_list(const language::List& items, Thing& list);

  Machine& m_;
  std::unordered_map<std::uint64_t, Wide> known_;
  std::vector<Value> unfilled_;
};

}  // namespace killdice::vector::batch
