#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <string>
#include <variant>
#include <vector>

// A figure as data. All that it says is settled here: what is shown, in what order, on what scale
// and in what words. Whoever draws it chooses only sizes, colours and ticks, so no text may name a
// colour. Any text may be a user's own.
namespace killdice::service {

/// For a number that is missing, an end that is open, or a limit that is left to the drawing.
inline constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

/// Parameters' values, as a user types them, which would take the game to a row or a cell.
using Setting = std::map<std::string, std::string>;

/// What a mark means. Each drawing has one look for each, which its keys share.
enum class Tone {
  plain,    ///< the usual mark
  light,    ///< a weaker one of the same sort
  other,    ///< one of another sort
  good,     ///< these three are verdicts, and differ in shape as well as in colour
  unsure,   ///<
  bad,      ///<
  band,     ///< a range that was aimed for; on a map, where things begin
  guide,    ///< a line to read the marks against, or a mark for their average
  skipped,  ///< where there is no figure
  strong,   ///< full ink: an outline, or a place that matters most
  dashed,   ///< a broken outline
  faint,    ///< a link; an empty place
  cover,    ///< a patch of ground
  route,    ///< the way that something goes
};

/// The axis along which values are read.
struct ValueAxis {
  std::string heading{};
  /// The values are chances or shares, from 0 to 1, and are shown as percentages.
  bool percent = false;
  double low = kNone;
  double high = kNone;
  /// It has no ticks, since its rows were each scaled to fit it.
  bool hidden = false;
};

struct Step {
  /// A line feed is where it is best broken.
  std::string text;
  /// Every step of an axis has one, in rising order, or none has.
  double number = kNone;
  Setting set{};
  /// An entry under each of its axis's `columns`.
  std::vector<std::string> entries{};
};

/// The axis along which things are told apart: rows, or the values of a parameter.
struct StepAxis {
  /// Empty if the steps speak for themselves.
  std::string heading{};
  std::vector<Step> steps{};
  /// Where there is room, the steps may be set out as a table with these headings.
  std::vector<std::string> columns{};
};

/// An estimate. If it has no value its step was skipped, and `text` may say why.
struct Point {
  double value = kNone;
  /// The 95% interval.
  double low = kNone;
  double high = kNone;
  /// In full, for the end of a row: "59.0% ±3.1".
  std::string text{};
  /// For the mark itself, if there is room: "59".
  std::string brief{};
  Tone tone = Tone::plain;
};

/// A point for each step.
struct Series {
  /// For the key, if a drawing has several series.
  std::string label{};
  std::vector<Point> points{};
  /// What its points set, besides what their steps do.
  Setting set{};
};

/// Bars from 0, row by row. Several series stand side by side in their points' tones, or are
/// stacked in a colour each.
struct Bars {
  StepAxis rows;
  ValueAxis axis;
  std::vector<Series> series{};
  bool stacked = false;
};

/// An end that is missing runs off the edge.
struct Band {
  double low = kNone;
  double high = kNone;
};

/// A mark with its interval, row by row.
struct Intervals {
  StepAxis rows;
  ValueAxis axis;
  std::vector<Point> points{};
  /// None, or one for each row.
  std::vector<Band> bands{};
  /// Where a guide crosses all the rows.
  double guide = kNone;
  /// None, unless each row has a scale of its own: then its values that stand at 0 and 1 of the
  /// axis.
  std::vector<Band> scales{};
};

/// Values up the side, with their intervals. The points are joined if the steps have numbers.
struct Curves {
  StepAxis steps;
  ValueAxis axis;
  std::vector<Series> series{};
  double guide = kNone;
};

struct Distribution {
  /// For each bin. Both are empty if its step was skipped.
  std::vector<Point> chances{};
  /// The chance of each bin or a later one. Only a distribution that stands alone has these.
  std::vector<Point> at_least{};
  double mean = kNone;
};

/// One distribution, or several on one scale with a row each.
struct Histogram {
  /// The whole numbers that each bin holds, as "3" or "300 to 399". Its `number` is the first.
  /// They are evenly spaced, and may be further apart than they are wide.
  StepAxis bins;
  int bin_width = 1;
  std::vector<Distribution> distributions{};
  /// Empty for one that stands alone.
  StepAxis rows{};
};

/// A value for each pair of steps, row after row. The first row is at the top.
struct Squares {
  StepAxis down;
  StepAxis across;
  std::vector<double> values{};
  /// What is written in each: "59".
  std::vector<std::string> briefs{};
  /// Each in full, or why it has no value. Empty if there are very many.
  std::vector<std::string> texts{};
  /// The places of those that are fair fights.
  std::vector<std::size_t> fair{};
  /// What all of them set, besides what their steps do.
  Setting set{};
};

struct HeatMap {
  Squares squares;
  ValueAxis axis;
  /// If there is one, the colours diverge from this value; otherwise they deepen from `axis.low`.
  double middle = kNone;
  /// A line divides the squares below the middle from the rest.
  bool divided = false;
};

/// A table to print in black and white. It is whole, and is thinned or folded to fit its paper.
struct Card {
  Squares squares;
  ValueAxis axis;
};

/// A scale of colour on a map, from 0 to `high`.
struct Shading {
  std::string heading;
  double high = 1;
  /// `plain`, or `bad` for a danger.
  Tone tone = Tone::plain;
};

/// Lengths are in the map's own units, and y runs upwards.
struct Shape {
  enum class Form { circle, rectangle, cross, line, arrow };

  Form form;
  Tone tone;
  /// The centre, or where a line starts.
  double x = 0;
  double y = 0;
  /// Its size, or how far a line goes along each axis.
  double width = 0;
  double depth = 0;
  /// How far a line bows to its left, at its middle.
  double bow = 0;
  /// With a value it is filled from `shadings[shading]`, whatever its tone.
  double value = kNone;
  std::size_t shading = 0;
  /// For the shape itself, if there is room.
  std::string brief{};
  /// What it is, in full.
  std::string text{};
};

/// Shapes, each over those before it. A unit is the same length both ways.
struct Map {
  /// Both are hidden if it is not to scale.
  ValueAxis x;
  ValueAxis y;
  std::vector<Shape> shapes{};
  std::vector<Shading> shadings{};
};

struct Panel {
  std::variant<Bars, Intervals, Curves, Histogram, HeatMap, Card, Map> drawing;
  std::string title{};
};

struct Key {
  Tone tone;
  std::string label;
};

struct Chart {
  /// That of its files, and unique in a document: "heat-map".
  std::string name{};
  std::string title{};
  /// Panels side by side that have the same rows share their labels, and heat maps or maps share
  /// their scales of colour.
  std::vector<Panel> panels{};
  /// How many panels stand side by side, where there is room.
  std::size_t across = 1;
  std::vector<Key> keys{};
  /// Goes with the picture wherever it is taken: "Each to within ±0.3 points".
  std::string footnote{};
  /// Goes under it on a page.
  std::string caption{};
  /// Goes with the title: "Given rounds >= 3".
  std::string subtitle{};
  /// Whether it starts folded away.
  bool folded = false;
  /// It is part of the answer, however many figures come before it.
  bool stays_open = false;
};

}  // namespace killdice::service
