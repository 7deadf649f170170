#include "formats/sheets/xml.hpp"

#include <algorithm>
#include <boost/property_tree/detail/rapidxml.hpp>

#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

namespace rapidxml = boost::property_tree::detail::rapidxml;
using XmlNode = rapidxml::xml_node<char>;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view local_name(const rapidxml::xml_base<char>& part) {
  return without_prefix({part.name(), part.name_size()});
}

/// Just past the `>`, which an attribute may hold too.
std::size_t end_of_tag(std::string_view xml, std::size_t at) {
  for (char quote = 0; at < xml.size(); ++at) {
    if (quote == 0 && xml[at] == '>') return at + 1;
    if (xml[at] == quote || (quote == 0 && (xml[at] == '"' || xml[at] == '\'')))
      quote = quote == 0 ? xml[at] : '\0';
  }
  refuse_as_damaged();
}

void add_text_inside(const XmlNode& node, std::string_view name, std::string& text) {
  for (const XmlNode* child = node.first_node(); child != nullptr; child = child->next_sibling()) {
    if (local_name(*child) == name) {
      for (const XmlNode* data = child->first_node(); data != nullptr; data = data->next_sibling())
        text.append(data->value(), data->value_size());
    } else if (local_name(*child) != "rPh") {
      add_text_inside(*child, name, text);
    }
  }
}

}  // namespace

void refuse_as_damaged() {
  throw model::InputError(
      "the workbook is damaged, or is not one; open it in a spreadsheet and save it again as "
      ".xlsx");
}

void for_each_element(std::string_view xml, std::string_view name,
                      const std::function<void(const XmlElement&)>& visit) {
  constexpr std::size_t kLongestTagName = 40;
  for (std::size_t at = xml.find('<'); at != kNone; at = xml.find('<', at)) {
    const std::size_t start = at++;
    std::string_view own = xml.substr(at, kLongestTagName);
    own = own.substr(0, own.find_first_of(" \t\r\n/>"));
    if (without_prefix(own) != name) continue;
    at = end_of_tag(xml, at);
    const std::string_view start_tag = xml.substr(start, at - start);
    if (!start_tag.ends_with("/>")) {
      at = xml.find("</" + std::string(own) + ">", at);
      if (at == kNone) refuse_as_damaged();
      at = end_of_tag(xml, at);
    }
    visit({xml.substr(start, at - start), start_tag});
  }
}

struct XmlParser::Tree : rapidxml::xml_document<char> {};

XmlParser::XmlParser() : tree_(std::make_unique<Tree>()) {}
XmlParser::~XmlParser() = default;

void XmlParser::parse(const XmlElement& element) {
  // The parser recurses, so this bounds its depth.
  constexpr std::ptrdiff_t kMostTags = 5000;
  if (std::count(element.whole.begin(), element.whole.end(), '<') > kMostTags) refuse_as_damaged();
  text_ = element.whole;
  parse_text();
}

void XmlParser::parse_start(const XmlElement& element) {
  text_ = element.start_tag;
  if (!text_.ends_with("/>")) text_.insert(text_.size() - 1, "/");
  parse({std::string(text_), {}});
}

void XmlParser::parse_text() {
  tree_->clear();
  try {
    tree_->parse<0>(text_.data());
  } catch (const rapidxml::parse_error&) {
    refuse_as_damaged();
  }
  if (tree_->first_node() == nullptr) refuse_as_damaged();
}

std::string_view XmlParser::attribute(std::string_view name) const {
  for (const auto* one = tree_->first_node()->first_attribute(); one != nullptr;
       one = one->next_attribute()) {
    if (local_name(*one) == name) return {one->value(), one->value_size()};
  }
  return {};
}

bool XmlParser::has_child(std::string_view name) const {
  for (const XmlNode* child = tree_->first_node()->first_node(); child != nullptr;
       child = child->next_sibling()) {
    if (local_name(*child) == name) return true;
  }
  return false;
}

std::string XmlParser::text_of(std::string_view name) const {
  std::string text;
  add_text_inside(*tree_->first_node(), name, text);
  return text;
}

}  // namespace killdice::formats
