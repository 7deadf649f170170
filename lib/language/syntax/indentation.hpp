#pragma once

#include <array>
#include <vector>

#include "language/syntax/scanner.hpp"

namespace killdice::language {

/// Turns the space at the start of each line into indent and dedent tokens.
///
/// Editors show a tab as 4 or as 8 spaces. A file that mixes tabs with spaces is measured both
/// ways, a way is dropped when it makes nonsense, and the file is refused if two ways that make
/// sense give it different meanings.
class Indentation {
 public:
  /// Takes the space that starts a line, and adds its tokens unless the line is blank.
  void start_line(Scanner& scanner, Tokens& tokens);
  /// Closes the blocks that are open at the end of the file.
  void finish(Position at, Tokens& tokens) const;

 private:
  struct Measure {
    int tab;
    /// The columns of the blocks that are open.
    std::vector<int> columns{0};
    bool sound = true;
  };

  std::array<Measure, 2> measures_{Measure{4}, Measure{8}};
  int depth_ = 0;
};

}  // namespace killdice::language
