#pragma once

#include "vector/batch/machine/machine.hpp"

namespace killdice::vector::batch {

/// Gives each value its codes in one Options, to which it adds what is new.
class Coder {
 public:
  explicit Coder(Machine& m) : m_(m) {}

  const Ref<Options>& options() const { return options_; }

  /// Whether the value's codes will do as they are, which they will if one Options begins with all
  /// of the other. It is true more often before anything has been added.
  bool adopts(const Wide& value) {
    if (!value.is_choice()) return true;
    const Ref<Options>& other = value.choice().options;
    return !other || other == options_ || other->serial == agreed_ || adopts(other);
  }
  /// A choice that it has not adopted must belong to the present level.
  Column codes_of(const Wide& value);
  /// These two are of what is no choice. The second gives -1 if it has no code yet.
  int code_of(const Wide& option);
  int find(const Wide& option);

 private:
  bool adopts(const Ref<Options>& other);
  void note(Thing& thing, int code) const;

  Machine& m_;
  Ref<Options> options_;
  /// The serial of the last other Options that these were found to begin with.
  std::uint64_t agreed_ = 0;
};

}  // namespace killdice::vector::batch
