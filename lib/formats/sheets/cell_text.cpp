#include "formats/sheets/cell_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "language/limits.hpp"
#include "model/army_list.hpp"
#include "model/display.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::Cell;
using model::InputError;
using model::PlainCell;

constexpr const char* kNothingText = "-";
/// No number, die or date is longer.
constexpr std::size_t kLongestFigure = 60;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), text) != words.end();
}

/// `20+"` is 20.
std::string_view without_unit_marks(std::string_view text) {
  for (const std::string_view mark : {"\"", "”", "“", "″", "''", "+"}) {
    if (text.ends_with(mark)) text = trim(text.substr(0, text.size() - mark.size()));
  }
  return text;
}

std::optional<PlainCell> number_in(std::string_view text, DecimalMark mark) {
  const std::optional<Numeral> numeral = quote_at(text) == 0 ? read_numeral(text) : std::nullopt;
  if (!numeral || !std::isfinite(numeral->value())) return std::nullopt;
  const double number = numeral->value();
  const bool is_sure = numeral->doubtful_mark == ','  ? mark == DecimalMark::comma
                       : mark == DecimalMark::unknown ? !text.ends_with('0')
                                                      : mark == DecimalMark::point;
  if (numeral->doubtful_mark != 0 && !is_sure) {
    throw InputError(fmt::format(
        "{0} could be {1} or {2}; write it with no thousands separator and no spare zeros",
        shown(text), number, numeral->times_ten_to(kGroupDigits).value()));
  }
  const bool is_whole = number == std::floor(number) && std::abs(number) <= language::kLargestWhole;
  return is_whole ? PlainCell(static_cast<int>(number)) : PlainCell(number);
}

std::optional<int> take_small_number(std::string_view& text) {
  int number = 0;
  if (text.empty() || !is_digit(text[0])) return std::nullopt;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc() || number > language::kMostFaces) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

std::optional<PlainCell> dice_in(std::string_view text) {
  constexpr int kMostDiceInTerm = 100;
  if (text.find_first_of("dD") == kNone) return std::nullopt;
  std::string plain = lower_case(text);
  for (const std::string_view minus : {"−", "–"}) replace_all(plain, minus, "-");
  model::DiceSum sum;
  int span = 0;
  for (std::string_view rest = plain; !rest.empty(); rest = trim(rest)) {
    const int sign = rest.starts_with('-') ? -1 : 1;
    if (rest.starts_with('-') || rest.starts_with('+')) {
      rest = trim(rest.substr(1));
    } else if (rest.size() < plain.size()) {
      return std::nullopt;
    }
    const std::optional<int> count = take_small_number(rest);
    if (trim(rest).starts_with('d')) {
      rest = trim(rest).substr(1);
      const int sides = take_small_number(rest).value_or(0);
      if (sides == 0 || count == 0 || count > kMostDiceInTerm) return std::nullopt;
      span += count.value_or(1) * (sides - 1);
      sum.dice.push_back({sign * count.value_or(1), sides});
    } else if (count) {
      sum.plus += sign * *count;
    } else {
      return std::nullopt;
    }
  }
  return sum.dice.empty() || span >= language::kMostFaces ? std::nullopt
                                                          : std::optional<PlainCell>(sum);
}

/// A number or a die.
std::optional<PlainCell> figure_in(std::string_view text, DecimalMark mark) {
  if (text.size() > kLongestFigure || std::none_of(text.begin(), text.end(), is_digit))
    return std::nullopt;
  const std::string_view bare = without_unit_marks(text);
  if (std::optional<PlainCell> number = number_in(bare, mark)) return number;
  return dice_in(bare);
}

