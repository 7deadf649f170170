#include "sim/store/plan.hpp"

#include "formats/strategy_file.hpp"
#include "service/players/words.hpp"
#include "service/saved/bytes.hpp"
#include "sim/store/private_paths.hpp"

namespace killdice::sim {
namespace {

using service::ByteWriter;

/// Ample for all of a plan but the steps of its axes.
constexpr std::size_t kRoomForSettings = 1 << 20;

/// A built-in is its name. A rules file is an empty name, and then its texts.
void put_kind(ByteWriter& out, const model::Kind& kind) {
  out.text(kind.is_built_in() ? kind.name : "");
  if (kind.is_built_in()) return;
  out.number(kind.sources.size());
  for (const model::SourceFile& file : rules_to_send(kind.sources)) {
    out.text(file.name);
    out.text(file.text);
  }
}

void put_settings(ByteWriter& out, const model::Settings& settings) {
  put_kind(out, settings.kind());
  const std::vector<std::size_t> indices = settings.values().to_list();
  out.number(indices.size());
  for (const std::size_t i : indices) {
    out.text(settings.kind().parameter(i).name);
    out.text(model::to_text(settings.values()[i]));
  }
}

void put_step(ByteWriter& out, const model::Axis& axis, std::size_t step) {
  if (!axis.labels.empty()) out.text(axis.labels[step]);
  for (const model::OwnColumn& own : axis.own_columns) out.text(own.entries[step]);
  for (std::size_t column = 0; column < axis.parameters.size(); ++column) {
    const std::optional<model::Value> value = axis.unpack(step, column);
    out.text(value ? model::to_text(*value) : "");
  }
}

std::size_t bytes_of_steps(const std::vector<model::Axis>& axes) {
  std::size_t bytes = 0;
  for (const model::Axis& axis : axes) {
    for (std::size_t step = 0; step < axis.steps(); ++step) {
      ByteWriter one;
      put_step(one, axis, step);
      bytes += one.take().size();
    }
  }
  return bytes;
}

void put_axis(ByteWriter& out, const model::Kind& kind, const model::Axis& axis) {
  out.number(axis.parameters.size());
  for (const std::size_t parameter : axis.parameters) out.text(kind.parameter(parameter).name);
  out.number(axis.steps());
  // One number says both how many own columns there are, and whether there are labels.
  out.number(2 * axis.own_columns.size() + (axis.labels.empty() ? 0 : 1));
  for (const model::OwnColumn& own : axis.own_columns) out.text(own.heading);
  for (std::size_t step = 0; step < axis.steps(); ++step) put_step(out, axis, step);
}

void put_texts(ByteWriter& out, const model::Expressions& expressions) {
  out.number(expressions.size());
  for (const model::Expression& expression : expressions) out.text(expression.text);
}

/// For each side its word, and if that is "saved" its folder and its strategy's file.
void put_play(ByteWriter& out, const model::Settings& settings) {
  for (int side = 0; side < model::kSides; ++side) {
    const model::Way& way = settings.play().sides[side];
    out.text(way.word());
    if (!way.strategy) continue;
    std::array<model::Way, model::kSides> alone = {{{model::How::usual}, {model::How::usual}}};
    alone[side] = way;
    out.text(service::folder_to_show(way.folder));
    out.text(formats::strategy_text(settings.kind().choices, alone));
  }
  out.number(settings.play().practice.value_or(0));
}

}  // namespace

std::string encode(const SweepPlan& plan) {
  ByteWriter out;
  out.reserve(kRoomForSettings + bytes_of_steps(plan.grid.axes()));
  out.text(plan.command);
  put_settings(out, plan.grid.base());
  out.number(plan.grid.axes().size());
  for (const model::Axis& axis : plan.grid.axes()) put_axis(out, plan.kind(), axis);
  out.text(runner::name_of(plan.method.engine));
  out.number(plan.method.seed);
  out.number(plan.trials.value_or(0));
  out.decimal(plan.half_width.value_or(0));
  out.number(plan.stream);
  put_texts(out, plan.measure.expressions);
  out.number(plan.given() != nullptr ? 1 : 0);
  put_texts(out, plan.only);
  if (!plan.kind().choices.empty()) put_play(out, plan.grid.base());
  return out.take();
}

}  // namespace killdice::sim
