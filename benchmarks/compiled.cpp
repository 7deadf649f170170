// Trials a second on one thread, as compiled/FILE/vector, for every rules file that the vector
// engine takes. Five have a yardstick, compiled/FILE/plain: the same game in plain C++, die by die
// on Boost.Random. Three have a hand-written kernel too, compiled/FILE/kernel.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <set>
#include <string>

#include "games/kinds.hpp"
#include "model/settings.hpp"
#include "run/method.hpp"

namespace killdice {
namespace {

class PlainGames {
 public:
  void invasion() {
    int attacking = 10;
    int defending = 10;
    while (attacking > 0 && defending > 0) {
      const auto attack = best_first<3>(attacking);
      const auto defence = best_first<2>(defending);
      for (int pair = 0, pairs = std::min({attacking, defending, 2}); pair < pairs; ++pair) {
        --(attack[pair] > defence[pair] ? defending : attacking);
      }
    }
    note({defending == 0 ? 1 : 0, attacking - defending, 0});
  }

  void firefight() {
    int ours = 8;
    int theirs = 6;
    int turn = 0;
    bool they_break = false;
    bool we_break = false;
    while (turn < 10 && !they_break && !we_break) {
      ++turn;
      const int given = hits(ours, 5);
      const int taken = hits(theirs, 4);
      they_break = breaks(theirs, given);
      we_break = breaks(ours, taken);
    }
    note({they_break && !we_break ? 1 : 0, turn, ours - theirs});
  }

 private:
  /// No result is further than this from 0.
  static constexpr int kReach = 16;

  int d6() { return boost::random::uniform_int_distribution<int>(1, 6)(random_); }

  template <int kMost>
  std::array<int, kMost> best_first(int armies) {
    std::array<int, kMost> faces{};
    for (int die = 0; die < std::min(armies, kMost); ++die) faces[die] = d6();
    std::sort(faces.begin(), faces.end(), std::greater<>());
    return faces;
  }

  int hits(int men, int needed) {
    int scored = 0;
    for (int man = 0; man < men; ++man) scored += d6() >= needed ? 1 : 0;
    return scored;
  }

  bool breaks(int& men, int hits) {
    men -= std::min(hits, men);
    return men == 0 || (hits > 0 && d6() + d6() > 7);
  }

  void note(std::array<int, 3> results) {
    for (std::size_t i = 0; i < results.size(); ++i) ++counts_[i][kReach + results[i]];
  }

  boost::random::mt19937 random_;
  std::array<std::array<std::uint64_t, 2 * kReach>, 3> counts_{};
};

template <void (PlainGames::*kTrial)()>
void play_plainly(benchmark::State& state) {
  PlainGames games;
  for ([[maybe_unused]] const auto iteration : state) (games.*kTrial)();
  benchmark::DoNotOptimize(games);
  state.counters["trials"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
}

void play_defaults(benchmark::State& state, const model::Kind& kind, runner::Engine engine) {
  const model::Scenario scenario = model::Settings(kind).resolve();
  const auto sampler = runner::prepare({.engine = engine}, scenario, {});
  const model::Tally empty = scenario.empty_tally({});
  model::Tally tally = empty;
  dice::Address address;
  sampler->play(address, sampler->block_trials(), tally);  // which finishes the compiling
  tally = empty;
  for ([[maybe_unused]] const auto iteration : state) {
    ++address.block;
    sampler->play(address, sampler->block_trials(), tally);
  }
  state.counters["trials"] = {static_cast<double>(tally.trials), benchmark::Counter::kIsRate};
}

void play_compiled(benchmark::State& state, const std::string& path) {
  const auto read = [](const std::string& name) {
    std::ifstream file(name);
    return std::string(std::istreambuf_iterator<char>(file), {});
  };
  play_defaults(state, *games::declare_rules_file({path, read(path)}, read),
                runner::Engine::vector);
}

bool register_compiled() {
  const std::set<std::filesystem::path> paths(
      std::filesystem::directory_iterator(KILLDICE_BENCH_RULES), {});
  for (const std::filesystem::path& path : paths) {
    const std::string name = path.stem();
    const bool is_game =
        !name.starts_with("t-") && !name.starts_with("fallback-") && !name.starts_with("fault-");
    if (is_game)
      benchmark::RegisterBenchmark(("compiled/" + name + "/vector").c_str(), play_compiled,
                                   path.string());
  }
  benchmark::RegisterBenchmark("compiled/invasion/plain", play_plainly<&PlainGames::invasion>);
  benchmark::RegisterBenchmark("compiled/firefight/plain", play_plainly<&PlainGames::firefight>);
  // The reference engine is the plain C++ of the built-in games.
  for (const auto& [name, kind] : {std::pair("wall", &games::assault_kind),
                                   {"barrage", &games::barrage_kind},
                                   {"town", &games::town_kind}}) {
    for (const auto& [player, engine] :
         {std::pair("plain", runner::Engine::reference), {"kernel", runner::Engine::vector}}) {
      benchmark::RegisterBenchmark((std::string("compiled/") + name + "/" + player).c_str(),
                                   [kind = kind, engine = engine](benchmark::State& state) {
                                     play_defaults(state, kind(), engine);
                                   });
    }
  }
  return true;
}

[[maybe_unused]] const bool kCompiledAreRegistered = register_compiled();

}  // namespace
}  // namespace killdice
