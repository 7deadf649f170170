#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/piece.hpp"
#include "service/commands/sweep/inquiry.hpp"
#include "service/core/manifest.hpp"
#include "sim/store/plan.hpp"
#include "sim/store/saved_work.hpp"

namespace killdice::sim {

/// The folders of a sharded job, read as one. It keeps no file open, so there may be any number.
class StoredPieces {
 public:
  /// Reads every folder through. Throws InputError, naming the folders or pieces at fault, unless
  /// they are all the pieces of one job, each there once, finished and sound.
  StoredPieces(const std::vector<std::string>& folders, const std::stop_token& stop);

  const std::shared_ptr<SweepPlan>& plan() const { return plan_; }
  /// That of the whole job. The inquiry is the one with this plan.
  service::JobSpec job(const service::SweepInquiry& inquiry) const;
  /// The release that played the pieces. It is this one only if this one played them all.
  const std::string& release() const { return release_; }
  /// What to say of counts that this release might not give; empty if there is nothing.
  std::string caveat() const;
  /// The time that the pieces took, added up.
  double seconds() const { return seconds_; }

  /// A cell's result, added up over the pieces. Its stream is the latest of theirs. Ask for every
  /// cell, in order.
  SavedResult take(std::size_t cell);

 private:
  struct Source {
    std::filesystem::path folder;
    analysis::Piece piece;
    std::unique_ptr<SavedWork> work;
  };

  std::shared_ptr<SweepPlan> plan_;
  std::string identity_;
  std::string release_ = service::version();
  /// Empty unless the plan is a `StandIn`'s.
  std::string stored_entries_;
  SavedWork::Match match_ = SavedWork::Match::fingerprint;
  std::vector<Source> sources_;
  double seconds_ = 0;
};

}  // namespace killdice::sim
