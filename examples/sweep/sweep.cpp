// How many squads does it take to carry a wall that has two HMGs?
#include <iomanip>
#include <iostream>
#include <killdice/killdice.hpp>

int main() {
  try {
    killdice::Scenario wall = killdice::Scenario::built_in("wall-game2");
    wall.set("defender.hmg", 2);

    const killdice::Job job{
        .scenario = wall, .vary = {"attacker.squads=1..6"}, .options = {.trials = 1'000'000}};

    std::cout << "squads  attacker wins\n" << std::fixed << std::setprecision(2);
    killdice::run(job, [](const killdice::Cell& cell) {
      std::cout << std::setw(6) << cell.settings[0].value;
      if (cell.tally) {
        std::cout << std::setw(14) << 100 * cell.tally->mean("attacker_win").value << "%\n";
      } else {
        std::cout << "  skipped: " << cell.reason << '\n';
      }
    });
  } catch (const killdice::Error& error) {
    std::cerr << "sweep: " << error.what() << '\n';
    return 1;
  }
}
