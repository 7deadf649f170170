#include <fmt/core.h>

#include "games/kinds/declarations.hpp"
#include "games/kinds/scenery.hpp"
#include "model/errors.hpp"

namespace killdice::games {
namespace {

using enum Source;

constexpr int kMostTubes = 12;
constexpr int kMostRounds = 200;
constexpr int kMostMoves = 1000;
constexpr int kMostRangingMoves = 50;
constexpr int kLongestRange = 300;
constexpr int kMostTargetMen = 200;
constexpr std::array<const char*, 3> kCalibres = {"light", "medium", "heavy"};

/// A list of places on the table: x and y, then the named sizes.
Domain places(const std::vector<std::string>& sizes, int fewest, int most) {
  std::vector<Range> columns = {{-1000, 1000, false, "x"}, {-1000, 1000, false, "y"}};
  for (const std::string& size : sizes) columns.push_back({0, 1000, false, size});
  return rows(columns, fewest, most, "inches");
}

void declare_calibre(Declarations<Barrage>& table, Calibre calibre, const CalibreRules& defaults) {
  const auto index = static_cast<std::size_t>(calibre);
  const std::string name = kCalibres[index];
  const Condition chosen = {"mortar.calibre", name};
  // clang-format off
  table.parameter({name + ".rate", whole(1, 30, "rounds a move"), defaults.rate, printed,
                   "Rate of fire, " + name, "Rounds that a " + name + " tube fires in a move.",
                   {}, chosen},
                  [=](Barrage& typed) { return &typed.calibres[index].rate; });
  table.parameter({name + ".inner", inches(0, 100), defaults.inner, assumed,
                   "Inner burst radius, " + name,
                   "The radius of the inner burst circle; at most " + name + ".outer.", {}, chosen},
                  [=](Barrage& typed) { return &typed.calibres[index].inner; });
  table.parameter({name + ".outer", inches(0, 100), defaults.outer, assumed,
                   "Outer burst radius, " + name, "The radius of the outer burst circle.",
                   {0.75 * defaults.outer, defaults.outer, 1.5 * defaults.outer}, chosen},
                  [=](Barrage& typed) { return &typed.calibres[index].outer; });
  // clang-format on
}

void declare_mortar(Declarations<Barrage>& table) {
  const Domain save = whole(1, kSaveSides + 1);
  Domain rounds = whole(0, kMostRounds, "rounds");
  rounds.words = {"all"};
  // clang-format off
  table.parameter({"mortar.calibre", one_of({kCalibres.begin(), kCalibres.end()}), "medium",
                   assumed, "Calibre", "Which rate of fire and burst circles are used."},
                  KILLDICE_FIELD(mortar.calibre));
  table.parameter({"mortar.tubes", whole(1, kMostTubes, "tubes"), 1, assumed, "Mortar tubes",
                   "The mortars that fire on the same template."},
                  KILLDICE_FIELD(mortar.tubes));
  table.parameter({"mortar.rounds", rounds, 6, assumed, "Rounds a tube",
                   "The rounds of rapid fire from each tube; all is as many as "
                   "mortar.move_limit allows."},
                  KILLDICE_FIELD(mortar.rounds));
  table.parameter({"mortar.move_limit", whole(1, kMostMoves, "moves"), kMostMoves, assumed,
                   "Move limit",
                   "The moves allowed for the whole barrage, ranging included."},
                  KILLDICE_FIELD(mortar.move_limit));
  declare_calibre(table, Calibre::light, {.rate = 3, .inner = 0.5, .outer = 1.0});
  declare_calibre(table, Calibre::medium, {.rate = 2, .inner = 1.0, .outer = 2.0});
  declare_calibre(table, Calibre::heavy, {.rate = 1, .inner = 1.5, .outer = 3.0});
  table.parameter({"save.ground_inner", save, 7, printed, "Save, ground burst, inner",
                   "The d6 that saves a man in a ground burst's inner circle; 7 is no save."},
                  KILLDICE_FIELD(save.ground_inner));
  table.parameter({"save.ground_outer", save, 5, printed, "Save, ground burst, outer",
                   "The d6 that saves a man in a ground burst's outer circle."},
                  KILLDICE_FIELD(save.ground_outer));
  table.parameter({"save.air_inner", save, 5, printed, "Save, air burst, inner",
                   "The d6 that saves a man in an air burst's inner circle."},
                  KILLDICE_FIELD(save.air_inner));
  table.parameter({"save.air_outer", save, 3, printed, "Save, air burst, outer",
                   "The d6 that saves a man in an air burst's outer circle."},
                  KILLDICE_FIELD(save.air_outer));
  // clang-format on
}

void declare_ranging(Declarations<Barrage>& table) {
  // clang-format off
  table.parameter({"ranging.registered", flag(), false, assumed, "Registered target",
                   "Whether the range is known already, so that no ranging is needed."},
                  KILLDICE_FIELD(ranging.registered));
  table.parameter({"ranging.range", whole(1, kLongestRange, "inches"), 48, assumed, "Range",
                   "From the mortar to the aim point."},
                  KILLDICE_FIELD(ranging.range));
  table.parameter({"ranging.error", percent(), 15, assumed, "First ranging error",
                   "The spread of the observer's first round, as a share of the range.",
                   {10, 15, 25}},
                  KILLDICE_FIELD(ranging.error));
  table.parameter({"ranging.correction", percent(), 30, assumed, "Error left after correcting",
                   "The spread of his next round, as a share of the miss that he saw.",
                   {20, 30, 50}},
                  KILLDICE_FIELD(ranging.correction));
  table.parameter({"ranging.seen_chance", percent(), 80, assumed, "Chance to see a round land",
                   "The chance that he sees where a ranging round lands.", {60, 80, 100}},
                  KILLDICE_FIELD(ranging.seen_chance));
  table.parameter({"ranging.tolerance", whole(0, kLongestRange, "inches"), 1, assumed,
                   "Miss accepted",
                   "The largest miss that he calls on target.", {0, 1, 2}},
                  KILLDICE_FIELD(ranging.tolerance));
  table.parameter({"ranging.max_moves", whole(1, kMostRangingMoves, "moves"), 6, assumed,
                   "Most ranging moves",
                   "The moves after which he fires for effect wherever the last round fell."},
                  KILLDICE_FIELD(ranging.max_moves));
  // clang-format on
}

void declare_ground(Declarations<Barrage>& table) {
  // clang-format off
  table.parameter({"template.scatter", one_of({"3d6", "uniform"}), "3d6", printed, "Scatter dice",
                   "A bomb's spot comes from three dice, or all 16 are equally likely."},
                  KILLDICE_FIELD(scatter_template.scatter));
  table.parameter({"template.layout", one_of({"grid", "centred"}), "grid", assumed,
                   "Template layout",
                   "The totals run in rows (grid), or the likeliest are in the middle (centred).",
                   {"grid", "centred"}},
                  KILLDICE_FIELD(scatter_template.layout));
  table.parameter({"template.spacing", inches(0, 100), 1.25, assumed, "Template spacing",
                   "The distance between neighbouring spots of the template.", {1.0, 1.25, 2.0}},
                  KILLDICE_FIELD(scatter_template.spacing));
  table.parameter({"template.spots", places({}, kSpots, kSpots), Rows{}, assumed, "Template spots",
                   "Your own spots for the totals 3 to 18, in place of layout and spacing."},
                  KILLDICE_FIELD(scatter_template.spots));
  table.parameter({"target.men", whole(1, kMostTargetMen, "men"), 8, assumed, "Men in the target",
                   "The men under fire."},
                  KILLDICE_FIELD(target.men));
  table.parameter({"target.formation", one_of({"line", "column", "block"}), "line", assumed,
                   "Formation", "A line runs across the line of fire, and a column along it."},
                  KILLDICE_FIELD(target.formation));
  table.parameter({"target.spacing", inches(0, 100), 1.0, assumed, "Spacing of the men",
                   "The distance between neighbouring men."},
                  KILLDICE_FIELD(target.spacing));
  table.parameter({"target.positions", places({}, 1, kMostTargetMen), Rows{}, assumed,
                   "Positions of the men",
                   "Your own place for each man, in place of men, formation and spacing."},
                  KILLDICE_FIELD(target.positions));
  table.parameter({"cover.canopy_chance", percent(), 0, assumed, "Chance of a tree burst",
                   "The chance that a bomb outside every cover shape bursts in the air."},
                  KILLDICE_FIELD(cover.canopy_chance));
  table.parameter({"cover.circles", places({"radius"}, 1, 100), Rows{}, assumed, "Round cover",
                   "Trees and the like: a bomb that lands in one bursts in the air."},
                  KILLDICE_FIELD(cover.circles));
  table.parameter({"cover.rectangles", places({"width", "depth"}, 1, 100), Rows{}, assumed,
                   "Rectangular cover", "Roofs and the like, each placed by its centre."},
                  KILLDICE_FIELD(cover.rectangles));
  // clang-format on
}

void declare_metrics(Declarations<Barrage>& table) {
  using namespace barrage_metric;
  using enum MetricType;
  // clang-format off
  table.metric(killed, {"killed", number, "Men killed", "men",
               "Men of the target who are killed.",
               {0, kMostTargetMen}});
  table.metric(wiped_out, {"wiped_out", yes_no, "Target wiped out", "",
               "Every man is killed."});
  table.metric(miss, {"miss", number, "Final miss", "inches",
               "How far from the aim point the template's centre is, long or short.",
               {0, kLongestRange}});
  table.metric(ranging_moves, {"ranging_moves", number, "Ranging time", "moves",
               "Moves spent on ranging.",
               {0, kMostRangingMoves}});
  table.metric(moves, {"moves", number, "Total time", "moves",
               "Moves spent on ranging and rapid fire.",
               {0, kMostMoves}});
  table.metric(bombs, {"bombs", number, "Bombs fired", "bombs",
               "Bombs of rapid fire, from all tubes.",
               {0, kMostTubes * kMostRounds}});
  table.metric(air_bursts, {"air_bursts", number, "Air bursts", "bombs",
               "Bombs of rapid fire that burst in the air.",
               {0, kMostTubes * kMostRounds}});
  // clang-format on
}

/// The rounds that one tube has time for when the ranging is as short as it can be.
int most_rounds_in_time(const Barrage& barrage) {
  const int ranging_moves = barrage.ranging.registered ? 0 : 1;
  return barrage.calibre().rate * (barrage.mortar.move_limit - ranging_moves);
}

void work_out_all_rounds(Barrage& barrage) {
  Mortar& mortar = barrage.mortar;
  if (mortar.rounds != kGivenAsWord) return;
  mortar.all_rounds = true;
  mortar.rounds = most_rounds_in_time(barrage);
  if (mortar.rounds <= kMostRounds) return;
  const int rate = barrage.calibre().rate;
  const int most_moves = mortar.move_limit - (mortar.rounds - kMostRounds + rate - 1) / rate;
  throw Conflict(fmt::format(
      "mortar.rounds = all is up to {} rounds a tube when mortar.move_limit = {}, and the most is "
      "{}; set mortar.move_limit to {} or less",
      mortar.rounds, mortar.move_limit, kMostRounds, most_moves));
}

/// Whoever sets a move limit is likely to think that the tubes fire until it is reached.
std::string caveat_of(const Barrage& barrage) {
  const Mortar& mortar = barrage.mortar;
  const int in_time = most_rounds_in_time(barrage);
  if (mortar.move_limit == kMostMoves || mortar.rounds == 0 || mortar.rounds >= in_time) return {};
  return fmt::format(
      "mortar.rounds = {} ends the fire before mortar.move_limit = {} does, which gives a {} tube "
      "time for up to {} rounds{}",
      mortar.rounds, mortar.move_limit, kCalibres[static_cast<std::size_t>(mortar.calibre)],
      in_time, in_time <= kMostRounds ? "; set mortar.rounds = all to fire until the limit" : "");
}

void check(const Barrage& barrage, Scenario& scenario) {
  scenario.caveat = caveat_of(barrage);
  for (std::size_t i = 0; i < kCalibres.size(); ++i) {
    const CalibreRules& calibre = barrage.calibres[i];
    if (calibre.inner <= calibre.outer) continue;
    throw Conflict(
        fmt::format("{0}.inner = {1} is more than {0}.outer = {2}; lower it or raise {0}.outer",
                    kCalibres[i], calibre.inner, calibre.outer));
  }
  for (const Point man : lay_out(barrage).men) scenario.items.push_back({man.x, man.y});

  using namespace barrage_metric;
  const Mortar& mortar = barrage.mortar;
  const int all_bombs = mortar.tubes * mortar.rounds;
  scenario.leaps = {{killed, static_cast<int>(scenario.items.size())},
                    {bombs, std::min(all_bombs, mortar.tubes * barrage.calibre().rate)},
                    {air_bursts, barrage.cover.canopy_chance > 0 ? all_bombs : 0}};
}

KindDeclaration declare_barrage_kind() {
  Declarations<Barrage> table;
  declare_mortar(table);
  declare_ranging(table);
  declare_ground(table);
  table.forces({"mortar.calibre", "mortar.tubes", "mortar.rounds", "target.men", "target.formation",
                "target.spacing"});
  declare_metrics(table);
  KindDeclaration kind =
      table.finish("barrage", "Mortars range in on a group of men and fire for effect", check,
                   work_out_all_rounds);
  kind.item_table = {
      .name = "men",
      .item = "man",
      .columns = {"x", "y"},
      .event = "killed",
      .caption = "Each man's chance (x across the line of fire and y along it, in inches)"};
  kind.example = "barrage";
  kind.scenery = [](const Scenario& scenario) {
    return scenery_of(lay_out(std::get<Barrage>(rules_of(scenario))));
  };
  return kind;
}

}  // namespace

const Kind& barrage_kind() {
  static const SharedKind kind = Kind::declare(declare_barrage_kind());
  return *kind;
}

}  // namespace killdice::games
