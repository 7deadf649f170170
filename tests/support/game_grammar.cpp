#include "support/game_grammar.hpp"

#include <sstream>

namespace killdice::testing {
namespace {

/// Turns the marks for new lines into lines.
std::string laid_out(const std::string& phrase) {
  constexpr std::size_t kStep = 4;
  std::istringstream words(phrase);
  std::string text;
  std::size_t margin = 0;
  bool starts_line = false;
  for (std::string word; words >> word;) {
    if (word == ">>" || word == "<<" || word == ";;") {
      if (word == ">>") margin += kStep;
      if (word == "<<") margin -= kStep;
      starts_line = true;
      continue;
    }
    if (!text.empty()) text += starts_line ? "\n" + std::string(margin, ' ') : " ";
    text += word;
    starts_line = false;
  }
  return text;
}

void read_phrases(std::string_view table, std::vector<Phrase>& phrases) {
  const std::string joined = with_each_replaced(std::string(table), "\n ", " ");
  std::istringstream lines(with_each_replaced(joined, " | ", "\n"));
  Phrase heading;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("== ")) {
      heading = {line[3], line.substr(4), {}, 0};
    } else if (!line.empty()) {
      phrases.push_back({heading.sort, heading.tags, laid_out(line), 0});
    }
  }
}

std::string_view whole_of_sort(char sort) {
  switch (sort) {
    case 'f':
      return "fine(_)";
    case 'w':
      return "WORDS.index(_)";
    case 'v':
      return "code(_)";
    case 't':
      return "_[0] * 7 + _[1]";
    case 'c':
      return "_.cost";
    case 'u':
      return "_.tag + _.hp";
    case 'o':
      return "(_.tag + _.hp if _ else -1)";
    case 'l':
    case 'p':
      return "digest(_)";
    case 's':
      return "roster(_)";
    case 'm':
      return "digest(list(_.values()))";
    case 'h':
      return "ledger(_)";
    case 'K':
      return "rank(_)";
    default:
      return "_";
  }
}

}  // namespace

const std::vector<Phrase>& game_phrases() {
  static const std::vector<Phrase> phrases = [] {
    std::vector<Phrase> all;
    for (const std::string_view table :
         {game_value_table(), game_collection_table(), game_statement_table(), game_risk_table()}) {
      read_phrases(table, all);
    }
    return all;
  }();
  return phrases;
}

std::string as_whole(char sort, std::string_view name) {
  return with_each_replaced(std::string(whole_of_sort(sort)), "_", name);
}

bool uses_name(std::string_view text, std::string_view name) {
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() && (text[at] == '_' || (text[at] >= 'a' && text[at] <= 'z'));
  };
  for (std::size_t at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
    if (!is_in_name(at + name.size()) && (name[0] == '.' || !is_in_name(at - 1))) return true;
  }
  return false;
}

std::string with_each_replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace killdice::testing
