#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include "service/commands/sweep/inquiry.hpp"
#include "service/saved/stored_manifest.hpp"

namespace killdice::service {

/// The job that some pieces are of.
struct StoredJob {
  std::shared_ptr<SweepPlan> plan{};
  /// Empty unless the plan is a stand-in; then, the job's `stored_entries`.
  std::string entries{};

  bool is_stand_in() const { return !entries.empty(); }
  /// That of the merged job. The inquiry is the one with this plan.
  JobSpec spec(const SweepInquiry& inquiry) const;
  /// What to say of counts that `release` played and this one might not give; empty if nothing.
  std::string caveat(const std::string& release) const;
};

/// Opens the cells.csv of a piece, counted from 0.
using OpenCells = std::function<std::unique_ptr<std::istream>(std::size_t piece)>;

/// A job as its pieces' folders tell it, with none of its rules or expressions read. So they merge
/// even if this release refuses those, or takes them to mean something else. The plan has the job's
/// cells, metrics and method, and cannot be played.
///
/// `plan` and `manifest` are the first piece's bytes. Throws Malformed or InputError if they do not
/// tell of one job.
StoredJob stand_in_for(std::string_view plan, std::string_view manifest, const OpenCells& open);

}  // namespace killdice::service
