#include "formats/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using namespace std::string_view_literals;
using model::InputError;

/// Old DOS programs, and Windows' `copy`, end a text file with it.
constexpr char kEndOfFile = '\x1A';
constexpr std::size_t kChunkBytes = 16384;
constexpr std::size_t kSniffedBytes = 512;

/// What a file is, by its first bytes.
struct Signature {
  std::string_view start;
  const char* name;
};

// UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
constexpr Signature kMarks[] = {{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                {"\xFF\xFE", "UTF-16LE"},
                                {"\xFE\xFF", "UTF-16BE"}};
constexpr Signature kNotText[] = {{"PK\x03\x04", "a workbook, a document or a zip archive"},
                                  {"\xD0\xCF\x11\xE0", "an Excel or Word file"},
                                  {"\x1F\x8B", "compressed with gzip"},
                                  {"{\\rtf", "rich text"},
                                  {"%PDF-", "a PDF"}};

class Converter {
 public:
  Converter(const char* from, const char* to) : handle_(iconv_open(to, from)) {
    if (reinterpret_cast<std::intptr_t>(handle_) != -1) return;
    throw InputError(fmt::format("this system cannot read {}; save the file as UTF-8", from));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  /// Appends to `out`, if there is one, and returns how many of the bytes made sense.
  std::size_t convert(std::string_view bytes, std::string* out) {
    char* in = const_cast<char*>(bytes.data());  // iconv does not write to it
    std::size_t left = bytes.size();
    std::array<char, kChunkBytes> chunk{};
    bool sound = true;
    while (left > 0 && sound) {
      char* end = chunk.data();
      std::size_t room = chunk.size();
      sound = iconv(handle_, &in, &left, &end, &room) != SIZE_MAX || errno == E2BIG;
      if (out != nullptr) out->append(chunk.data(), end);
    }
    return bytes.size() - left;
  }

 private:
  iconv_t handle_;
};

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// The line that `text` ends on.
std::size_t last_line(std::string_view text) {
  return 1 + std::count(text.begin(), text.end(), contains(text, "\n") ? '\n' : '\r');
}

/// The name of a UTF-16 or UTF-32 encoding, or null. With no mark, UTF-16 shows in the zero bytes
/// beside ASCII letters.
const char* wide_encoding(std::string_view bytes) {
  for (const Signature& mark : kMarks) {
    if (bytes.starts_with(mark.start)) return mark.name;
  }
  const std::string_view start = bytes.substr(0, kSniffedBytes);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[1] > start.size() / 4) return "UTF-16LE";
  return zeros[0] > start.size() / 4 ? "UTF-16BE" : nullptr;
}

/// The code page of text that is not UTF-8. Excel's "CSV (Macintosh)" has bare carriage returns,
/// and its small accented letters lie below those of Windows.
const char* code_page(std::string_view bytes) {
  const auto is_windows_letter = [](char c) { return static_cast<unsigned char>(c) >= 0xE0; };
  const bool macintosh = contains(bytes, "\r") && !contains(bytes, "\n") &&
                         std::none_of(bytes.begin(), bytes.end(), is_windows_letter);
  return macintosh ? "MACINTOSH" : "WINDOWS-1252";
}

/// The encoding to convert from, or null for UTF-8.
const char* find_encoding(std::string_view bytes, std::string_view origin) {
  if (const char* wide = wide_encoding(bytes)) return wide;
  if (std::all_of(bytes.begin(), bytes.end(), is_ascii)) return nullptr;
  const std::string_view sound =
      bytes.substr(0, Converter("UTF-8", "UTF-32LE").convert(bytes, nullptr));
  if (sound.size() == bytes.size()) return nullptr;
  if (std::all_of(sound.begin(), sound.end(), is_ascii)) return code_page(bytes);
  throw InputError(
      fmt::format("{}:{}: the file starts as UTF-8, but this line is in another encoding; retype "
                  "its accented letters and save it as UTF-8",
                  origin, last_line(sound)));
}

void check_is_text_file(std::string_view bytes, std::string_view origin, std::size_t most_bytes) {
  for (const Signature& signature : kNotText) {
    if (!bytes.starts_with(signature.start)) continue;
    throw InputError(
        fmt::format("{}: the file is {}, not plain text; save it as text (a spreadsheet as CSV)",
                    origin, signature.name));
  }
  if (bytes.size() <= most_bytes) return;
  throw InputError(
      fmt::format("{}: the file is larger than the limit of {} MiB; check that it is the right "
                  "one, or split it",
                  origin, most_bytes / kMebibyte));
}

}  // namespace

bool has_byte_order_mark(std::string_view bytes) {
  const auto is_there = [&](const Signature& mark) { return bytes.starts_with(mark.start); };
  return bytes.starts_with(kUtf8Mark) ||
         std::any_of(std::begin(kMarks), std::end(kMarks), is_there);
}

std::string_view decode(std::string_view bytes, std::string_view origin, std::size_t most_bytes,
                        std::string& storage) {
  check_is_text_file(bytes, origin, most_bytes);
  std::string_view text = bytes;
  if (const char* encoding = find_encoding(bytes, origin)) {
    storage.clear();
    storage.reserve(bytes.size() + bytes.size() / 2);
    if (Converter(encoding, "UTF-8").convert(bytes, &storage) < bytes.size()) {
      throw InputError(
          fmt::format("{}:{}: the file is neither UTF-8 nor sound {} text; save it as UTF-8",
                      origin, last_line(storage), encoding));
    }
    text = storage;
  }
  while (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  if (text.ends_with(kEndOfFile)) text.remove_suffix(1);
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw InputError(
        fmt::format("{}:{}: the file holds a zero byte, so it is damaged, in two encodings or not "
                    "text; save it again as UTF-8 text",
                    origin, last_line(text.substr(0, zero))));
  }
  return text;
}

}  // namespace killdice::formats
