#include "formats/values.hpp"

#include <vector>

#include "games/kinds.hpp"
#include "helpers.hpp"
#include "support/catch.hpp"

using namespace killdice;
using namespace formats;
using namespace testing;
using Examples = std::vector<Example>;

namespace {

const model::Kind& kAssault = games::assault_kind();
const model::Kind& kTown = games::town_kind();
const model::Kind& kBarrage = games::barrage_kind();

void check_changes(const model::Kind& kind, const Examples& examples) {
  for (const Example& example : examples) {
    const model::Change change = parse_change(kind, example.text);
    CHECK(kind.parameters[change.parameter].name + "=" + model::to_text(change.value) ==
          example.outcome);
  }
}

template <class Parse>
void check_refusals(const model::Kind& kind, const Parse& parse, const Examples& examples) {
  for (const Example& example : examples) {
    CAPTURE(example.text.substr(0, 100));
    CHECK_THAT(refusal([&] { parse(kind, example.text); }), ContainsSubstring(example.outcome));
  }
}

}  // namespace

TEST_CASE("a setting is read as people type it") {
  check_changes(kTown, {{" Defender.HMG = 3 ", "defender.hmg=3"},
                        {"defender.hmg=3.0", "defender.hmg=3"},
                        {"defender.hmg=010", "defender.hmg=10"},
                        {"defender.hmg=\u00A0“+3”", "defender.hmg=3"},
                        {"'defender.hmg=3'", "defender.hmg=3"},
                        {"fire.spot-chance=60 %", "fire.spot_chance=60"},
                        {"Town Armoury=4", "town.armory=4"},
                        {"fire.targeting=\"Paired \"", "fire.targeting=paired"},
                        {"grenades.opening_fire=YES", "grenades.opening_fire=true"},
                        {"grenades.opening_fire=Falsch", "grenades.opening_fire=false"},
                        {"sheet.boxes=[10%, 100%,]", "sheet.boxes=[10,100]"},
                        {"sheet.boxes=0,0,100", "sheet.boxes=[0,0,100]"},
                        {"plan.route=[ ]", "plan.route=[]"}});
  check_changes(kBarrage, {{"mortar.caliber=HEAVY", "mortar.calibre=heavy"},
                           {"template.layout=centered", "template.layout=centred"},
                           {"target.spacing=1,5", "target.spacing=1.5"},
                           {"target.spacing=0,125", "target.spacing=0.125"},
                           {"target.spacing=1.125", "target.spacing=1.125"},
                           {"target.spacing=.5", "target.spacing=0.5"},
                           {"target.spacing=2.5E-01", "target.spacing=0.25"},
                           {"mortar.move_limit=1,000.00", "mortar.move_limit=1000"},
                           {"mortar.move_limit=1 000", "mortar.move_limit=1000"},
                           {"cover.circles=[[−1,2.5,1]]", "cover.circles=[[-1,2.5,1]]"}});
}

TEST_CASE("a setting that is wrong or in doubt is refused with its cause") {
  check_refusals(kAssault, parse_change,
                 {{"defender.hgm=1", "did you mean 'defender.hmg'?"},
                  {"spot_chance=1", "did you mean 'fire.spot_chance'?"},
                  {"zebra=1", "<list_parameters assault>"},
                  {"mortar.rounds=1", "mortar.rounds belongs to a barrage"},
                  {"attacker_win=1", "that is a metric"},
                  {"defender.hmg", "NAME=VALUE"},
                  {"defender.hmg=", "has no value"},
                  {"defender.hmg=true", "is not a number"},
                  {"defender.hmg=2.5", "not a whole number"},
                  {"defender.hmg=4294967298", "not allowed"},
                  {"defender.hmg=1..3", "<vary >"},
                  {"defender.hmg=3%", "not a percentage"},
                  {"fire.spot_chance=0.6", "write 60"},
                  {"fire.spot_chance=101", "0 to 100"},
                  {"fire.targeting=pared", "spread or paired"},
                  {"grenades.opening_fire=2", "true or false"},
                  {"sheet.boxes=[0.1,1]", "write 10"},
                  {"sheet.boxes=[10,,100]", "not a list of numbers"},
                  {"sheet.boxes=" + repeated("[", 100000), "not a list of numbers"}});
  check_refusals(kBarrage, parse_change,
                 {{"mortar.move_limit=1.000", "could be 1 or 1000"},
                  {"mortar.move_limit=1,000", "could be 1 or 1000"},
                  {"ranging.range=1,000", "could be 1 or 1000"},
                  {"target.spacing=1,234", "could be 1.234 or 1234"},
                  {"target.spacing=01. Mai", "looks like a date"},
                  {"target.spacing=2026-05-01", "looks like a date"},
                  {"target.spacing=nan", "not a number"},
                  {"target.spacing=1e999", "not allowed"},
                  {"target.spacing=1 5", "not a number"},
                  {"cover.circles=[1,2,3]", "brackets round each item"}});
}

