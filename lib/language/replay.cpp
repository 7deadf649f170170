// Fair dice find a common fault. For a rare one the search is a feedback-guided fuzzer's: a trial
// that does something new is kept, and later ones repeat its first throws and load the rest.
#include "language/replay.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "language/errors.hpp"
#include "language/player.hpp"

namespace killdice::language {
namespace {

// Work is counted in the interpreter's steps.
constexpr std::int64_t kWorkWithFairDice = 500'000;
constexpr std::int64_t kWorkOfSearch = 20'000'000;
constexpr std::int64_t kWorkOfATrial = 20;
constexpr std::int64_t kWorkOfAFault = 2'000;

/// Later throws are fair. Loaded ones could keep up for ever a loop that the dice would end.
constexpr std::size_t kMostLoadedThrows = 1'000;
constexpr std::size_t kMostTrialsKept = 2'000;
/// Of the shares that say how far along its faces a die has fallen.
constexpr int kWholeShare = 1 << 30;

/// The first throws of a trial. Each is the place of a face, and a chance is a die of two faces.
using Throws = std::vector<int>;

class FuzzingThrower final : public Thrower {
 public:
  /// The next trial begins with these throws, which an earlier trial must have begun with. If
  /// `loaded`, it goes on in runs of throws that are fair, or favour one part of the die.
  void begin(Throws first, bool loaded) {
    throws_ = std::move(first);
    next_ = 0;
    loaded_ = loaded;
    run_left_ = 0;
  }
  const Throws& throws() const { return throws_; }

  /// From 0 up to `end`, all alike.
  int below(std::size_t end) { return fair_->roll({1, static_cast<int>(end)}); }

  int roll(const Die& die) override {
    const auto can_fall = [&](int place) { return has_face(die, place); };
    return next_place(die.faces(), can_fall, [&] { return fair_->roll(die); });
  }

  ChanceSample chance(double percent) override {
    const auto can_fall = [](int /*place*/) { return true; };
    const bool made = next_place(2, can_fall, [&] { return fair_->chance(percent).made; }) == 1;
    return {made, made ? 0 : percent};
  }

 private:
  enum class Loading { fair, every_face_alike, first_face, last_face, one_face, ways };

  /// A listed face may have no weight, and a `d66` has places, such as 17, that are no face.
  bool has_face(const Die& die, int place) {
    if (!die.has_digits()) return die.count > 0 || die.chances[place] > 0;
    std::vector<double>& chances = digit_chances_[{die.count, die.sides}];
    if (chances.empty()) chances = chances_of(die);
    return chances[place] > 0;
  }

  template <class CanFall, class FairPlace>
  int next_place(int faces, const CanFall& can_fall, const FairPlace& fair_place) {
    if (next_ == kMostLoadedThrows) return fair_place();
    if (next_ == throws_.size()) {
      const std::optional<int> place = loaded_ ? loaded_place(faces) : std::nullopt;
      throws_.push_back(place && can_fall(*place) ? *place : fair_place());
    }
    return throws_[next_++];
  }

  std::optional<int> loaded_place(int faces) {
    if (run_left_ == 0) {
      // Runs are of every order of length, from one throw to all of them.
      constexpr int kOrders = 11;
      run_left_ = 1 + below(std::size_t{1} << below(kOrders));
      loading_ = static_cast<Loading>(below(static_cast<std::size_t>(Loading::ways)));
      share_ = below(kWholeShare);
    }
    --run_left_;
    switch (loading_) {
      case Loading::every_face_alike:
        return below(faces);
      case Loading::first_face:
        return 0;
      case Loading::last_face:
        return faces - 1;
      case Loading::one_face:
        return static_cast<int>(std::int64_t{share_} * faces / kWholeShare);
      default:
        return std::nullopt;
    }
  }

  std::unique_ptr<Thrower> fair_ = random_thrower({});
  /// By the number of dice and their sides.
  std::map<std::pair<int, int>, std::vector<double>> digit_chances_;
  Throws throws_;
  std::size_t next_ = 0;
  bool loaded_ = false;
  Loading loading_ = Loading::fair;
  int run_left_ = 0;
  int share_ = 0;
};

}  // namespace

std::optional<std::string> replay_fault(const Setup& setup, Position line, bool keeps_a_log) {
  Player player(setup);
  if (keeps_a_log) player.keep_a_log();
  FuzzingThrower thrower;
  std::vector<Throws> kept;
  // The numbers of steps and of throws stand for the course that a trial took.
  std::set<std::pair<std::int64_t, std::size_t>> courses;
  for (std::int64_t work = 0; work < kWorkOfSearch; work += kWorkOfATrial + player.steps_taken()) {
    const bool loaded = work > kWorkWithFairDice;
    Throws first;
    if (loaded && !kept.empty()) {
      // The later ones have gone further, so they are taken more often.
      first = kept[std::max(thrower.below(kept.size()), thrower.below(kept.size()))];
      first.resize(thrower.below(first.size() + 1));
    }
    thrower.begin(std::move(first), loaded);
    try {
      player.play(thrower);
    } catch (const Fault& fault) {
      const Position at = player.fault_place();
      if (at.file == line.file && at.line == line.line) return fault.what();
      work += kWorkOfAFault;
    }
    if (!courses.emplace(player.steps_taken(), thrower.throws().size()).second) continue;
    if (kept.size() == kMostTrialsKept) kept.erase(kept.begin() + thrower.below(kept.size()));
    kept.push_back(thrower.throws());
  }
  return std::nullopt;
}

}  // namespace killdice::language
