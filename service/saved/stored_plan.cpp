#include "service/saved/stored_plan.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/measure.hpp"
#include "formats/rules_file.hpp"
#include "formats/strategy_file.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"
#include "service/saved/bytes.hpp"

namespace killdice::service {
namespace {

model::SharedKind get_kind(ByteReader& in, const DeclareRules& declare) {
  if (const std::string_view name = in.text(); !name.empty())
    return formats::parse_kind(name).shared_from_this();
  std::vector<model::SourceFile> sources;
  for (std::size_t left = in.length(); left > 0; --left) {
    sources.push_back({std::string(in.text()), std::string(in.text())});
  }
  if (sources.empty()) throw Malformed();
  return declare(sources);
}

template <class Number>
Number stored_number(std::string_view text) {
  Number number{};
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc()) throw Malformed();
  return number;
}

template <class Read>
auto stored_list(std::string_view text, const Read& read) {
  if (text.size() < 2) throw Malformed();
  std::vector<decltype(read(text))> items;
  if (text == "[]") return items;
  for (const std::string_view item : formats::split(text.substr(1, text.size() - 2), ','))
    items.push_back(read(item));
  return items;
}

/// Undoes `model::to_text`. No user typed this text, so nothing in it is doubtful or forgiven.
model::Value stored_value(const model::Domain& domain, std::string_view text) {
  const auto numbers = [](std::string_view list) {
    return stored_list(list, stored_number<double>);
  };
  if (domain.read) return domain.read(text);
  if (std::count(domain.words.begin(), domain.words.end(), text) > 0) return std::string(text);
  switch (domain.type) {
    case model::Type::flag:
      return text == "true";
    case model::Type::whole:
      return stored_number<int>(text);
    case model::Type::decimal:
      return stored_number<double>(text);
    case model::Type::numbers:
      return numbers(text);
    case model::Type::rows:
      return stored_list(text, numbers);
    case model::Type::word:
      break;
  }
  return std::string(text);
}

std::vector<model::Change> get_settings(ByteReader& in, const model::Kind& kind) {
  std::vector<model::Change> settings;
  for (std::size_t left = in.length(); left > 0; --left) {
    const std::size_t parameter = formats::parse_parameter(kind, in.text());
    settings.push_back({parameter, stored_value(kind.parameter(parameter).domain, in.text())});
  }
  return settings;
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
      if (!text.empty()) value = stored_value(kind.parameter(parameter).domain, text);
      axis.values.push_back(value);
    }
  }
  if (axis.steps() == 0) throw Malformed();
  return axis;
}

std::vector<std::string> get_texts(ByteReader& in) {
  std::vector<std::string> texts(in.length());
  for (std::string& text : texts) text = in.text();
  return texts;
}

model::Play get_play(ByteReader& in, const model::Choices& choices) {
  model::Play play;
  for (int side = 0; side < model::kSides; ++side) {
    model::Way& way = play.sides[side];
    way.how = static_cast<model::How>(formats::parse_choice(
        in.text(), {model::kHowWords.begin(), model::kHowWords.end()}, "way to play"));
    if (way.how != model::How::saved) continue;
    const std::string folder(in.text());
    const std::optional<model::Way> saved = formats::parse_strategy(choices, in.text())[side];
    if (!saved) throw Malformed();
    way = *saved;
    way.folder = folder;
  }
  if (const std::uint64_t practice = in.number(); practice > 0) play.practice = practice;
  return play;
}

SweepPlan read_again(StoredPlan stored, const StoredManifest& manifest) {
  SweepPlan plan = bare_plan(stored, manifest);
  const model::Kind& kind = plan.kind();
  model::Measure& measure = plan.measure;
  const auto count = [&](std::string_view text) {
    return measure.include(kind, formats::parse_measure(kind, text, measure.expressions));
  };
  for (const std::string& text : stored.expressions) count(text);
  measure.metric = count(manifest.metric);
  if (stored.given)
    measure.expressions.push_back(formats::parse_given(kind, *stored.given, measure.expressions));
  for (const std::string& text : stored.only) plan.only.push_back(formats::parse_only(kind, text));
  plan.grid.keep_only(plan.only);
  return plan;
}

}  // namespace

StoredPlan decode_plan(std::string_view bytes, const DeclareRules& declare) {
  ByteReader in(bytes);
  StoredPlan plan{std::string(in.text()), get_kind(in, declare)};
  plan.settings = get_settings(in, *plan.kind);
  for (std::size_t left = in.length(); left > 0; --left)
    plan.axes.push_back(get_axis(in, *plan.kind));
  plan.method.engine = static_cast<runner::Engine>(formats::parse_choice(
      in.text(), {runner::kEngineNames.begin(), runner::kEngineNames.end()}, "engine"));
  plan.method.seed = in.number();
  if (const std::uint64_t trials = in.number(); trials > 0) plan.trials = trials;
  if (const double half_width = in.decimal(); half_width > 0) plan.half_width = half_width;
  in.number();  // the stream, for which the manifest is believed: the journal may be a later one
  if (in.at_end()) return plan;  // as those of release 1.0.0 do
  plan.expressions = get_texts(in);
  if (in.number() > 0) {
    if (plan.expressions.empty()) throw Malformed();
    plan.given = plan.expressions.back();
    plan.expressions.pop_back();
  }
  plan.only = get_texts(in);
  if (!plan.kind->choices.empty()) plan.play = get_play(in, plan.kind->choices);
  return plan;
}

SweepPlan bare_plan(StoredPlan& stored, const StoredManifest& manifest) {
  model::Settings settings(*stored.kind);
  settings.apply(stored.settings);
  settings.play() = stored.play;
  SweepPlan plan{{{std::move(settings), std::move(stored.axes)}}, stored.command};
  plan.method = stored.method;
  plan.method.watch = model::Watch::log;
  plan.trials = stored.trials;
  plan.half_width = stored.half_width;
  plan.title = manifest.title;
  plan.set = manifest.set;
  plan.description = manifest.description;
  plan.stream = manifest.stream;
  return plan;
}

std::optional<SweepPlan> as_read_today(std::string_view bytes, const StoredManifest& manifest) {
  try {
    const auto declare = [](const auto& sources) { return formats::parse_rules(sources); };
    SweepPlan plan = read_again(decode_plan(bytes, declare), manifest);
    if (plan.job_spec().identity() == manifest.job) return plan;
    return std::nullopt;
  } catch (const model::InputError&) {
    return std::nullopt;
  }
}

}  // namespace killdice::service
