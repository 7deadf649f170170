#pragma once

#include <string>
#include <vector>

#include "service/core/front_end.hpp"

namespace killdice::service {

/// Hears of each cell of a job that has choices, and then says how its sides played.
class PlayersSeen {
 public:
  /// `was_learned` is false for a cell whose best play was solved for.
  void add(const model::Settings& settings, bool was_learned);

  /// Empty if there was no such cell. A strategy that was learned is first tried against a fresh
  /// reply, if that is wanted: in each of two cells, or in the first of more. Throws Stopped.
  std::string account(FrontEnd& front, const runner::Method& method, bool tries_replies) const;

 private:
  /// The cells of one game that were played in one way.
  struct Group {
    /// The first few that differ; of those that were learned, once there is one.
    std::vector<model::Settings> cells{};
    bool has_learned = false;
    bool has_solved = false;
  };

  static std::string account_of(const Group& group, FrontEnd& front, const runner::Method& method,
                                bool tries_replies);

  std::vector<Group> groups_;
};

}  // namespace killdice::service
