#include "service/saved/streams.hpp"

#include <algorithm>
#include <utility>

#include "model/digest.hpp"

namespace killdice::service {
namespace {

int first_stream_of(const model::Kind& kind) { return kind.is_built_in() ? 1 : 101; }

/// On every stream, a block's trials are a power of two and at most this.
std::uint64_t largest_block(const runner::Method& method, const model::Kind& kind,
                            std::uint64_t stream) {
  if (method.engine == runner::Engine::reference) return 1 << 12;
  return std::cmp_less_equal(stream, first_stream_of(kind)) ? 1 << 17 : kLargestBlockOfAnyStream;
}

}  // namespace

int stream_for(const runner::Method& method, const runner::Task& task) {
  if (method.engine == runner::Engine::exact) return 0;
  return static_cast<int>(stream_of(task.settings.kind()));
}

std::uint64_t fingerprint(const runner::Method& method, const runner::Task& task, int stream) {
  model::Digest digest;
  digest.add(runner::name_of(method.engine)).add(method.seed).add(task.settings);
  for (const model::Expression& own : task.expressions) digest.add(own.identity);
  digest.add(task.trials).add(task.stage).add(task.share.part).add(task.share.parts);
  return digest.value() + (stream == 0 ? 0 : stream - first_stream_of(task.settings.kind()));
}

std::optional<int> stream_of_entry(std::uint64_t entry, const runner::Method& method,
                                   const runner::Task& task) {
  const int today = stream_for(method, task);
  const std::uint64_t streams_ago = fingerprint(method, task, today) - entry;
  if (streams_ago > 0 && std::cmp_greater_equal(streams_ago, today)) return std::nullopt;
  return today - static_cast<int>(streams_ago);
}

std::uint64_t earliest_stream(const JobSpec& spec) { return spec.is_played ? spec.stream : 1; }

void adopt_former_identity(JobSpec& spec, const std::string& piece) {
  if (piece.empty()) return;
  JobSpec former = spec;
  for (; former.stream >= earliest_stream(spec) && former.stream > 0; --former.stream) {
    // Release 1.0.0 knew a scenario by its name as it was typed.
    for (const model::Digest& inputs :
         {spec.other_inputs, spec.inputs_as_typed.value_or(spec.other_inputs)}) {
      former.other_inputs = inputs;
      if (piece_identity(former.identity(), former.shard) != piece) continue;
      spec = std::move(former);
      return;
    }
  }
}

// A sweep plays at stage 0, so the stages from 1 up are free.
runner::Task sure_share(const runner::Method& method, runner::Task share, std::uint64_t stream) {
  const runner::Share own = std::exchange(share.share, {});
  if (own.parts == 1) return share;
  const std::uint64_t cell = share.trials;
  const std::uint64_t largest = largest_block(method, share.settings.kind(), stream);
  for (std::uint64_t block = 1; block <= largest; block *= 2) {
    const auto trials_before = [&](std::uint64_t part) {
      return std::min(cell, block * runner::Share{part, own.parts}.first_block(cell, block));
    };
    share.trials = std::min(share.trials, trials_before(own.part + 1) - trials_before(own.part));
  }
  share.stage = static_cast<std::uint32_t>(1 + own.part);
  return share;
}

runner::Task rest_of_cell(runner::Task whole, std::uint64_t pieces, std::uint64_t played) {
  whole.trials -= played;
  whole.stage = static_cast<std::uint32_t>(1 + pieces);
  return whole;
}

}  // namespace killdice::service
