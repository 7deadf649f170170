#include "sim/report/folder_brief.hpp"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "model/errors.hpp"
#include "service/core/document_json.hpp"
#include "service/core/document_of.hpp"
#include "service/saved/read_results.hpp"
#include "sim/signals.hpp"
#include "sim/store/folder.hpp"
#include "sim/store/manifest.hpp"

namespace killdice::sim {
namespace {

using model::InputError;

void require_whole_job(const std::filesystem::path& folder, const StoredManifest& stored) {
  if (stored.is_newer()) throw InputError(newer_format_message(folder, stored));
  if (!stored.complete) {
    throw InputError(fmt::format("{} is unfinished; wait for its job, or run its command again",
                                 folder.string()));
  }
  if (stored.shard && stored.shard->count > 1) {
    throw InputError(fmt::format(
        "{} is only piece {} of {} of a job; join the pieces with 'killdice merge', and report on "
        "the merged folder",
        folder.string(), stored.shard->index, stored.shard->count));
  }
}

}  // namespace

std::string folder_brief(const std::filesystem::path& folder, const std::stop_token& stop) {
  const std::string manifest = read_start(folder / kManifestName, kMostManifestBytes);
  const std::optional<StoredManifest> stored = parse_manifest(manifest);
  if (!stored) {
    throw InputError(fmt::format(
        "{} has no sound manifest.json of killdice's, so it is damaged or holds no results; name a "
        "folder that --out has written",
        folder.string()));
  }
  require_whole_job(folder, *stored);
  // A table is checked when it is first opened, since the largest may not be needed at all.
  StoredManifest unchecked = *stored;
  const auto open = [&](const std::string& file) {
    stop_if_asked(stop);
    if (!stored->files.contains(file))
      throw service::DamagedResults("its manifest lists no " + file);
    StoredManifest one;
    one.files.insert(unchecked.files.extract(file));
    if (!one.files.empty() && first_unsound_file(folder, one)) {
      throw service::DamagedResults(file + " is missing, or has changed since killdice wrote it");
    }
    return std::make_unique<FileStream>(folder / file);
  };
  try {
    nlohmann::json json = service::document_of(service::read_results(manifest, open), {});
    json["command_line"] = stored->command_line;
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  } catch (const service::DamagedResults& error) {
    throw InputError(
        fmt::format("{} is damaged: {}; restore it, or run its command again with --force",
                    folder.string(), error.what()));
  }
}

}  // namespace killdice::sim
