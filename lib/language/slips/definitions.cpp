// A later `def` or `param` replaces an earlier one of the very same name, which is for house rules.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "language/checks/spelling.hpp"
#include "language/checks/walks.hpp"
#include "language/slips/evidence.hpp"
#include "language/syntax/mistake.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kMostNotes = 10;
/// Of the unused names, which are each held against all the others.
constexpr int kMostNearMisses = 50;

/// A line at the left margin that gives a name its meaning.
struct Definition {
  enum class Of : std::uint8_t { function, parameter, value };
  Of of;
  std::string name;
  Position at;
  /// Whether anything makes use of this very one.
  bool is_used;
};

std::vector<Definition> definitions_in(const Evidence& evidence) {
  const Program& program = evidence.program;
  std::set<int> called{program.play};
  for_each_expr(program, Reach::all, [&](const Expr& expr) {
    if (const Call* call = as_call(expr, Builtin::none)) called.insert(call->function);
  });
  std::vector<Definition> found;
  const auto add = [&](Definition::Of of, const Expr& target) {
    const auto* name = target.as<Name>();
    if (name == nullptr) return;
    const bool is_endings = program.ending && name->slot == program.endings_global;
    found.push_back(
        {of, name->text, target.at,
         is_endings || evidence.flow.is_used(target) || evidence.flow.is_printed(target)});
  };
  for (const Statement& statement : program.top_level) {
    if (const auto* define = statement.as<Define>()) {
      const Function& function = program.functions[define->function];
      found.push_back({Definition::Of::function, function.name, function.at,
                       called.contains(define->function)});
    }
    if (const auto* declare = statement.as<Declare>())
      add(Definition::Of::parameter, *declare->target);
    if (const auto* assign = statement.as<Assign>())
      add(Definition::Of::value, *assign->targets[0]);
  }
  return found;
}

class Definitions {
 public:
  explicit Definitions(const Evidence& evidence)
      : program_(evidence.program), all_(definitions_in(evidence)) {
    for (const Definition& one : all_) by_name_[one.name].push_back(&one);
  }

  std::vector<std::string> check() {
    for (const Definition& one : all_) {
      const std::vector<const Definition*>& namesakes = by_name_[one.name];
      // Both are in the order written.
      const auto next = std::upper_bound(namesakes.begin(), namesakes.end(), &one);
      if (next != namesakes.end()) {
        replaced(one, **next);
      } else if (namesakes.size() == 1 && !one.is_used) {
        unused(one);
      }
    }
    return std::move(notes_);
  }

 private:
  void replaced(const Definition& earlier, const Definition& later) {
    const bool is_same_file = earlier.at.file == later.at.file;
    // A file that is included twice repeats its lines.
    if (earlier.of == Definition::Of::value || (is_same_file && earlier.at.line >= later.at.line))
      return;
    const bool are_parameters =
        earlier.of == Definition::Of::parameter && later.of == Definition::Of::parameter;
    if (earlier.is_used && !are_parameters) return;
    if (is_same_file) {
      throw Mistake(
          later.at,
          later.of == Definition::Of::value
              ? fmt::format("'{0}' is a parameter, on line {1}, and with this line no setting of "
                            "it would count; change the first number in its param(...) and take "
                            "this line out, or take out line {1} to fix its value",
                            later.name, earlier.at.line)
              : fmt::format("'{0}' is on line {1} as well, and only this one would count; take out "
                            "the one that you do not want, or give one of them another name",
                            later.name, earlier.at.line));
    }
    if (earlier.at.file == 0 && later.at.file == by_name_["play"][0]->at.file) {
      throw Mistake(earlier.at,
                    fmt::format("the '{}' of the game that is included below replaces this one; "
                                "move the include to the top, or take this out",
                                earlier.name));
    }
    if (later.of == Definition::Of::value) {
      note(later.at,
           fmt::format("'{0}' is a parameter, and this line fixes it, so no setting of it "
                       "counts; for another default write {0} = param(...)",
                       later.name));
    }
  }

  void unused(const Definition& one) {
    const bool is_function = one.of == Definition::Of::function;
    if (++unused_ <= kMostNearMisses) check_near_miss(one);
    // An included file may be a library, of which each game uses a part.
    if (is_function && one.at.file == 0) {
      note(one.at,
           fmt::format("nothing calls {}, so it has no effect; call it, or take it out", one.name));
    }
    if (one.of == Definition::Of::parameter) {
      note(one.at,
           fmt::format("nothing reads the parameter '{}', so it has no effect; use it in a rule, "
                       "or take it out",
                       one.name));
    }
  }

  /// Against the names that earlier files use, and that this file has left as they were.
  void check_near_miss(const Definition& one) {
    const bool is_function = one.of == Definition::Of::function;
    std::vector<std::string> names;
    for (const auto& [name, namesakes] : by_name_) {
      const Definition& last = *namesakes.back();
      if (&last < &one && last.is_used && last.at.file != one.at.file &&
          (last.of == Definition::Of::function) == is_function)
        names.push_back(name);
    }
    const std::string nearest = nearest_or(one.name, names, "");
    if (nearest.empty()) return;
    throw Mistake(one.at,
                  fmt::format("nothing uses '{}', and it replaces nothing in the included game; {} "
                              "If it is new, use it in a rule or give it a name less alike",
                              one.name, nearest));
  }

  void note(Position at, const std::string& text) {
    if (notes_.size() < kMostNotes) notes_.push_back(message_at(program_.sources, at, text));
  }

  const Program& program_;
  const std::vector<Definition> all_;
  std::map<std::string, std::vector<const Definition*>> by_name_;
  std::vector<std::string> notes_;
  int unused_ = 0;
};

}  // namespace

std::vector<std::string> check_definitions(const Evidence& evidence) {
  return Definitions(evidence).check();
}

}  // namespace killdice::language
