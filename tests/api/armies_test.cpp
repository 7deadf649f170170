#include <algorithm>
#include <killdice/killdice.hpp>

#include "support/catch.hpp"

namespace killdice {
namespace {

Scenario raid() {
  return Scenario::from_rules(
      R"(UNITS = sheet("units.csv")
raiders = army(UNITS, "2 Ogre", points=100)

def play():
    total = 0
    for turn, unit in enumerate(raiders, 1):
        if unit.damage is None:
            continue
        damage = roll(unit.damage)
        tally("damage", damage, by=unit.name)
        total += damage
        track(turn, done=total)
    return result(total=total)
)",
      "raid.kd", [](const std::string&) { return "Name,Damage,Points\nOgre,3,40\nImp,D2,5\n"; });
}

Tally played(const Scenario& scenario) {
  std::optional<Tally> tally;
  run({.scenario = scenario, .options = {.trials = 1000}},
      [&](const Cell& cell) { tally = cell.tally; });
  return tally.value();
}

TEST_CASE("a sheet's cells and an army are set by name") {
  CHECK(raid().armies().at(0).cost == "80 of 100 points");
  CHECK(raid().get("units.Imp.damage") == "D2");
  CHECK(played(raid().set("units.Ogre.damage", 5).set("raiders.Ogre", 3)).mean("total").value ==
        15);
  const Scenario swapped = raid().swap_sheet("units", "new.csv", "Name,Damage,Points\nOgre,4,40\n");
  CHECK(played(swapped).mean("total").value == 8);
  CHECK_THROWS_AS(raid().swap_sheet("units", "new.csv", "Name,Damage,Points\nOgre,#REF!,40\n"),
                  Error);
}

TEST_CASE("a tally has the battle's log") {
  const Tally tally = played(raid());
  CHECK(tally.tallies().at(1).by == "Ogre");
  CHECK(tally.tallies().at(1).mean.value == 6);
  CHECK(tally.timeline().at(0).p50 == 3);
  CHECK(tally.timeline().at(1).p50 == 6);
}

TEST_CASE("coverage finds the line that is never reached") {
  const std::vector<Covered> rows = coverage(raid());
  const auto skip = std::find_if(rows.begin(), rows.end(),
                                 [](const Covered& row) { return row.text == "continue"; });
  REQUIRE(skip != rows.end());
  CHECK(skip->battles == 0);
}

}  // namespace
}  // namespace killdice
