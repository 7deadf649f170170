#pragma once

#include <string>
#include <string_view>

namespace killdice::formats {

inline constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// In any encoding.
bool has_byte_order_mark(std::string_view bytes);

/// A file's text as UTF-8 with no byte-order mark. It is part of `bytes` if they are UTF-8 already,
/// and otherwise of `storage`. Throws InputError, beginning with `origin`, for more than
/// `most_bytes` and for what is not text.
std::string_view decode(std::string_view bytes, std::string_view origin, std::size_t most_bytes,
                        std::string& storage);

}  // namespace killdice::formats
