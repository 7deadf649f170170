#include "sheets.hpp"

#include <algorithm>
#include <deque>

#include "formats/sheets/shelf.hpp"
#include "formats/text.hpp"
#include "model/display.hpp"

namespace killdice::web {
namespace {

template <class Keeps>
std::string with_some_tabs(const formats::Workbook& book, const Keeps& keep) {
  std::deque<formats::Tab> tabs;
  for (std::size_t place = 0; place < book.tabs.size(); ++place) keep(place, tabs);
  std::vector<const formats::Tab*> kept;
  for (const formats::Tab& tab : tabs) kept.push_back(&tab);
  return formats::as_kept_workbook(kept);
}

std::string with_tabs_named(const std::string& workbook, const Game& game) {
  std::string rules;
  for (const auto& [name, text] : game.files) {
    if (!formats::is_sheet_name(name)) rules += model::case_folded(text);
  }
  formats::replace_all(rules, "'", "\"");
  const auto is_named = [&](const formats::Tab& tab) {
    return formats::contains(rules, '"' + model::case_folded(tab.name) + '"');
  };
  const formats::Workbook book = formats::open_kept_workbook(workbook);
  bool wants_first = std::none_of(book.tabs.begin(), book.tabs.end(), is_named);
  return with_some_tabs(book, [&](std::size_t place, auto& tabs) {
    const formats::Tab& tab = book.tabs[place];
    if (is_named(tab) || (!tab.is_hidden && std::exchange(wants_first, false)))
      tabs.push_back(book.read(place));
  });
}

}  // namespace

std::string workbook_from_parts(PageFrontEnd& front, const std::string& name, const Json& parts) {
  return model::at_place(name, [&] {
    const formats::Workbook book = formats::open_xlsx(
        [&](const std::string& path) { return parts.value(formats::lower_case(path), ""); });
    return with_some_tabs(book, [&](std::size_t place, auto& tabs) {
      try {
        tabs.push_back(book.read(place));
      } catch (const model::InputError& error) {
        // An empty tab keeps its place, so that no other is taken for the first.
        tabs.push_back(book.tabs[place]);
        front.note(model::Sheet{"", name, book.tabs[place].name}.place() +
                   " cannot be read: " + error.what());
      }
    });
  });
}

void drop_other_tabs(Game& game) {
  try {
    PageFrontEnd front({});
    for (const model::SourceFile& sheet : service::sheets_as_named(parse_game(front, game).file))
      game.files[normal_name(sheet.name)] = sheet.text;
  } catch (const std::runtime_error&) {
    for (auto& [name, text] : game.files) {
      if (formats::is_kept_workbook(text)) text = with_tabs_named(text, game);
    }
  }
}

}  // namespace killdice::web
