#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/parameter.hpp"

namespace killdice::model {

/// Parameters that are too many to list, such as a sheet's cells. Each has a fixed index, and is
/// declared when it is first asked for. Threads may share this.
class UnlistedParameters {
 public:
  virtual ~UnlistedParameters() = default;

  /// By a name as it may be typed.
  virtual std::optional<std::size_t> find(std::string_view name) const = 0;
  /// If a name that is not found begins as one of these does, what is wrong with the rest of it.
  virtual std::string why_unknown(std::string_view name) const = 0;
  /// Its value while it is not set. An army's count follows from the army, which is listed.
  virtual Value usual(std::size_t index, std::span<const Value> listed) const = 0;

  /// Those of the sheets' cells come in one run, from 0.
  virtual std::size_t cells() const = 0;
  virtual std::string name_of(std::size_t index) const = 0;
  /// The army whose list or count a parameter is, or nothing. This index is among all of a kind's,
  /// of which so many are listed.
  virtual std::string army_of(std::size_t index, std::size_t listed) const = 0;
  /// For each family of them, the form of its names and what they stand for.
  virtual std::vector<std::pair<std::string, std::string>> families() const = 0;

  /// The reference lasts as long as this does.
  const Parameter& operator[](std::size_t index) const;

 protected:
  virtual Parameter declare(std::size_t index) const = 0;

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::size_t, Parameter> declared_;
};

/// A value for each parameter of a kind, by its index. Of the unlisted ones it holds only those
/// that have been set.
class Values {
 public:
  Values() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): most kinds have only listed parameters
  Values(std::vector<Value> listed, std::shared_ptr<const UnlistedParameters> unlisted = nullptr)
      : listed_(std::move(listed)), unlisted_(std::move(unlisted)) {}

  Value operator[](std::size_t index) const;
  void set(std::size_t index, Value value);

  const std::vector<Value>& listed() const { return listed_; }
  /// The cells whose values are not the usual, and the counts that have been set, by their own
  /// indices from 0.
  std::map<std::size_t, Value> changed() const;
  /// The index of each listed parameter, and then of each of those.
  std::vector<std::size_t> to_list() const;
  /// Null for a listed one.
  const Parameter* unlisted(std::size_t index) const;

  bool operator==(const Values& other) const {
    return listed_ == other.listed_ && changed() == other.changed();
  }

 private:
  std::vector<Value> listed_;
  std::shared_ptr<const UnlistedParameters> unlisted_;
  std::map<std::size_t, Value> set_;
};

std::vector<Value> defaults_of(const std::vector<Parameter>& parameters);

}  // namespace killdice::model
