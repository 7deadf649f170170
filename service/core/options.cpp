#include "service/core/options.hpp"

#include <utility>

#include "run/method.hpp"

namespace killdice::service {
namespace option {

Option set() {
  return {Field::set, "NAME=VALUE",
          "Override a parameter; repeatable. 'killdice params' lists them", true};
}
Option vary() {
  return {Field::vary, "NAME=VALUES", "Try 1..6, 0..100:10 or 0,2,4; repeatable. A+B move together",
          true};
}
Option only() {
  return {Field::only, "TEST", "Leave out combinations whose parameters fail this; repeatable",
          true};
}
Option metric() {
  return {Field::metric, "M", "The metric of interest, or an expression such as 'killed>=4'"};
}
Option trials() { return {Field::trials, "N", "Trials a cell: 500k, 10M, 1e9 (default 1M)"}; }
Option precision() {
  return {Field::precision, "E", "Play until --metric is known to within E; --trials is the cap"};
}
Option play() {
  return {Field::play, "[SIDE=]HOW",
          "How sides choose: best (default), usual, random or a tactics folder", true};
}

Option practice() {
  return {Field::practice, "N", "Trials that best play is learned from (default: a few seconds')"};
}

Option engine() {
  return {.field = Field::engine,
          .value = "E",
          .help = "vector (fast; the default), reference (die by die) or exact",
          .choices = {runner::kEngineNames.begin(), runner::kEngineNames.end()}};
}

Option simd() {
  return {Field::simd, "T", "The instruction set, from those that --version lists (default: best)"};
}

Option seed() { return {Field::seed, "S", "The same seed gives the same counts (default 1)"}; }
Option threads() {
  return {Field::threads, "N", "Threads to use (default: one for each processor)"};
}
Option sort() { return {Field::sort, "METRIC", "Print the cells with the highest METRIC first"}; }
Option top() { return {Field::top, "N", "Print only the first N rows; files keep them all"}; }

}  // namespace option

Operand scenario_operand(std::string name, Field changes) {
  return {.name = std::move(name),
          .help = "A TOML or rules file, or a built-in name from 'killdice list'",
          .changes = changes};
}

std::vector<Option> with_job_options(std::vector<Option> own) {
  own.insert(own.end(), {{Field::given, "TEST", "Count only the trials that fit this test"},
                         option::play(),
                         option::practice(),
                         option::seed(),
                         option::engine(),
                         option::threads(),
                         option::simd()});
  return own;
}

}  // namespace killdice::service
