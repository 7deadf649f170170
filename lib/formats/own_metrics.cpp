#include "formats/own_metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/limits.hpp"
#include "formats/measure.hpp"
#include "formats/names.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

/// Each of these lines has failed. One may fail only for want of another, so each is read again
/// with stand-ins for them all: if none is wrong then, they go round in a circle.
[[noreturn]] void refuse_lines(const model::Kind& kind, const std::vector<MetricLine>& failed,
                               model::Expressions known) {
  const auto read = [&](const MetricLine& line, std::string_view body,
                        const model::Expressions& named) {
    return model::at_place(line.place, [&] { return parse_named(kind, line.name, body, named); });
  };
  for (const MetricLine& line : failed) known.push_back(read(line, kind.metrics[0].name, {}));
  for (const MetricLine& line : failed) {
    read({line.place, "own metric in question", ""}, line.body, known);
  }
  throw model::InputError(
      fmt::format("{}: {} depends on a metric that is worked out from itself; break that circle",
                  failed.front().place, failed.front().name));
}

}  // namespace

model::Expressions read_own_metrics(const model::Kind& kind, const model::Expressions& inherited,
                                    const std::vector<MetricLine>& lines) {
  if (lines.empty()) return inherited;
  std::vector<MetricLine> waiting;
  for (const model::Expression& own : inherited) {
    waiting.push_back(
        {lines.front().place + ": in the extended file's " + own.name, own.name, own.body});
  }
  for (const MetricLine& line : lines) {
    std::erase_if(waiting,
                  [&](const MetricLine& old) { return fold(old.name) == fold(line.name); });
    waiting.push_back(line);
    if (waiting.size() <= kMostOwnMetrics) continue;
    throw model::InputError(
        fmt::format("{}: there are more than {} metrics, which is the most; take some out",
                    line.place, kMostOwnMetrics));
  }

  model::Expressions metrics;
  while (!waiting.empty()) {
    std::vector<MetricLine> failed;
    for (const MetricLine& line : waiting) {
      try {
        metrics.push_back(parse_named(kind, line.name, line.body, metrics));
      } catch (const model::InputError&) {
        failed.push_back(line);
      }
    }
    if (failed.size() == waiting.size()) refuse_lines(kind, failed, metrics);
    waiting = std::move(failed);
  }
  return metrics;
}

}  // namespace killdice::formats
