#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

// The XML of a workbook. A tree of a whole part could take a gigabyte, so elements are cut out of
// the text by name and parsed one at a time, by RapidXML. Names are without their namespaces'
// prefixes. All of this throws InputError for what no spreadsheet writes.
namespace killdice::formats {

[[noreturn]] void refuse_as_damaged();

struct XmlElement {
  std::string_view whole;
  std::string_view start_tag;
};

/// For each element of this name, which must not have another inside it.
void for_each_element(std::string_view xml, std::string_view name,
                      const std::function<void(const XmlElement&)>& visit);

/// Holds one small element at a time.
class XmlParser {
 public:
  XmlParser();
  XmlParser(const XmlParser&) = delete;
  XmlParser& operator=(const XmlParser&) = delete;
  ~XmlParser();

  void parse(const XmlElement& element);
  /// Without what is inside it.
  void parse_start(const XmlElement& element);

  /// Empty if it has none. It lasts until the next element is parsed.
  std::string_view attribute(std::string_view name) const;
  bool has_child(std::string_view name) const;
  /// That of all the elements of this name inside it, less any in a phonetic guide.
  std::string text_of(std::string_view name) const;

 private:
  void parse_text();

  struct Tree;
  std::unique_ptr<Tree> tree_;
  std::string text_;
};

}  // namespace killdice::formats
