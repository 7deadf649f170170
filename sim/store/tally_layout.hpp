#pragma once

#include <string>
#include <vector>

#include "model/kind.hpp"

namespace killdice::sim {

/// Which metric each histogram of a journal's tallies stands for. A folder keeps their names, so
/// its work still opens when a later release has given the kind more metrics.
class TallyLayout {
 public:
  /// For a journal whose tallies have these metrics, and then any tests. Throws InputError if the
  /// kind lacks one. With no names, they are the kind's own.
  TallyLayout(const model::Kind& kind, const std::vector<std::string>& names);

  /// The kind's metrics that the journal does not have, in order.
  const std::vector<std::size_t>& uncounted() const { return uncounted_; }

  /// From the kind's order to the journal's, and back, with an empty histogram for each that is
  /// uncounted. They do nothing to a result of another kind. `unpack` gives false if there are too
  /// few histograms.
  void pack(const model::Kind& kind, model::Outcome& outcome) const;
  bool unpack(const model::Kind& kind, model::Outcome& outcome) const;

 private:
  bool changes(const model::Kind& kind) const { return differs_ && kind == *kind_; }

  model::SharedKind kind_;
  /// For each of the journal's metrics, its index in the kind.
  std::vector<std::size_t> indices_;
  std::vector<std::size_t> uncounted_;
  bool differs_ = false;
};

}  // namespace killdice::sim
