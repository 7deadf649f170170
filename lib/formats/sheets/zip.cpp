#include "formats/sheets/workbook.hpp"

#include "formats/limits.hpp"
#include "formats/sheets/xml.hpp"
#include "model/errors.hpp"

#ifndef __EMSCRIPTEN__
#include <zip.h>
#endif

namespace killdice::formats {

void refuse_as_too_large_unpacked() {
  throw model::InputError(
      "the workbook unpacks to more than the limit of 64 MiB; save the tabs that the rules read in "
      "a workbook of their own");
}

#ifdef __EMSCRIPTEN__

ReadPart parts_of_zip(std::string /*bytes*/) { refuse_as_damaged(); }

#else

ReadPart parts_of_zip(std::string bytes) {
  struct Archive {
    std::string bytes;
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip{nullptr, zip_discard};
    std::size_t room = kMostSheetBytes;
  };
  const auto archive = std::make_shared<Archive>(Archive{std::move(bytes)});
  zip_source_t* const source =
      zip_source_buffer_create(archive->bytes.data(), archive->bytes.size(), 0, nullptr);
  archive->zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive->zip) {
    zip_source_free(source);
    refuse_as_damaged();
  }
  return [archive](const std::string& path) -> std::string {
    zip_stat_t facts;
    if (zip_stat(archive->zip.get(), path.c_str(), ZIP_FL_NOCASE, &facts) != 0) return {};
    if (facts.size > archive->room) refuse_as_too_large_unpacked();
    archive->room -= facts.size;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive->zip.get(), facts.index, 0), zip_fclose);
    // Asking for a byte more finds a size that is false, and has the checksum checked.
    std::string part(facts.size + 1, '\0');
    if (!file ||
        zip_fread(file.get(), part.data(), part.size()) != static_cast<zip_int64_t>(facts.size))
      refuse_as_damaged();
    char more = 0;
    if (zip_fread(file.get(), &more, 1) != 0) refuse_as_damaged();
    part.pop_back();
    return part;
  };
}

#endif

}  // namespace killdice::formats
