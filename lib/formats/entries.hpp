#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/document.hpp"
#include "model/question.hpp"

// What the parts of a scenario file's reader share. All of it throws InputError.
namespace killdice::formats {

/// A name's first dotted part, folded, and what follows it.
std::string head(std::string_view name);
std::string_view tail(std::string_view name);

const std::string& text_of(const Entry& entry);
/// A value as it would be typed after `--set`.
std::string typed(const Entry& entry);

/// Whether some parameters stand under a heading of this folded name.
bool is_section(const model::Kind& kind, const std::string& key);
/// A heading with nothing under it, as when its lines have been made comments.
bool is_empty_section(const model::Kind& kind, std::string_view name, const Entry& entry);

/// Does `work`, and puts the entry's place in front of any error.
template <class Work>
void at_entry(const Document& document, const Entry& entry, const Work& work) {
  try {
    work();
  } catch (const model::InputError& error) {
    throw model::InputError(error.problem().after(document.place(entry) + ": "));
  }
}

/// The names that one part of a file has given so far, and their lines.
class GivenNames {
 public:
  void add(const std::string& name, const Entry& entry);

 private:
  std::map<std::string, std::size_t> lines_;
};

/// Reads the lines of `[vary]`, or of tables like it, whose cells multiply.
class AxisReader {
 public:
  explicit AxisReader(const model::Kind& kind) : kind_(kind) {}

  /// `entry` is named for its table and then its parameter.
  void read(const Entry& entry, std::vector<model::Axis>& axes);

 private:
  const model::Kind& kind_;
  GivenNames varied_;
  std::size_t cells_ = 1;
};

/// A scenario file's `[[expect]]` entries. `named` are its own metrics. Throws InputError.
std::vector<model::Expectation> read_expectations(const Document& document, const model::Kind& kind,
                                                  const model::Expressions& named);

}  // namespace killdice::formats
