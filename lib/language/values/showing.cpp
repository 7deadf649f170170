#include "language/values/showing.hpp"

#include <algorithm>
#include <cmath>

#include "language/syntax/characters.hpp"
#include "language/syntax/tree.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kLongestText = 1000;
constexpr std::size_t kLongestBrief = 60;
constexpr std::size_t kMostFacesShown = 8;
constexpr int kDeepestShown = 8;
constexpr int kUsualPrecision = 6;
constexpr std::size_t kDigitsInGroup = 3;

std::string decimal_text(double number) {
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

class Writer {
 public:
  std::string text;

  void write(Value value, int depth) {
    switch (value.type()) {
      case Type::whole:
        text += std::to_string(value.whole());
        break;
      case Type::decimal:
        text += decimal_text(value.decimal());
        break;
      case Type::flag:
        text += value.whole() != 0 ? "True" : "False";
        break;
      case Type::none:
      case Type::unset:
        text += "None";
        break;
      case Type::word:
        word(value.word());
        break;
      case Type::list:
        return items("[", value.list().items(), "]", depth);
      case Type::tuple:
        return items("(", value.list().items(), value.list().size == 1 ? ",)" : ")", depth);
      case Type::result:
        return items("result(", value.list().items(), ")", depth);
      case Type::keys:
        return items("[", value.dict().keys.items(), "]", depth);
      case Type::values:
        return items("[", value.dict().values.items(), "]", depth);
      case Type::items:
      case Type::dict:
        return each("{", value.dict().keys.size, "}", depth, [&](std::size_t i) {
          write(value.dict().keys.data[i], depth + 1);
          text += ": ";
          write(value.dict().values.data[i], depth + 1);
        });
      case Type::record:
        return each("record(", value.record().fields().size(), ")", depth, [&](std::size_t i) {
          text += value.record().shape->names[i] + "=";
          write(value.record().data()[i], depth + 1);
        });
      case Type::die:
        return die(value.die(), depth);
      case Type::range: {
        const Range& range = value.range();
        text += fmt::format("range({}, {}{})", range.start, range.stop,
                            range.step == 1 ? "" : ", " + std::to_string(range.step));
      }
    }
  }

 private:
  void word(const std::string& spelt) {
    const std::string shown = printable(spelt, kLongestText);
    const char quote = shown.find('\'') == std::string::npos ? '\'' : '"';
    text += quote + shown + quote;
  }

  void recipe(const Recipe& made, int depth) {
    using How = Recipe::How;
    const bool is_call = made.how > How::subtract;
    const bool second_is_sum = made.second.is(Type::die) && made.second.die().recipe != nullptr &&
                               made.second.die().recipe->how <= How::subtract;
    if (is_call) text += made.how == How::reroll ? "reroll(" : "explode(";
    write(made.first, depth + 1);
    if (!made.second.is(Type::none)) {
      text += is_call ? ", " : made.how == How::add ? " + " : " - ";
      text += second_is_sum ? "(" : "";
      write(made.second, depth + 1);
    }
    if (is_call || second_is_sum) text += ")";
  }

  void die(const Die& thing, int depth) {
    if (thing.recipe != nullptr && depth < kDeepestShown) return recipe(*thing.recipe, depth);
    if (thing.listed.size() > kMostFacesShown && thing.listed[0].is_integer()) {  // such as a bell
      text += fmt::format("die({} to {})", thing.listed.back().whole(), thing.listed[0].whole());
      return;
    }
    if (thing.count == 0) return items("die(", thing.listed, ")", depth);
    if (is_tens_and_units(thing.sides) && !thing.has_digits()) {
      text += fmt::format("d({})", thing.sides);
      return;
    }
    text += fmt::format("{}d{}", thing.count > 1 ? std::to_string(thing.count) : "", thing.sides);
  }

  void items(const char* opening, std::span<const Value> values, const char* closing, int depth) {
    each(opening, values.size(), closing, depth,
         [&](std::size_t i) { write(values[i], depth + 1); });
  }

  template <class WriteItem>
  void each(const char* opening, std::size_t count, const char* closing, int depth,
            const WriteItem& write_item) {
    text += opening;
    for (std::size_t i = 0; i < count; ++i) {
      if (i > 0) text += ", ";
      if (depth == kDeepestShown || text.size() > kLongestText) {
        text += "...";
        break;
      }
      write_item(i);
    }
    text += closing;
  }
};

/// With no sign.
std::string digits_of(Value number, const Format& format) {
  const double size = std::abs(number.number());
  const int precision = format.precision.value_or(kUsualPrecision);
  if (format.type == 'f') return fmt::format("{:.{}f}", size, precision);
  if (format.type == '%') return fmt::format("{:.{}f}%", size * 100, precision);
  if (format.type == 'e') return fmt::format("{:.{}e}", size, precision);
  if (format.type == 'g' || format.precision) return fmt::format("{:.{}g}", size, precision);
  return number.is_decimal() ? decimal_text(size) : std::to_string(std::abs(number.whole()));
}

std::string number_text(Value number, const Format& format) {
  std::string digits = digits_of(number, format);
  std::size_t place = std::min(digits.size(), digits.find_first_not_of("0123456789"));
  while (format.commas && place > kDigitsInGroup) digits.insert(place -= kDigitsInGroup, ",");
  std::string sign;
  if (format.sign != 0 && format.sign != '-') sign = format.sign;
  if (std::signbit(number.number())) sign = "-";
  const int zeros = format.zeros ? format.width - static_cast<int>(sign.size() + digits.size()) : 0;
  return sign + std::string(std::max(0, zeros), '0') + digits;
}

}  // namespace

std::string quoted_text(Value value) {
  Writer writer;
  writer.write(value, 0);
  return std::move(writer.text);
}

std::string plain_text(Value value) {
  return value.is(Type::word) ? value.word().substr(0, kLongestText * kDeepestShown)
                              : quoted_text(value);
}

std::string brief(Value value) { return printable(quoted_text(value), kLongestBrief); }

std::string describe(Value value) {
  switch (value.type()) {
    case Type::whole:
      return "the number " + brief(value);
    case Type::decimal:
      return "the decimal " + brief(value);
    case Type::word:
      return "the word " + brief(value);
    case Type::list:
      return "the list " + brief(value);
    case Type::tuple:
      return "the tuple " + brief(value);
    case Type::dict:
      return "a dict";
    case Type::record:
      return "a record";
    case Type::die:
      return "a die";
    case Type::range:
      return "a range";
    case Type::keys:
      return "a dict's keys";
    case Type::values:
      return "a dict's values";
    case Type::items:
      return "a dict's items";
    case Type::result:
      return "a result";
    default:
      return brief(value);
  }
}

std::string formatted(Heap& heap, Value value, const Format& format) {
  const bool wants_number = format.type != 0 && format.type != 's';
  if (wants_number && (format.type == 'd' ? !value.is_integer() : !value.is_number())) {
    heap.fault("{} cannot be shown with :{}; take the letter out", describe(value), format.type);
  }
  const std::string text = value.is_number() ? number_text(value, format) : plain_text(value);
  int spare = format.width;
  for (std::string_view left = text; spare > 0 && !left.empty(); --spare)
    left.remove_prefix(first_character(left).bytes);
  const char align = format.align != 0 ? format.align : value.is_number() ? '>' : '<';
  const int before = align == '>' ? spare : align == '^' ? spare / 2 : 0;
  return std::string(before, format.fill) + text + std::string(spare - before, format.fill);
}

}  // namespace killdice::language
