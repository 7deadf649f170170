#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "language/rulebook.hpp"

namespace killdice::language {

/// The records of one trial, and what to call each in its story: its `name`, with as much more as
/// it takes to tell it from the others.
class Cast {
 public:
  explicit Cast(const Setup& setup);

  /// One that the trial has just made, for the variable of this name.
  void add(Record& record, const std::string& variable);
  /// A field that changes sets nothing apart.
  void note_change(const Record& record, const std::string& field);

  /// A mark that stands for its name in a text, since that is not known until the trial ends.
  std::string mark_for(Record& record);
  /// The text with the names in place of the marks. The trial must be over, and its records still
  /// there.
  std::string with_names(const std::string& text);

 private:
  struct Member {
    Record* record;
    std::string variable;
    std::string name{};
  };

  void name_all();
  void name_lasting(Value value, const std::string& name, int depth);
  /// What a field's value would add to a name; empty if it is no word and no record with a name.
  std::string word_in(Value value) const;
  void tell_apart(const std::vector<Member*>& alike) const;

  std::vector<Member> members_;
  std::map<const Record*, std::size_t> places_;
  std::map<const Record*, std::string> lasting_names_;
  std::set<std::pair<const Shape*, std::string>> changes_;
  bool are_named_ = false;
};

}  // namespace killdice::language
