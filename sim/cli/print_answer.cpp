#include "sim/cli/print_answer.hpp"

#include <algorithm>

#include "sim/terminal/console.hpp"
#include "sim/terminal/document.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

std::string laid_out(const service::Paragraph& part) { return paragraph(part.text, part.indent); }
std::string laid_out(const service::Listing& part) { return TextTable(part).text(); }
std::string laid_out(const service::Lines& part) { return part.text; }
std::string laid_out(const service::Gap& /*part*/) { return "\n"; }

}  // namespace

void print_answer(const service::Answer& answer, Format format, std::optional<std::size_t> top) {
  if (format == Format::csv || format == Format::json) {
    formats::Table main = answer.tables.front().table;
    main.records.resize(std::min(main.records.size(), top.value_or(main.records.size())));
    print(format == Format::csv ? formats::to_csv(main) : formats::to_json(main));
  } else {
    std::string text = answer.sentence.empty() ? "" : paragraph(answer.sentence) + "\n";
    for (const auto& part : answer.page) {
      text += std::visit([](const auto& held) { return laid_out(held); }, part);
    }
    print(text);
  }
  for (const std::string& text : answer.notes) note(text);
}

void print_answer(const service::Answer& answer, const service::Document& document, Format format,
                  std::optional<std::size_t> top) {
  if (format == Format::csv || format == Format::json) {
    formats::Table main = answer.tables.front().table;
    main.records.resize(std::min(main.records.size(), top.value_or(main.records.size())));
    print(format == Format::csv ? formats::to_csv(main) : formats::to_json(main));
  } else {
    print(terminal_text(document));
  }
  for (const std::string& text : answer.notes) note(text);
}

}  // namespace killdice::sim
