#include "sim/store/plan.hpp"

#include <span>
#include <utility>

#include "formats/measure.hpp"
#include "formats/rules_file.hpp"
#include "formats/values.hpp"
#include "sim/store/bytes.hpp"

namespace killdice::sim {
namespace {

/// Ample for all of a plan but the steps of its axes.
constexpr std::size_t kRoomForSettings = 1 << 20;

/// A built-in is its name. A rules file is an empty name, and then its texts.
void put_kind(ByteWriter& out, const model::Kind& kind) {
  out.text(kind.is_built_in() ? kind.name : "");
  if (kind.is_built_in()) return;
  out.number(kind.sources.size());
  for (const model::SourceFile& file : kind.sources) {
    out.text(file.name);
    out.text(file.text);
  }
}

model::SharedKind get_kind(ByteReader& in) {
  if (const std::string_view name = in.text(); !name.empty())
    return formats::parse_kind(name).shared_from_this();
  std::vector<model::SourceFile> sources;
  for (std::size_t left = in.length(); left > 0; --left) {
    sources.push_back({std::string(in.text()), std::string(in.text())});
  }
  if (sources.empty()) throw Malformed();
  return formats::parse_rules(sources);
}

void put_settings(ByteWriter& out, const model::Settings& settings) {
  put_kind(out, settings.kind());
  out.number(settings.values().size());
  for (std::size_t i = 0; i < settings.values().size(); ++i) {
    out.text(settings.kind().parameters[i].name);
    out.text(model::to_text(settings.values()[i]));
  }
}

model::Settings get_settings(ByteReader& in) {
  model::Settings settings(*get_kind(in));
  const model::Kind& kind = settings.kind();
  for (std::size_t left = in.length(); left > 0; --left) {
    const std::size_t parameter = formats::parse_parameter(kind, in.text());
    settings.set(parameter, formats::parse_value(kind.parameters[parameter], in.text()));
  }
  return settings;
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
  for (const std::size_t parameter : axis.parameters) out.text(kind.parameters[parameter].name);
  out.number(axis.steps());
  // One number says both, so that an axis with no own column is stored as release 1.0.0 stored it.
  out.number(2 * axis.own_columns.size() + (axis.labels.empty() ? 0 : 1));
  for (const model::OwnColumn& own : axis.own_columns) out.text(own.heading);
  for (std::size_t step = 0; step < axis.steps(); ++step) put_step(out, axis, step);
}

model::Axis get_axis(ByteReader& in, const model::Kind& kind) {
  model::Axis axis;
  for (std::size_t left = in.length(); left > 0; --left) {
    axis.parameters.push_back(formats::parse_parameter(kind, in.text()));
  }
  const std::size_t steps = in.length();
  const std::uint64_t texts = in.number();
  const bool labelled = texts % 2 != 0;
  for (std::uint64_t left = texts / 2; left > 0; --left) {
    axis.own_columns.push_back({std::string(in.text())});
  }
  for (std::size_t step = 0; step < steps; ++step) {
    if (labelled) axis.labels.push_back(std::string(in.text()));
    for (model::OwnColumn& own : axis.own_columns) own.entries.push_back(std::string(in.text()));
    for (const std::size_t parameter : axis.parameters) {
      const std::string_view text = in.text();
      std::optional<model::Value> value;
      if (!text.empty()) value = formats::parse_value(kind.parameters[parameter], text);
      axis.values.push_back(value);
    }
  }
  if (axis.steps() == 0) throw Malformed();
  return axis;
}

void put_texts(ByteWriter& out, const model::Expressions& expressions) {
  out.number(expressions.size());
  for (const model::Expression& expression : expressions) out.text(expression.text);
}

/// Gives the plan its own metrics and the tests of its cells, and returns its given test.
std::optional<model::Expression> get_expressions(ByteReader& in, SweepPlan& plan) {
  const model::Kind& kind = plan.kind();
  std::vector<std::string_view> texts(in.length());
  for (std::string_view& text : texts) text = in.text();
  const std::uint64_t givens = in.number();
  if (givens > texts.size()) throw Malformed();
  for (const std::string_view text : std::span(texts).first(texts.size() - givens)) {
    plan.measure.include(kind, formats::parse_measure(kind, text, plan.measure.expressions));
  }
  for (std::size_t left = in.length(); left > 0; --left)
    plan.only.push_back(formats::parse_only(kind, in.text()));
  plan.grid.keep_only(plan.only);
  if (givens == 0) return std::nullopt;
  return formats::parse_given(kind, texts.back(), plan.measure.expressions);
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
  return out.take();
}

SweepPlan decode_plan(std::string_view bytes, std::string title, std::string_view metric) {
  ByteReader in(bytes);
  std::string command(in.text());
  model::Settings settings = get_settings(in);
  const model::Kind& kind = settings.kind();
  std::vector<model::Axis> axes;
  for (std::size_t left = in.length(); left > 0; --left) axes.push_back(get_axis(in, kind));

  SweepPlan plan{{{std::move(settings), std::move(axes)}}, std::move(command), std::move(title)};
  plan.method.engine = static_cast<runner::Engine>(formats::parse_choice(
      in.text(), {runner::kEngineNames.begin(), runner::kEngineNames.end()}, "engine"));
  plan.method.seed = in.number();
  if (const std::uint64_t trials = in.number(); trials > 0) plan.trials = trials;
  if (const double half_width = in.decimal(); half_width > 0) plan.half_width = half_width;
  plan.stream = in.number();
  // The plans of release 1.0.0 end here, and have at most one test, which is the metric.
  std::optional<model::Expression> given;
  if (!in.at_end()) given = get_expressions(in, plan);
  plan.measure.metric =
      plan.measure.include(kind, formats::parse_measure(kind, metric, plan.measure.expressions));
  if (given) plan.measure.expressions.push_back(*given);
  return plan;
}

}  // namespace killdice::sim
