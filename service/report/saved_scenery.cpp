#include "service/report/saved_scenery.hpp"

#include "formats/values.hpp"
#include "model/errors.hpp"
#include "model/settings.hpp"
#include "service/report/figure_names.hpp"

namespace killdice::service {
namespace {

/// For a folder whose release did not save it. Empty if the saved values do not fit together, as
/// those that a search starts from need not.
Json scenery_made_again(const SavedJob& job, const ReportContent& content) {
  const model::Kind& kind = *job.built_in();
  model::Settings settings(kind);
  try {
    for (const SavedParameter& saved : job.parameters()) {
      const std::optional<std::size_t> index = kind.find_parameter(saved.declared.name);
      if (!index) continue;
      const auto swept = content.first_cell.find(saved.declared.name);
      const model::Value& value =
          swept == content.first_cell.end() ? saved.declared.default_value : swept->second;
      // Saved values have lost their types, which parsing gives back.
      settings.set(*index, formats::parse_value(kind.parameters[*index], model::to_text(value)));
    }
    return Json::parse(kind.scenery(settings.resolve()));
  } catch (const model::InputError&) {
    return Json::object();
  }
}

}  // namespace

Json saved_scenery(const SavedJob& job, const ReportContent& content) {
  const model::Kind* const kind = job.built_in();
  if (kind == nullptr || !content.has_one_setting || !shows_scenery(*kind, job.command()))
    return Json::object();
  // The manifest has the pieces among its other keys; the defaults' scenery tells their names.
  Json pieces = Json::parse(kind->scenery(model::Settings(*kind).resolve()));
  for (const auto& piece : pieces.items()) {
    if (!job.manifest().contains(piece.key())) return scenery_made_again(job, content);
    piece.value() = job.manifest()[piece.key()];
  }
  return pieces;
}

}  // namespace killdice::service
