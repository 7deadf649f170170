#include "sim/store/tally_layout.hpp"

#include <algorithm>
#include <type_traits>

#include "model/errors.hpp"

namespace killdice::sim {

TallyLayout::TallyLayout(const model::Kind& kind, const std::vector<std::string>& names)
    : kind_(kind.shared_from_this()) {
  if (names.empty()) return;
  for (const std::string& name : names) {
    const std::optional<std::size_t> index = kind.find_metric(name);
    if (!index) {
      throw model::InputError("its work counts " + name +
                              ", which this release does not know; use the release that wrote it");
    }
    indices_.push_back(*index);
  }
  for (std::size_t index = 0; index < kind.metrics.size(); ++index) {
    if (std::count(indices_.begin(), indices_.end(), index) == 0) uncounted_.push_back(index);
  }
  differs_ = !uncounted_.empty() || !std::is_sorted(indices_.begin(), indices_.end());
}

void TallyLayout::pack(const model::Kind& kind, model::Outcome& outcome) const {
  if (!changes(kind)) return;
  model::with_histograms(outcome, [&](auto& all) {
    std::decay_t<decltype(all)> packed;
    packed.reserve(all.size());
    for (const std::size_t index : indices_) packed.push_back(all[index]);
    packed.insert(packed.end(), all.begin() + std::ssize(kind.metrics), all.end());
    all = std::move(packed);
  });
}

bool TallyLayout::unpack(const model::Kind& kind, model::Outcome& outcome) const {
  if (!changes(kind)) return true;
  return model::with_histograms(outcome, [&](auto& packed) {
    if (packed.size() < indices_.size()) return false;
    std::decay_t<decltype(packed)> all(kind.metrics.size());
    for (std::size_t i = 0; i < indices_.size(); ++i) all[indices_[i]] = packed[i];
    all.insert(all.end(), packed.begin() + std::ssize(indices_), packed.end());
    packed = std::move(all);
    return true;
  });
}

}  // namespace killdice::sim
