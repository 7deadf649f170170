#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace killdice::vector {

/// Keeps tables that are slow to build, so that the cells of a sweep share them.
template <class Key, class Value>
class Memo {
 public:
  /// The value for `key`, from `build()` if it is not at hand.
  template <class Build>
  std::shared_ptr<const Value> get(const Key& key, const Build& build) {
    const std::lock_guard lock(mutex_);
    if (kept_.size() >= kMostKept) kept_.clear();
    std::shared_ptr<const Value>& value = kept_[key];
    if (!value) value = std::make_shared<const Value>(build());
    return value;
  }

 private:
  static constexpr std::size_t kMostKept = 1024;

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Value>> kept_;
};

/// A value that is built by the first thread to need it.
template <class Value>
class Lazy {
 public:
  template <class Build>
  const Value& get(const Build& build) const {
    std::call_once(once_, [&] { value_ = build(); });
    return value_;
  }

 private:
  mutable std::once_flag once_;
  mutable Value value_;
};

}  // namespace killdice::vector
