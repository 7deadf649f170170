// killdice_plain GAME TRIALS SEED [SIZE] plays a whole game in plain C++, and prints its counts as
// CSV. It is the yardstick of benchmarks/whole_games.py. Each game's file says what its size is.
#include <algorithm>
#include <charconv>
#include <iostream>

#include "plain.hpp"

namespace killdice::plain {
namespace {

struct Entry {
  std::string_view name;
  Tally (*play)(const Job&);
  int usual_size;
};

constexpr std::array<Entry, 8> kGames{{{"armour", play_armour, 8},
                                       {"cards", play_cards, 9},
                                       {"companies", play_companies, 1},
                                       {"fleets", play_fleets, 20},
                                       {"gangs", play_gangs, 10},
                                       {"hedgerow", play_hedgerow, 1},
                                       {"platoon", play_platoon, 3},
                                       {"ships", play_ships, 10}}};
constexpr int kLargestSize = 1000;

template <class Number>
bool read_number(std::string_view word, Number& number) {
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  return error == std::errc() && stop == end;
}

int show_usage() {
  std::cerr << "Usage: killdice_plain GAME TRIALS SEED [SIZE]\nSIZE is from 1 to " << kLargestSize
            << ", and GAME is one of:";
  for (const Entry& game : kGames) std::cerr << ' ' << game.name;
  std::cerr << '\n';
  return 2;
}

void print(const Tally& tally) {
  std::cout << "metric,value,count\n";
  for (const auto& [metric, counts] : tally) {
    for (std::size_t value = 0; value < counts.size(); ++value) {
      if (counts[value] > 0) std::cout << metric << ',' << value << ',' << counts[value] << '\n';
    }
  }
}

int run(const std::vector<std::string_view>& words) {
  if (words.size() != 3 && words.size() != 4) return show_usage();
  const auto* const game = std::ranges::find(kGames, words[0], &Entry::name);
  if (game == kGames.end()) return show_usage();
  Job job{.size = game->usual_size};
  const bool is_read = read_number(words[1], job.trials) && read_number(words[2], job.seed) &&
                       (words.size() == 3 || read_number(words[3], job.size));
  if (!is_read || job.size < 1 || job.size > kLargestSize) return show_usage();
  print(game->play(job));
  return std::cout.flush() ? 0 : 1;
}

}  // namespace
}  // namespace killdice::plain

int main(int argc, char** argv) { return killdice::plain::run({argv + 1, argv + argc}); }
