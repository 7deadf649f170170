#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string>

#include "model/value.hpp"

namespace killdice::model {

/// An item as bytes, and back.
inline const std::string& pack(const std::string& text) { return text; }
inline void unpack(const std::string& bytes, std::string& text) { text = bytes; }
std::string pack(const std::optional<Value>& value);
void unpack(const std::string& bytes, std::optional<Value>& value);

/// A list that keeps its items end to end as bytes. A million cells of whole numbers take 6 MB a
/// column this way, and 48 MB in a vector. Items are read by value.
template <class Item>
class Packed {
 public:
  Packed() = default;
  Packed(std::initializer_list<Item> items) : Packed(items.begin(), items.end()) {}
  template <std::input_iterator Iterator>
  Packed(Iterator first, Iterator last) {
    for (; first != last; ++first) push_back(*first);
  }

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }

  void push_back(const Item& item) {
    for (const char byte : pack(item)) bytes_.push_back(byte);
    ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  }
  void emplace_back(const Item& item) { push_back(item); }

  Item operator[](std::size_t index) const {
    const auto first = bytes_.begin();
    Item item;
    unpack({first + (index == 0 ? 0 : ends_[index - 1]), first + ends_[index]}, item);
    return item;
  }

  bool operator==(const Packed&) const = default;

 private:
  // Deques, because a vector that grows holds its old and its new storage at once.
  std::deque<char> bytes_;
  std::deque<std::uint32_t> ends_;
};

}  // namespace killdice::model
