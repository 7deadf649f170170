#include "service/saved/stand_in.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>
#include <utility>

#include "service/saved/bytes.hpp"
#include "service/saved/csv_rows.hpp"
#include "service/saved/manifest_json.hpp"
#include "service/saved/read_results.hpp"
#include "service/saved/stored_plan.hpp"

namespace killdice::service {
namespace {

using Json = nlohmann::ordered_json;

/// All the values of a parameter's type, less any word.
model::Domain domain_like(const Json& value, std::string unit) {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  model::Type type = model::Type::word;
  if (value.is_boolean()) type = model::Type::flag;
  if (value.is_number()) type = value.is_number_float() ? model::Type::decimal : model::Type::whole;
  if (value.is_array())
    type = !value.empty() && value.front().is_array() ? model::Type::rows : model::Type::numbers;
  return {.type = type,
          .unit = std::move(unit),
          .ranges = {{-kAny, kAny, false}},
          .most = std::numeric_limits<int>::max(),
          .may_be_empty = true,
          .any_shape = true};
}

/// A sheet's cell may be a number in one cell of a sweep, and a die in the next.
model::Value cell_as_stored(std::string_view text) {
  const Json parsed = Json::parse(text, nullptr, false);
  if (parsed.is_boolean()) return parsed.get<bool>();
  if (parsed.is_number_integer()) return parsed.get<int>();
  return parsed.is_number() ? model::Value(parsed.get<double>()) : std::string(text);
}

model::SharedKind kind_of(const Results& job, const Json& manifest,
                          const std::vector<model::SourceFile>& sources) {
  const auto resolve = [](const model::Kind& kind, const model::Values& /*values*/) {
    return model::Scenario{kind.shared_from_this()};
  };
  model::KindDeclaration kind{manifest.at("kind").get<std::string>(), "", {}, {}, resolve};
  kind.rules = manifest.at("rules").at("identity").get<std::string>();
  kind.sources = sources;
  kind.tallied = manifest.at("rules").value("tallied", kind.tallied);
  kind.tracked = manifest.at("rules").value("tracked", kind.tracked);
  for (const UsedParameter& saved : job.parameters) {
    model::Parameter& parameter = kind.parameters.emplace_back(saved.declared);
    const Json& usual = manifest.at("glossary").at("parameters").at(parameter.name).at("default");
    parameter.domain = domain_like(usual, parameter.domain.unit);
    if (parameter.name.find('.') != std::string::npos) parameter.domain.read = cell_as_stored;
    parameter.default_value = usual.is_number_integer() ? usual.get<int>() : saved.usual;
  }
  for (const Json& name : manifest.at("counted"))
    kind.metrics.push_back(job.metric(name.get<std::string>()));
  return model::Kind::declare(std::move(kind));
}

/// A manifest does not list a parameter's choices, so they are the words that the job uses.
void allow_its_words(StoredPlan& plan) {
  model::KindDeclaration kind = *plan.kind;
  std::set<std::pair<std::size_t, std::string>> words;
  const auto add = [&](std::size_t parameter, const std::optional<model::Value>& value) {
    if (const auto* word = value ? std::get_if<std::string>(&*value) : nullptr)
      words.emplace(parameter, *word);
  };
  for (const model::Change& change : plan.settings) add(change.parameter, change.value);
  for (const model::Axis& axis : plan.axes) {
    for (std::size_t i = 0; i < axis.values.size(); ++i)
      add(axis.parameters[i % axis.parameters.size()], axis.values[i]);
  }
  for (const auto& [parameter, word] : words)
    kind.parameters[parameter].domain.words.push_back(word);
  plan.kind = model::Kind::declare(std::move(kind));
}

/// The glossary lists the job's own metrics after the kind's, in the order of its tallies.
model::Measure measure_of(const Results& job, const StoredPlan& plan) {
  model::Measure measure;
  for (const model::Metric& metric : job.metrics) {
    std::optional<std::size_t> index = plan.kind->find_metric(metric.name);
    if (!index) {
      index = plan.kind->metrics.size() + measure.expressions.size();
      measure.expressions.push_back({.name = metric.name,
                                     .text = metric.name,
                                     .body = job.fact("metric " + metric.name),
                                     .yes_no = metric.is_yes_no(),
                                     .bounds = metric.bounds});
    }
    if (&metric == &job.metric()) measure.metric = *index;
  }
  if (plan.given)
    measure.expressions.push_back({.name = *plan.given, .text = *plan.given, .is_given = true});
  return measure;
}

/// The cells, from 0, that `--only` left: each has a row in some piece.
std::vector<std::uint32_t> cells_in(const OpenCells& open, std::size_t pieces, std::size_t cells) {
  std::vector<bool> is_kept(cells);
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    const auto table = csv_rows("cells.csv", open(piece));
    while (table->next()) {
      const std::uint64_t cell = table->count("cell").value_or(0) - 1;
      if (cell >= cells) throw Malformed();
      is_kept[cell] = true;
    }
  }
  std::vector<std::uint32_t> kept;
  for (std::uint32_t cell = 0; cell < cells; ++cell) {
    if (is_kept[cell]) kept.push_back(cell);
  }
  return kept;
}

std::string entries_of(const Json& manifest) {
  Json entries = Json::object();
  for (const char* name : {"job", "question", "ground", "town", "rules", "glossary"}) {
    if (manifest.contains(name)) entries[name] = manifest[name];
  }
  return entries.dump();
}

}  // namespace

StoredJob stand_in_for(std::string_view plan, std::string_view manifest, const OpenCells& open) {
  const std::optional<StoredManifest> first = parse_manifest(manifest);
  if (!first || !first->shard) throw Malformed();
  try {
    const Json json = todays_manifest(manifest);
    const Results job = results_without_tables(manifest);
    StoredPlan stored =
        decode_plan(plan, [&](const auto& sources) { return kind_of(job, json, sources); });
    if (!stored.kind->is_built_in()) allow_its_words(stored);
    const auto sweep = std::make_shared<SweepPlan>(bare_plan(stored, *first));
    sweep->measure = measure_of(job, stored);
    for (const std::string& test : stored.only) sweep->only.push_back({test, test});
    if (!sweep->only.empty())
      sweep->grid.keep(cells_in(open, first->shard->count, sweep->grid.size()));
    return {sweep, entries_of(json)};
  } catch (const Json::exception&) {
    throw Malformed();
  } catch (const DamagedResults&) {
    throw Malformed();
  }
}

JobSpec StoredJob::spec(const SweepInquiry& inquiry) const {
  // Only scenery needs a cell that can be played, and stored rules may have none by now.
  JobSpec whole = plan->kind().scenery && !is_stand_in() ? inquiry.job() : plan->job_spec();
  if (is_stand_in()) whole.stored_identity = Json::parse(entries).at("job").get<std::string>();
  whole.stored_entries = entries;
  whole.method.threads = 1;
  whole.is_played = true;
  return whole;
}

std::string StoredJob::caveat(const std::string& release) const {
  if (!is_stand_in() && (release == version() || plan->kind().is_built_in())) return {};
  return fmt::format(
      "these counts are as killdice {} played them. This release {}", release,
      is_stand_in() ? "refuses the job's rules or expressions, or takes them to mean something "
                      "else; run the job again for its answer"
                    : "may find a fault in the rules where that one played on; run the job again "
                      "to be sure");
}

}  // namespace killdice::service
