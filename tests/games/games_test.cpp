#include <set>

#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"
#include "support/settings.hpp"

namespace killdice::games {

using namespace model;
namespace {

using testing::settings_with;

template <class Rules>
Rules typed(const Kind& kind, const std::string& changes) {
  return std::get<Rules>(rules_of(settings_with(kind, changes).resolve()));
}

std::string conflict(const Kind& kind, const std::string& changes) {
  try {
    settings_with(kind, changes).resolve();
  } catch (const Conflict& error) {
    return error.what();
  }
  return "none";
}

TEST_CASE("Every declaration is whole, and allows its own default and readings") {
  for (const Kind* kind : all_kinds()) {
    std::set<std::string> names;
    for (const Parameter& parameter : kind->parameters) {
      INFO(parameter.name);
      CHECK(names.insert(parameter.name).second);
      CHECK_FALSE((parameter.label.empty() || parameter.help.empty()));
      CHECK_NOTHROW(check_allowed(parameter, parameter.default_value));
      for (const Value& reading : parameter.readings) {
        Settings settings(*kind);
        settings.set(parameter.name, reading);
        CHECK_NOTHROW(settings.resolve());
      }
    }
  }
}

TEST_CASE("A value outside its own range is refused, and changes nothing") {
  Settings settings(barrage_kind());
  CHECK_THROWS_WITH(settings.set("mortar.tubes", 13),
                    "mortar.tubes = 13 is not allowed; give 1 to 12");
  CHECK_THROWS_WITH(settings.set("mortar.calibre", "huge"),
                    ContainsSubstring("light, medium or heavy"));
  CHECK_THROWS_AS(settings.set("mortar.tubes", true), InputError);
  CHECK_THROWS_WITH(settings.set("template.spots", Rows{{0, 0}}), ContainsSubstring("none, or 16"));
  CHECK_THROWS_WITH(settings.set("cover.circles", Rows{{0, 0}}),
                    ContainsSubstring("[x, y, radius]"));
  CHECK_THROWS_WITH(settings.set("cover.circles", Rows{{0, 0, -1}}),
                    ContainsSubstring("each radius"));
  CHECK_THROWS_WITH(settings.set("mortar.tube", 1), ContainsSubstring("unknown parameter"));
  CHECK(settings == Settings(barrage_kind()));
  CHECK_THROWS_WITH(Settings(assault_kind()).set("sheet.boxes", Numbers{10, 90}),
                    ContainsSubstring("make its last number 100"));
}

TEST_CASE("A limit between parameters names both, and nothing is clamped") {
  CHECK(conflict(assault_kind(), "defender.hmg=7") ==
        "defender.hmg = 7 is more than the 6 men of 2 squads; lower it or raise defender.squads");
  CHECK(conflict(assault_kind(), "defender.hmg=6") == "none");
  CHECK_THAT(conflict(assault_kind(), "defender.lmg=5"),
             ContainsSubstring("defender.hmg = 2 and defender.lmg = 5"));
  CHECK_THAT(conflict(assault_kind(), "support.squads=0 support.hmg=1"),
             ContainsSubstring("support.squads"));
  CHECK_THAT(conflict(assault_kind(), "fire.sides=3"), ContainsSubstring("fire.defender_hit = 4"));
  CHECK_THAT(conflict(barrage_kind(), "heavy.outer=1.0"), ContainsSubstring("heavy.inner = 1.5"));
}

TEST_CASE("A bad map names the house or the link") {
  const auto [changes, message] = GENERATE(table<std::string, std::string>({
      {"town.links=[[1,7],[7,9]]", "the link [7,9] in town.links names house 9"},
      {"town.links=[[3,3]]", "joins house 3 to itself"},
      {"town.houses=8", "house 8 is cut off"},
      {"town.entry=8", "town.entry names house 8"},
      {"plan.route=[1,7]", "from house 1 to house 7, which are not linked"},
      {"plan.route=[1,2,1,4,7]", "house 1 twice"},
      {"plan.route=[4,7]", "starts at house 4"},
      {"plan.route=[1,4]", "ends at house 4"},
      {"defender.walls=4 defender.squads=10", "280 defending squads"},
  }));
  CHECK_THAT(conflict(town_kind(), changes), ContainsSubstring(message));
}

TEST_CASE("The default route steps to the lowest-numbered house that is nearer") {
  const TownMap map = survey(typed<Town>(town_kind(), ""));
  CHECK(map.route == std::vector{0, 3, 6});
  CHECK(map.distance == std::vector{2, 2, 2, 1, 1, 1, 0});
  CHECK(survey(typed<Town>(town_kind(), "town.entry=2")).route == std::vector{1, 3, 6});
  CHECK(survey(typed<Town>(town_kind(), "town.entry=7")).route == std::vector{6});
}

TEST_CASE("Each deal of weapons carries on from the last") {
  using enum Weapon;
  const auto assault = typed<Assault>(
      assault_kind(), "defender.hmg=1 defender.lmg=2 defender.revolvers=1 dice.revolver=0");
  const std::vector<Loadout> dealt = deal_weapons(assault.defender, assault.wall);
  CHECK(dealt == std::vector<Loadout>{{hmg, lmg, rifle}, {lmg, rifle, revolver}});
  // Grenades replace the weakest weapons, and never one that is as good.
  CHECK(firepower(dealt[0], 3, 0, assault.wall) == Firepower{6, 0});
  CHECK(firepower(dealt[0], 3, 1, assault.wall) == Firepower{8, 1});
  CHECK(firepower(dealt[0], 3, 3, assault.wall) == Firepower{9, 2});
  CHECK(firepower(dealt[0], 1, 3, assault.wall) == Firepower{3, 0});
}

TEST_CASE("The template and the men are laid out far row first") {
  const Ground ground = lay_out(typed<Barrage>(
      barrage_kind(), "template.layout=centred target.formation=block target.men=5"));
  CHECK(ground.ways == std::array{1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1});
  const Point ten = ground.spots[10 - kLowestTotal];
  CHECK((ten.x == 0.625 && ten.y == 0.625));
  // Three places a row and two rows, centred with the empty place.
  CHECK((ground.men[0].x == -1 && ground.men[0].y == 0.5));
  CHECK((ground.men[4].x == 0 && ground.men[4].y == -0.5));
}

TEST_CASE("A point on an edge is inside") {
  const Circle circle = {{0.1, 0}, 0.2};
  CHECK(circle.contains({0.1 + 0.2, 0}));
  CHECK_FALSE(circle.contains({0.300001, 0}));
  const Rectangle roof = {{0, 0}, 4, 2};
  CHECK(roof.contains({2, -1}));
  CHECK_FALSE(roof.contains({1, 2}));
}

}  // namespace
}  // namespace killdice::games
