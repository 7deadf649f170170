#include "model/packed.hpp"

#include <climits>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace killdice::model {
namespace {

/// A word or a list is its length and then its items.
using Length = std::uint32_t;

template <class Held>
void put(std::string& out, const Held& held) {
  if constexpr (std::is_arithmetic_v<Held>) {
    out.append(reinterpret_cast<const char*>(&held), sizeof held);
  } else {
    put(out, static_cast<Length>(held.size()));
    for (const auto& item : held) put(out, item);
  }
}

template <class Held>
Held take(std::string_view& bytes) {
  Held held{};
  if constexpr (std::is_arithmetic_v<Held>) {
    std::memcpy(&held, bytes.data(), sizeof held);
    bytes.remove_prefix(sizeof held);
  } else {
    held.resize(take<Length>(bytes));
    for (auto& item : held) item = take<typename Held::value_type>(bytes);
  }
  return held;
}

/// A whole number is last in its item, so its high zero bytes need not be kept.
void put_whole(std::string& out, int whole) {
  for (auto rest = static_cast<unsigned>(whole); rest > 0; rest >>= CHAR_BIT)
    out += static_cast<char>(rest);
}

int take_whole(std::string_view bytes) {
  unsigned whole = 0;
  for (std::size_t i = bytes.size(); i-- > 0;)
    whole = whole << CHAR_BIT | static_cast<unsigned char>(bytes[i]);
  return static_cast<int>(whole);
}

Value take_value(std::string_view bytes) {
  switch (static_cast<Type>(take<char>(bytes))) {
    case Type::flag:
      return take<bool>(bytes);
    case Type::whole:
      return take_whole(bytes);
    case Type::decimal:
      return take<double>(bytes);
    case Type::word:
      return take<std::string>(bytes);
    case Type::numbers:
      return take<Numbers>(bytes);
    case Type::rows:
      break;
  }
  return take<Rows>(bytes);
}

}  // namespace

std::string pack(const std::optional<Value>& value) {
  std::string bytes;
  if (!value) return bytes;
  put(bytes, static_cast<char>(value->index()));
  if (const int* whole = std::get_if<int>(&*value)) {
    put_whole(bytes, *whole);
  } else {
    std::visit([&](const auto& held) { put(bytes, held); }, *value);
  }
  return bytes;
}

void unpack(const std::string& bytes, std::optional<Value>& value) {
  if (!bytes.empty()) value = take_value(bytes);
}

}  // namespace killdice::model
