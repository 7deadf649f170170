#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "language/expression/read.hpp"
#include "model/kind.hpp"

namespace killdice::formats {

/// What the names in an expression stand for. Each may be spelt in any way that `fold` forgives, or
/// given by the label that answers show.
class Vocabulary {
 public:
  /// The kind and the named expressions must outlive this.
  Vocabulary(const model::Kind& kind, const model::Expressions& named);
  /// Of the parameters alone.
  explicit Vocabulary(const model::Kind& kind);

  const model::Kind& kind() const { return kind_; }
  /// The bytes of the longest name or label, once folded.
  std::size_t most_bytes() const { return most_bytes_; }

  /// A rules file may give a result the name of a parameter. The result is then meant, unless only
  /// the parameter is spelt exactly as typed; with `metric_first`, even then.
  std::optional<language::Meaning> find(std::string_view name, bool metric_first = false) const;
  /// Among the kind's own metrics alone.
  std::optional<std::size_t> find_metric(std::string_view name) const;
  /// The cause and the fix, for a name that is not found.
  std::string unknown(std::string_view name) const;

  /// Whether a name's hyphens all stand between names or numbers, as those of `hits-saved` may.
  bool may_subtract(std::string_view name) const;
  /// The same, but with no space beside a hyphen it could as well be the name: that throws
  /// InputError.
  bool subtracts(std::string_view name) const;

 private:
  /// Places in a list, by folded name and label.
  using Places = std::unordered_map<std::string, std::size_t>;
  struct Index;
  static std::shared_ptr<const Index> index_of(const model::Kind& kind);

  const model::Kind& kind_;
  /// Null if only parameters may be named.
  const model::Expressions* named_ = nullptr;
  std::shared_ptr<const Index> index_;
  Places own_;
  std::size_t most_bytes_;
};

}  // namespace killdice::formats
