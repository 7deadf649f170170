#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "run/task.hpp"
#include "service/core/job_spec.hpp"

// Going on with a job that was begun on an earlier stream, of a built-in kind or of a rules file.
// Its saved trials are kept, and the rest are played on today's stream, at addresses that the job
// has not used. Nothing here needs the engine of that stream, or the size of its blocks.
namespace killdice::service {

inline constexpr std::uint64_t kLargestBlockOfAnyStream = 1 << 23;

/// The stream on which this release plays a task; 0 for exact odds, which have none.
int stream_for(const runner::Method& method, const runner::Task& task);

/// A hash of all that decides a task's counts, so that a journal's entry is never taken for another
/// task's. It goes up by one with each stream, so an entry also says which it was played on.
std::uint64_t fingerprint(const runner::Method& method, const runner::Task& task, int stream);

/// The stream of the entry with this fingerprint. Empty if it is not the task's, on today's stream
/// or an earlier one.
std::optional<int> stream_of_entry(std::uint64_t entry, const runner::Method& method,
                                   const runner::Task& task);

/// The earliest stream on which the same job may have been begun.
std::uint64_t earliest_stream(const JobSpec& spec);

/// If an earlier release would have given the job this `piece_identity`, makes it the job's. So a
/// job goes on under the identity that it began with, which its other pieces have too.
void adopt_former_identity(JobSpec& spec, const std::string& piece);

/// What a piece that was begun on an earlier stream plays in place of its share of a cell. Pieces
/// share out whole blocks, and the size of that stream's is not known. So this has the fewest
/// trials that the share can have had, and a stage of its own. A whole cell is left as it is.
runner::Task sure_share(const runner::Method& method, runner::Task share, std::uint64_t stream);

/// What `merge` plays of a cell to which the pieces have given only so many trials.
runner::Task rest_of_cell(runner::Task whole, std::uint64_t pieces, std::uint64_t played);

}  // namespace killdice::service
