#pragma once

#include <vector>

#include "model/key.hpp"
#include "vector/batch/machine/choices.hpp"

namespace killdice::vector::batch {

/// The model::Key of a value in each active lane, ready for scalar code. It belongs to one level.
class Sight {
 public:
  /// The same in all lanes.
  explicit Sight(model::Key key) : keys_{key} {}
  /// `otherwise` is the fault for what a player cannot see.
  Sight(Machine& m, const Wide& value, const char* otherwise, int depth = 0);

  model::Key operator[](Lane lane) const {
    if (form_ == Form::numbers) return model::key_of(numbers_[lane]);
    if (form_ == Form::codes) return keys_[numbers_[lane] - first_];
    return keys_[form_ == Form::uniform ? 0 : lane];
  }

  /// Gives the active lanes the keys of another.
  void overwrite(Machine& m, const Sight& other);

 private:
  enum class Form : std::uint8_t { uniform, numbers, codes, by_lane };

  void hold(Machine& m, Form form, const Column& numbers);
  void spread_out(Machine& m);
  void read_lists(Machine& m, const Wide& lists, const char* otherwise, int depth);

  Form form_ = Form::uniform;
  /// One for all, one for each code from `first_`, or one for each lane.
  std::vector<model::Key> keys_;
  int first_ = 0;
  Column row_;
  const int* numbers_ = nullptr;
};

/// The value, with a fault if an active lane has something that a player cannot see. It does not
/// look inside lists.
Wide seeable(Machine& m, const Wide& value, const char* otherwise);

}  // namespace killdice::vector::batch
