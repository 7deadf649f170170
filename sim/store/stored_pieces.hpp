#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/piece.hpp"
#include "service/saved/stand_in.hpp"
#include "sim/store/saved_work.hpp"

namespace killdice::sim {

/// The folders of a sharded job, read as one. It keeps no file open, so there may be any number.
class StoredPieces {
 public:
  /// Reads every folder through. Throws InputError, naming the folders or pieces at fault, unless
  /// they are all the pieces of one job, each there once, finished and sound.
  StoredPieces(const std::vector<std::string>& folders, std::stop_token stop);

  const service::StoredJob& job() const { return job_; }
  /// The release that played the pieces. It is this one only if this one played them all.
  const std::string& release() const { return release_; }
  /// The time that the pieces took, added up.
  double seconds() const { return seconds_; }

  /// A cell's result, added up over the pieces. Its stream is the latest of theirs. Any trials that
  /// they have left, by playing a `service::sure_share`, are played now, unless an `earlier` merge
  /// played them. Ask for every cell, in order.
  SavedResult take(std::size_t cell, std::optional<SavedResult> earlier);
  std::uint64_t trials_played() const { return trials_played_; }

 private:
  struct Source {
    std::filesystem::path folder;
    analysis::Piece piece;
    std::unique_ptr<SavedWork> work;
  };

  SavedResult play_the_rest(std::size_t cell, std::uint64_t played);

  std::stop_token stop_;
  service::StoredJob job_;
  std::string release_ = service::version();
  SavedWork::Match match_ = SavedWork::Match::fingerprint;
  std::vector<Source> sources_;
  double seconds_ = 0;
  std::uint64_t trials_played_ = 0;
};

}  // namespace killdice::sim
