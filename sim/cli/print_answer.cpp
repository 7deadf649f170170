#include "sim/cli/print_answer.hpp"

#include <algorithm>

#include "sim/terminal/console.hpp"
#include "sim/terminal/document.hpp"

namespace killdice::sim {

void print_answer(const service::Answer& answer, const service::Document& document, Format format,
                  std::optional<std::size_t> top) {
  if (format == Format::csv || format == Format::json) {
    formats::Table main = answer.tables.front().table;
    main.records.resize(std::min(main.records.size(), top.value_or(main.records.size())));
    print(format == Format::csv ? formats::to_csv(main) : formats::to_json(main));
    if (!answer.players().empty()) note(answer.players());
  } else {
    print(terminal_text(document));
  }
  for (const std::string& text : answer.notes) note(text);
}

}  // namespace killdice::sim
