#include "analysis/tactics/tactics.hpp"

#include <algorithm>

#include "run/players.hpp"

namespace killdice::analysis {
namespace {

using model::How;
using model::Play;

class Study {
 public:
  Study(const model::Settings& settings, std::uint64_t trials, Executor& executor,
        const std::stop_token& stop)
      : settings_(settings),
        choices_(settings.kind().choices),
        trials_(trials),
        executor_(executor),
        stop_(stop) {}

  Tactics run() && {
    // As a round, so that whoever waits for the practice is told of it.
    const std::size_t asked = want(settings_.play());
    play_wanted("finding the play");
    found_.scenario = with_players(executor_.method(), settings_, stop_);
    const Estimate mean = played_[asked].mean.value();
    finished_ = finished_play(found_.scenario);
    const std::array<bool, model::kSides> best = runner::best_sides(found_.scenario);
    found_.is_optimal = (best[0] || best[1]) && !runner::has_learned(found_.scenario);

    const std::vector<std::size_t> pairings = want_pairings();
    for (Census& census : take_census(executor_.method(), found_.scenario, stop_)) {
      if (choices_.has(census.decision)) found_.decisions.push_back({std::move(census)});
    }
    std::vector<std::array<std::size_t, 2>> lapses;
    lapses.reserve(found_.decisions.size());
    for (const DecisionStudy& study : found_.decisions) {
      const std::size_t usual = want_lapse(study.census, How::usual);
      lapses.push_back({usual, want_lapse(study.census, How::random)});
    }
    play_wanted("other ways to play");

    for (std::size_t i = 0; i < pairings.size(); ++i) {
      Pairing& pairing = found_.pairings[i];
      pairing.mean = played_[pairings[i]].mean;
      pairing.why_not = played_[pairings[i]].why_not;
      for (int side = 0; side < model::kSides; ++side) {
        if (pairing.ways[side] != kReplyWord || !pairing.mean) continue;
        found_.gains_of_replies[side] = gain_of(side, mean, *pairing.mean);
        replies_[side] = pairings[i];
      }
    }
    for (std::size_t i = 0; i < lapses.size(); ++i) {
      DecisionStudy& study = found_.decisions[i];
      study.worth = loss_of(study.census, asked, lapses[i][0]);
      study.loss_at_random = loss_of(study.census, asked, lapses[i][1]);
    }
    try_being_expected();
    return std::move(found_);
  }

 private:
  struct Played {
    Play play;
    std::optional<Estimate> mean{};
    std::string why_not{};
  };

  /// Gives its place in `played_`.
  std::size_t want(const Play& play) {
    const auto known = std::find_if(played_.begin(), played_.end(),
                                    [&](const Played& own) { return own.play == play; });
    if (known != played_.end()) return known - played_.begin();
    played_.push_back({play});
    return played_.size() - 1;
  }

  /// Only the play that was asked for has to end, and to suit the engine.
  void play_wanted(const std::string& purpose) {
    const model::Scenario scenario = settings_.resolve();
    for (;;) {
      std::vector<std::size_t> waiting;
      for (std::size_t place = 0; place < played_.size(); ++place) {
        if (!played_[place].mean && played_[place].why_not.empty()) waiting.push_back(place);
      }
      if (waiting.empty()) return;
      const auto task = [&](std::size_t index) {
        runner::Task own{settings_, {}, trials_, static_cast<std::uint32_t>(waiting[index])};
        own.settings.play() = played_[waiting[index]].play;
        return own;
      };
      const auto receive = [&](std::size_t index, const runner::CellResult& result) {
        Played& played = played_[waiting[index]];
        if (result.outcome || waiting[index] == 0)
          played.mean = estimate_aim(scenario, outcome_of(result));
        if (!result.outcome) played.why_not = "too large for this engine";
      };
      try {
        executor_.play({purpose, waiting.size(), task}, receive);
      } catch (const runner::CellFault& fault) {
        const std::size_t place = waiting[fault.cell];
        if (place == 0 || std::string_view(fault.what()).find("may never end") == std::string::npos)
          throw;
        played_[place].why_not = "may never end";
      }
    }
  }