model::Value value_of(const PlainCell& cell) {
  return std::visit(
      []<class Held>(const Held& held) -> model::Value {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return std::string(kNothingText);
        } else if constexpr (std::is_same_v<Held, model::DiceSum>) {
          std::string text;
          for (const auto [count, sides] : held.dice) {
            text += count < 0 ? "-" : text.empty() ? "" : "+";
            text += fmt::format("{}D{}",
                                std::abs(count) == 1 ? "" : std::to_string(std::abs(count)), sides);
          }
          return held.plus == 0 ? text : fmt::format("{}{:+}", text, held.plus);
        } else {
          return held;
        }
      },
      cell);
}

Cell cell_of(const PlainCell& content) { return {content, value_of(content)}; }

/// "Tough(3)", "Anti-Tank 4+", "Melta: D3". Brackets that hold anything else are part of the name.
model::Keyword keyword_in(std::string_view text, DecimalMark mark) {
  const bool has_brackets = text.ends_with(')') || text.ends_with(']');
  const std::size_t cut = text.find_last_of(has_brackets ? "([" : " :");
  if (cut != kNone) {
    std::string_view name = trim(text.substr(0, cut));
    if (name.ends_with(':')) name = trim(name.substr(0, name.size() - 1));
    const std::string_view rest = text.substr(cut + 1, text.size() - cut - (has_brackets ? 2 : 1));
    const std::optional<PlainCell> value =
        name.empty() ? std::nullopt : figure_in(trim(rest), mark);
    if (value) return {std::string(name), *value};
  }
  return {std::string(text), true};
}

/// The runs of digits and of letters in a date, and what is between them.
struct DateParts {
  std::vector<std::string> parts;
  std::string between;

  explicit DateParts(std::string_view text) : parts(1) {
    for (const char c : text) {
      const bool divides = contains("-/. :,", {&c, 1});
      (divides ? between : parts.back()) += c;
      if (divides && !parts.back().empty()) parts.emplace_back();
    }
    if (parts.back().empty()) parts.pop_back();
  }

  bool is_number(std::size_t part, std::size_t fewest, std::size_t most) const {
    return part < parts.size() && parts[part].size() >= fewest && parts[part].size() <= most &&
           std::all_of(parts[part].begin(), parts[part].end(), is_digit);
  }
  bool is_year(std::size_t part) const {
    return is_number(part, 4, 4) &&
           (parts[part].starts_with("19") || parts[part].starts_with("20"));
  }
  bool is_month(std::size_t part) const {
    return part < parts.size() &&
           is_one_of(model::case_folded(parts[part]),
                     {"jan",  "janv", "ene", "gen",  "feb", "févr", "fév",  "mar", "mär", "mrz",
                      "mars", "mrt",  "apr", "avr",  "abr", "may",  "mai",  "mei", "mag", "jun",
                      "juin", "giu",  "jul", "juil", "lug", "aug",  "août", "ago", "sep", "sept",
                      "oct",  "okt",  "ott", "nov",  "dec", "dez",  "déc",  "dic"});
  }
};

}  // namespace

bool stands_for_nothing(std::string_view text) {
  return is_one_of(text, {"", "-", "--", "–", "—", "−", "‐", "N/A", "n/a", "N/a", "NA"});
}

// Range bands such as 12/24/36 are common in a roster, so a date must have more of a date about it.
bool is_a_date(std::string_view text) {
  if (text.size() > kLongestFigure || std::none_of(text.begin(), text.end(), is_digit))
    return false;
  const DateParts date(text);
  const std::size_t count = date.parts.size();
  const bool has_day = date.is_number(0, 1, 2);
  if (has_day && date.is_month(1)) return count == 2 || date.is_number(2, 2, 4);
  if (date.is_month(0)) {
    return (count == 2 && date.between == "-" && date.is_number(1, 2, 2)) ||
           (count == 3 && date.is_number(1, 1, 2) && date.is_year(2));
  }
  if (count < 3 || !date.is_number(1, 1, 2) || date.between[0] != date.between[1] ||
      !contains("-/.:", date.between.substr(0, 1)))
    return false;
  if (date.is_year(0)) return is_digit(date.parts[2][0]);
  const bool is_padded = date.is_number(0, 2, 2) && date.is_number(1, 2, 2) &&
                         date.is_number(2, 2, 2) &&
                         (date.parts[0][0] == '0' || date.parts[1][0] == '0');
  return has_day && (date.is_year(2) || is_padded);
}

