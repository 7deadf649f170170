#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "language/syntax/tree.hpp"

// What a replay tells of a trial of a rules file.
namespace killdice::language {

/// A number, or anything else as `print` shows it.
using Told = std::variant<int, double, std::string>;

/// What a throw was held against, on the same line.
struct Need {
  /// With the throw on its left.
  CompareOp op = CompareOp::at_least;
  Told against{};
  /// For a roll, what was compared, if something had been added to it.
  std::optional<Told> modified{};
  /// How many of the dice met it.
  int met = 0;
};

/// A `roll`; or a `pool` or `rolls`, which are told alike.
struct DiceThrown {
  Position at;
  bool is_pool = false;
  /// "d6", "2d6", "die('hit', 'miss')".
  std::string die{};
  std::vector<Told> faces{};
  std::optional<Need> need{};
};

struct ChanceTaken {
  Position at;
  double percent = 0;
  /// From 0 up to 100, and below `percent` if the chance is made. Nothing is thrown for a
  /// certainty.
  std::optional<double> thrown{};
  bool made = false;
};

struct ChoiceMade {
  Position at;
  std::string side;
  std::string decision;
  /// Each keyword that is looked at, and its value.
  std::vector<std::pair<std::string, std::string>> seen{};
  /// What the player knows of each option, and its chance.
  std::vector<std::pair<std::string, double>> options{};
  int usual = 0;
  int taken = 0;
};

struct Printed {
  Position at;
  std::string text;
};

/// The trial went on, but the story is as long as it may be.
struct CutShort {};

using Happening = std::variant<DiceThrown, ChanceTaken, ChoiceMade, Printed, CutShort>;

/// A sentence or a few on what one of the file's rules did.
struct Deed {
  /// How many happenings come before it.
  std::size_t place = 0;
  /// How many deeds it is part of.
  int depth = 0;
  std::string text{};
};

class Story {
 public:
  std::vector<Happening> happenings;

  bool is_full() const {
    return !happenings.empty() && std::holds_alternative<CutShort>(happenings.back());
  }
  /// `size` is that of its text, or the number of its dice.
  void add(Happening happening, std::size_t size) {
    size_ += kSizeOfAny + size;
    if (size_ <= kMostSize) {
      happenings.push_back(std::move(happening));
    } else if (!is_full()) {
      happenings.emplace_back(CutShort{});
    }
  }

 private:
  static constexpr std::size_t kSizeOfAny = 20;
  static constexpr std::size_t kMostSize = 2'000'000;

  std::size_t size_ = 0;
};

}  // namespace killdice::language
