#include "vector/batch/machine/coder.hpp"

#include <algorithm>

#include "vector/batch/machine/choices.hpp"

namespace killdice::vector::batch {

bool Coder::adopts(const Ref<Options>& other) {
  if (options_) {
    const auto are_one = [](const Wide& a, const Wide& b) { return a.identity() == b.identity(); };
    const auto [ours, theirs] = std::mismatch(options_->all.begin(), options_->all.end(),
                                              other->all.begin(), other->all.end(), are_one);
    if (theirs == other->all.end()) {
      agreed_ = other->serial;
      return true;
    }
    if (ours != options_->all.end()) return false;
  }
  options_ = other;
  return true;
}

Column Coder::codes_of(const Wide& value) {
  if (!value.is_choice()) return code_of(value);
  if (adopts(value)) return value.choice().code;
  return tabulate(m_, value, [&](const Wide& option) { return code_of(option); });
}

int Coder::code_of(const Wide& option) {
  if (const int code = find(option); code >= 0) return code;
  if (!options_) options_ = m_.store.make_options();
  if (options_->references > 1) {
    // Adding to a shared one would keep this alive for as long as any other choice is.
    const Ref<Options> shared = std::exchange(options_, m_.store.make_options());
    options_->all = shared->all;
    m_.columns.chores += std::ssize(shared->all);
    options_->prune_at = shared->prune_at;
  }
  options_->all.push_back(option);
  const int code = kFirstOption + static_cast<int>(options_->all.size()) - 1;
  if (option.is_thing() && m_.listed == options_->serial) note(option.thing(), code);
  return code;
}

int Coder::find(const Wide& option) {
  if (option.is_number()) return static_cast<int>(type_codes(option).low());
  if (!options_) return -1;
  const std::vector<Wide>& all = options_->all;
  if (!option.is_thing()) {
    const auto is_it = [&](const Wide& other) { return other.identity() == option.identity(); };
    const auto found = std::find_if(all.begin(), all.end(), is_it);
    return found == all.end() ? -1 : kFirstOption + static_cast<int>(found - all.begin());
  }
  if (std::exchange(m_.listed, options_->serial) != options_->serial) {
    for (int place = 0; place < std::ssize(all); ++place) {
      if (all[place].is_thing()) note(all[place].thing(), kFirstOption + place);
    }
  }
  return option.thing().listed_in == options_->serial ? option.thing().code : -1;
}

void Coder::note(Thing& thing, int code) const {
  thing.listed_in = options_->serial;
  thing.code = code;
}

}  // namespace killdice::vector::batch