void check_not_spoilt(std::string_view text, bool allows_dates) {
  const bool is_an_error =
      is_one_of(text, {"#N/A", "#NV", "#N/D", "#N/B"}) || text.starts_with("###") ||
      (text.starts_with("Err:") && text.size() == std::string_view("Err:502").size()) ||
      (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')) &&
       !contains(text, " ") &&
       std::none_of(text.begin(), text.end(), [](char c) { return c >= 'a' && c <= 'z'; }));
  if (is_an_error)
    throw InputError(fmt::format(
        "the spreadsheet has the error {} here; mend its formula, and save it again", shown(text)));
  if (allows_dates || !is_a_date(text)) return;
  throw InputError(
      fmt::format("{} is a date, which the spreadsheet may have made of something like 1-3; format "
                  "the column as text, and type it again",
                  shown(text)));
}

std::optional<bool> flag_in(std::string_view text) {
  if (is_one_of(text, {"✓", "✔", "☑", "✅", "x", "X"})) return true;
  if (is_one_of(text, {"✗", "✘", "☐", "❌"})) return false;
  return text.empty() || is_digit(text[0]) ? std::nullopt : read_flag(text);
}

Cell read_plain_cell(std::string_view text, DecimalMark mark) {
  if (stands_for_nothing(text)) return cell_of({});
  return cell_of(figure_in(text, mark).value_or(std::string(text)));
}

Cell read_key_cell(std::string_view text) {
  int number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = fault == std::errc() && end == text.data() + text.size() &&
                        std::abs(1.0 * number) <= language::kLargestWhole;
  return is_whole ? cell_of(number) : cell_of(std::string(text));
}

Cell read_flag_cell(std::string_view text) {
  if (stands_for_nothing(text)) return cell_of({});
  const std::optional<bool> flag = flag_in(text) ? flag_in(text) : read_flag(text);
  if (!flag) throw InputError(fmt::format("{} is not allowed; give yes or no", shown(text)));
  return cell_of(flag.value_or(false));
}

Cell read_keywords(std::string_view text, DecimalMark mark) {
  const auto count = [&](char c) { return std::count(text.begin(), text.end(), c); };
  if (count('(') != count(')') || count('[') != count(']'))
    throw InputError(fmt::format("a bracket in {} has no partner; add it", shown(text)));
  model::Keywords keywords;
  std::map<std::string, model::Value> seen;
  std::string spelt;
  for (const std::string_view item : model::list_items(text)) {
    if (stands_for_nothing(item)) continue;
    const model::Keyword keyword = keyword_in(item, mark);
    const model::Value value = value_of(keyword.value);
    if (const auto [first, is_new] = seen.emplace(model::loose_key(keyword.name), value); !is_new) {
      if (first->second == value) continue;
      throw InputError(
          fmt::format("{} is here twice, with different numbers; keep one", shown(keyword.name)));
    }
    spelt += (spelt.empty() ? "" : ", ") + keyword.name;
    if (!std::holds_alternative<bool>(value)) spelt += "(" + model::to_text(value) + ")";
    keywords.push_back(keyword);
  }
  return {std::move(keywords), spelt.empty() ? kNothingText : spelt};
}

Cell read_links(std::string_view text, const model::Sheet& linked) {
  if (stands_for_nothing(text)) return {model::Links{}, std::string(kNothingText)};
  const model::Roster roster{linked.row_names};
  const model::ArmyList list =
      model::at_place("in " + linked.name, [&] { return roster.read(text); });
  model::Links rows;
  for (const model::ArmyEntry& entry : list) rows.push_back(entry.unit);
  return {std::move(rows), list.empty() ? kNothingText : roster.write(list)};
}

}  // namespace killdice::formats