TEST_CASE("VALUES are ranges and lists, with decimal steps counted exactly") {
  const Examples examples = {{"target.men=1..3", "1 | 2 | 3"},
                             {"target.men=1..6:2", "1 | 3 | 5"},
                             {"target.men = 1 .. 2, 8", "1 | 2 | 8"},
                             {"target.men+mortar.tubes=1..2", "1 1 | 2 2"},
                             {"target.spacing=0.2..0.3:0.025", "0.2 | 0.225 | 0.25 | 0.275 | 0.3"},
                             {"target.spacing=0..0.3:0.1", "0 | 0.1 | 0.2 | 0.3"},
                             {"target.spacing=1,5", "1 | 5"},
                             {"cover.canopy_chance=0%..100%:50%", "0 | 50 | 100"},
                             {"mortar.calibre='light','Heavy'", "light | heavy"},
                             {"mortar.calibre=\"light,heavy\"", "light | heavy"},
                             {"cover.circles=[],[[1,2,3],[4,5,6]]", "[] | [[1,2,3],[4,5,6]]"}};
  for (const Example& example : examples) {
    CHECK(describe(parse_axis(kBarrage, example.text)) == example.outcome);
  }
}

TEST_CASE("every step of a decimal range is the number that would be typed for it") {
  const model::Axis axis = parse_axis(kBarrage, "target.spacing=0..10:0.001");
  REQUIRE(axis.steps() == 10001);
  int wrong = 0;
  for (int i = 0; i <= 10000; ++i) wrong += axis.unpack(i, 0) == model::Value(i / 1000.0) ? 0 : 1;
  CHECK(wrong == 0);
}

TEST_CASE("VALUES that cannot be meant are refused") {
  check_refusals(kBarrage, parse_axis,
                 {{"target.men=6..1", "runs backwards"},
                  {"target.men=1..6:0", "a step above 0"},
                  {"target.men=1-6", "1..6"},
                  {"target.men=1,,2", "missing"},
                  {"target.men=1..201", "target.men = 201"},
                  {"target.men=1..2:0.5", "not a whole number"},
                  {"target.men+Target.Men=1", "twice"},
                  {"target.spacing=0...6:0.1", "cannot be read"},
                  {"target.spacing=0.2..0.3", "give a step"},
                  {"target.spacing=0,5;1,5", "decimals with a point"},
                  {"target.spacing=0,5..2,5", "decimals with a point"},
                  {"target.spacing=1..1e9:0.0001", "more than 1000000 cells"},
                  {"target.spacing=0..100:0.0001", "more than 1000000 cells"},
                  {"target.spacing=0..1:1e-99", "too many digits"},
                  {"cover.canopy_chance=0..1:0.1", "write 10"},
                  {"ranging.registered=0..1", "list its values"}});
  check_refusals(kAssault, parse_axis, {{"sheet.boxes=0,0,0,100", "its own brackets"}});
}

TEST_CASE("a count is exact") {
  const Examples examples = {{"1e6", "1000000"},
                             {"1_000_000", "1000000"},
                             {"1,000,000", "1000000"},
                             {"1.000.000", "1000000"},
                             {"10,000", "10000"},
                             {"10M", "10000000"},
                             {"1.5m", "1500000"},
                             {"500 k", "500000"},
                             {"010", "10"},
                             {"4294967297", "4294967297"},
                             {"0", "0"},
                             {"18446744073709551615", "18446744073709551615"}};
  for (const Example& example : examples) {
    CHECK(std::to_string(parse_count(example.text, 0, UINT64_MAX)) == example.outcome);
  }
  for (const char* text : {"", "-1", "1.5", "1.000", "1,5", "1,250k", "1,00,0", "5%", "0x10", "k",
                           "1e", "1e9999", "18446744073709551616"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_count(text, 0, UINT64_MAX), model::InputError);
  }
}

TEST_CASE("a number may be a percentage only where that is allowed") {
  CHECK(parse_number("0.7%", true) == 0.007);
  CHECK(parse_number("-0,5", false) == -0.5);
  CHECK_THROWS_AS(parse_number("50%", false), model::InputError);
  CHECK_THROWS_AS(parse_number("1e400", true), model::InputError);
  CHECK_THROWS_AS(parse_number("1,250", true), model::InputError);
}
