#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "sim/store/manifest.hpp"
#include "sim/store/saved_work.hpp"
#include "sim/sweep/piece.hpp"

namespace killdice::sim {

/// The folders of a sharded job, read as one.
class StoredPieces {
 public:
  /// Reads every folder through. Throws InputError, naming the folders or pieces at fault, unless
  /// they are all the pieces of one job, each there once, finished and sound.
  StoredPieces(const std::vector<std::string>& folders, const std::stop_token& stop);

  const SweepPlan& plan() const { return *plan_; }
  /// The time that the pieces took, added up.
  double seconds() const { return seconds_; }

  /// A cell's result, added up over the pieces. Ask for every cell, in order.
  runner::CellResult take(std::size_t cell);

 private:
  struct Source {
    std::filesystem::path folder;
    Piece piece;
    std::unique_ptr<SavedWork> work;
  };

  std::unique_ptr<SweepPlan> plan_;
  std::vector<Source> sources_;
  double seconds_ = 0;
};

}  // namespace killdice::sim
