#pragma once

namespace killdice::model {

/// A place in the text of a rules file.
struct Position {
  /// Which of the kind's sources.
  int file = 0;
  /// From 1.
  int line = 1;
  /// From 1, in characters.
  int column = 1;
};

}  // namespace killdice::model