  void add_pairing(std::vector<std::size_t>& places, const Play& play, int replying = -1) {
    Pairing pairing;
    for (int side = 0; side < model::kSides; ++side) {
      const model::Way& way = replying < 0 ? play.sides[side] : settings_.play().sides[side];
      if (choices_.is_asked(side)) pairing.ways[side] = side == replying ? kReplyWord : way.word();
    }
    const auto is_it = [&](const Pairing& other) { return other.ways == pairing.ways; };
    if (std::any_of(found_.pairings.begin(), found_.pairings.end(), is_it)) return;
    found_.pairings.push_back(std::move(pairing));
    places.push_back(want(play));
  }

  std::vector<std::size_t> want_pairings() {
    std::vector<std::size_t> places;
    Play all_usual = settings_.play();
    all_usual.sides.fill({How::usual});
    add_pairing(places, settings_.play());
    add_pairing(places, all_usual);
    for (const How how : {How::usual, How::random}) {
      for (int side = model::kSides - 1; side >= 0; --side) {
        Play play = settings_.play();
        play.sides[side] = {how};
        add_pairing(places, play);
      }
    }
    for (int side = 0; side < model::kSides; ++side) {
      if (choices_.is_asked(side)) add_pairing(places, reply_to(finished_, side), side);
    }
    return places;
  }

  std::size_t want_lapse(const Census& census, How how) {
    const bool is_the_same =
        finished_.sides[model::side_of(census.decision)].how == how || census.per_battle == 0;
    Play play = finished_;
    play.except = {census.decision, how};
    return is_the_same ? 0 : want(play);
  }

  std::optional<Estimate> loss_of(const Census& census, std::size_t before,
                                  std::size_t after) const {
    const std::optional<Estimate>& from = played_[before].mean;
    const std::optional<Estimate>& to = played_[after].mean;
    if (!from || !to) return std::nullopt;
    if (before == after) return Estimate{0, {}, Interval{}, from->trials};
    return gain_of(model::side_of(census.decision), *to, *from);
  }

  bool is_plainly_worth_it(const DecisionStudy& study) const {
    // A mix that is a little out gives one option a small loss. This is in standard deviations.
    constexpr double kLargerThanThat = 0.04;
    const double spread = played_[0].mean.value().sd.value_or(0);
    return is_a_loss(study.worth) &&
           (found_.is_optimal || study.worth.value().mean > kLargerThanThat * spread);
  }

  /// Against a good mix every option does equally well, and yet the choice may be the whole game.
  void try_being_expected() {
    std::vector<std::pair<DecisionStudy*, std::size_t>> tried;
    for (DecisionStudy& study : found_.decisions) {
      const int side = model::side_of(study.census.decision);
      if (!choices_.is_asked(1 - side) || settings_.play().sides[1 - side].how == How::usual ||
          settings_.play().sides[1 - side].how == How::random || !replies_[1 - side] ||
          is_plainly_worth_it(study) || want_lapse(study.census, How::usual) == 0)
        continue;
      Play play = reply_to(finished_, 1 - side);
      play.except = {study.census.decision, How::usual};
      tried.emplace_back(&study, want(play));
    }
    play_wanted("replies to the usual options");
    for (const auto& [study, place] : tried) {
      // A reply may learn less than the other side knew already.
      const int other = 1 - model::side_of(study->census.decision);
      const bool is_better = found_.gains_of_replies[other].value_or(Estimate{}).mean > 0;
      const std::size_t before = is_better ? replies_[other].value_or(0) : 0;
      study->loss_if_expected = loss_of(study->census, before, place);
    }
  }

  const model::Settings& settings_;
  const model::Choices& choices_;
  std::uint64_t trials_;
  Executor& executor_;
  const std::stop_token& stop_;
  Play finished_;
  std::vector<Played> played_;
  /// Each side's fresh reply, as a place in `played_`.
  std::array<std::optional<std::size_t>, model::kSides> replies_;
  Tactics found_;
};

}  // namespace

bool is_a_loss(const std::optional<Estimate>& loss) {
  // Half as much again as the margin, since an answer has many such verdicts.
  constexpr double kMargins = 1.5;
  return loss && loss->interval && loss->mean > kMargins * (loss->mean - loss->interval->low);
}

Tactics study_tactics(const model::Settings& settings, std::uint64_t trials, Executor& executor,
                      const std::stop_token& stop) {
  return Study(settings, trials, executor, stop).run();
}

}  // namespace killdice::analysis
