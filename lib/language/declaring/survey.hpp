#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "language/interpreter/script.hpp"
#include "language/sheets/armies.hpp"
#include "language/sheets/records.hpp"

namespace killdice::language {

/// A run of the top level to learn what it declares. A statement that goes wrong is passed over,
/// since other settings may suit it, unless a declaration then lacks something.
class Survey {
 public:
  /// With no `defaults`, each `param` and `army` gives its own.
  Survey(const Script& script, const std::vector<model::Parameter>& defaults);

  std::vector<std::string> endings() const;
  /// They last as long as this does.
  std::span<const Value> globals() const { return machine_.fixed; }

  /// All three are by the places in Program::parameters.
  std::vector<model::Parameter> parameters;
  std::vector<std::vector<std::string>> choices;
  std::vector<std::shared_ptr<const Army>> armies;

 private:
  Value parameter(const Declare& declare, const ParamArguments& arguments);
  Value army(const Declare& declare, const ParamArguments& arguments);
  const model::Value& default_of(const Declare& declare) const;
  void run(const StatementNode& step, bool declares);

  const std::vector<model::Parameter>& defaults_;
  Machine machine_;
  SheetRecords records_;
  std::optional<std::string> first_fault_;
  bool is_declaring_ = false;
};

}  // namespace killdice::language
