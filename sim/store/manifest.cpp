#include "sim/store/manifest.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "service/saved/manifest_json.hpp"
#include "sim/store/private_paths.hpp"

namespace killdice::sim {
namespace {

using Json = nlohmann::ordered_json;

/// With every text and every key made fit to send.
Json fit_to_send(const Json& json) {
  if (json.is_string()) return without_folders(json.get<std::string>());
  if (!json.is_structured()) return json;
  Json fit(json.type());
  for (const auto& entry : json.items()) {
    Json& own = json.is_array() ? fit.emplace_back() : fit[without_folders(entry.key())];
    // A parameter may be called `files` too, but it holds no objects.
    const Json& value = entry.value();
    if (entry.key() != "files" || !value.is_array() || value.empty() || !value[0].is_object()) {
      own = fit_to_send(value);
      continue;
    }
    for (const model::SourceFile& file : rules_to_send(service::rules_files_in(json)))
      own.push_back({{"name", file.name}, {"text", file.text}});
  }
  return fit;
}

}  // namespace

std::string manifest_to_send(const JobSpec& spec, const JobState& state,
                             const std::string& release) {
  Json json = fit_to_send(Json::parse(service::manifest_text(spec, state)));
  json["version"] = release;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<StoredManifest> read_manifest(const std::filesystem::path& folder) {
  return parse_manifest(read_start(folder / kManifestName, kMostManifestBytes));
}

std::string newer_format_message(const std::filesystem::path& folder,
                                 const StoredManifest& stored) {
  return fmt::format(
      "{} is in a newer format, {}, from killdice {}, and this killdice {} reads up to format {}; "
      "use the newer release",
      folder.string(), stored.format, stored.version, service::version(), kFormat);
}

}  // namespace killdice::sim
