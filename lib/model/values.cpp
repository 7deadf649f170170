#include "model/values.hpp"

#include <numeric>
#include <utility>

namespace killdice::model {

const Parameter& UnlistedParameters::operator[](std::size_t index) const {
  const std::lock_guard lock(mutex_);
  const auto known = declared_.find(index);
  return (known != declared_.end() ? known : declared_.emplace(index, declare(index)).first)
      ->second;
}

Value Values::operator[](std::size_t index) const {
  if (index < listed_.size()) return listed_[index];
  const auto found = set_.find(index - listed_.size());
  return found != set_.end() ? found->second : unlisted_->usual(index - listed_.size(), listed_);
}

void Values::set(std::size_t index, Value value) {
  (index < listed_.size() ? listed_[index] : set_[index - listed_.size()]) = std::move(value);
}

std::map<std::size_t, Value> Values::changed() const {
  std::map<std::size_t, Value> all;
  for (const auto& [index, value] : set_) {
    // A count holds whatever the army's list becomes, so it matters even if the list agrees.
    if (index >= unlisted_->cells() || value != unlisted_->usual(index, listed_))
      all.emplace(index, value);
  }
  return all;
}

std::vector<std::size_t> Values::to_list() const {
  std::vector<std::size_t> indices(listed_.size());
  std::iota(indices.begin(), indices.end(), 0);
  for (const auto& [index, value] : changed()) indices.push_back(listed_.size() + index);
  return indices;
}

const Parameter* Values::unlisted(std::size_t index) const {
  return index < listed_.size() ? nullptr : &(*unlisted_)[index - listed_.size()];
}

std::vector<Value> defaults_of(const std::vector<Parameter>& parameters) {
  std::vector<Value> values;
  values.reserve(parameters.size());
  for (const Parameter& parameter : parameters) values.push_back(parameter.default_value);
  return values;
}

}  // namespace killdice::model
