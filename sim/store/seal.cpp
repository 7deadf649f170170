#include "sim/store/seal.hpp"

#include <fmt/core.h>

#include "formats/file_check.hpp"

namespace killdice::sim {
namespace {

constexpr std::string_view kSealWords = "killdice report ";
constexpr std::string_view kCommentEnd = " -->\n";
/// The checksum of the chunk that has the seal, and the chunk that ends every PNG file.
constexpr std::size_t kPngEndBytes = 16;

std::string seal_for(std::string_view before) {
  formats::FileCheck check;
  check.add(before);
  return fmt::format("{}{:08x}", kSealWords, check.crc32);
}

}  // namespace

std::string sealed_markup(std::string text) {
  text += "<!-- ";
  return text.append(seal_for(text)).append(kCommentEnd);
}

Seal seal_in(std::string_view bytes, std::string_view ending) {
  const std::size_t at = bytes.rfind(kSealWords);
  if (at == std::string_view::npos) return Seal::none;
  const std::string_view rest = bytes.substr(at);
  const std::string seal = seal_for(bytes.substr(0, at));
  const std::size_t after = ending == ".xlsx"  ? 0
                            : ending == ".png" ? kPngEndBytes
                                               : kCommentEnd.size();
  if (rest.starts_with(seal) && rest.size() == seal.size() + after) return Seal::whole;
  // A figure's mark begins with the same words.
  return rest.substr(kSealWords.size()).starts_with('(') ? Seal::none : Seal::broken;
}

}  // namespace killdice::sim
