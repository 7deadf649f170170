#include "formats/labels.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/display.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"

namespace killdice::formats {
namespace {

/// Of two phrases that are alike, the one of the earlier sort is meant.
enum class Sort { metric_name, parameter_name, metric_label, parameter_label };

struct Phrase {
  /// In one letter case.
  std::vector<std::string> words;
  std::string name;
  Sort sort;
};

bool is_part_of_a_name(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '.' || static_cast<signed char>(c) < 0;
}

/// Whether a name goes on into this text, whose signs and spaces need not be ASCII.
bool goes_on(std::string_view text) {
  const auto starts = [&](std::string_view sign) { return text.starts_with(sign); };
  constexpr std::string_view kSigns[] = {"≥", "≤", "≠", "−", "–", "×", "÷"};
  return !text.empty() && is_part_of_a_name(text[0]) && space_at(text) == 0 &&
         quote_at(text) == 0 && std::none_of(std::begin(kSigns), std::end(kSigns), starts);
}

class Phrases {
 public:
  Phrases(const model::Kind& kind, const model::Expressions& named) {
    for (const model::Metric& metric : kind.metrics) {
      add(metric.name, metric.name, Sort::metric_name);
      add(metric.label, metric.name, Sort::metric_label);
    }
    for (const model::Expression& own : named) {
      if (!own.body.empty()) add(own.name, own.name, Sort::metric_name);
    }
    for (const model::Parameter& parameter : kind.parameters) {
      add(parameter.name, parameter.name, Sort::parameter_name);
      add(parameter.label, parameter.name, Sort::parameter_label);
    }
  }

  /// The name for the phrase that the text starts with, and that phrase's bytes; or 0 bytes.
  std::pair<std::string_view, std::size_t> at_start_of(std::string_view text) const {
    const Phrase* best = nullptr;
    std::size_t most = 0;
    bool is_shared = false;
    for (const Phrase& phrase : phrases_) {
      const std::size_t size = size_in(text, phrase);
      if (size == 0 || size < most) continue;
      if (size > most || phrase.sort < best->sort) {
        best = &phrase;
        most = size;
        is_shared = false;
      } else if (phrase.sort == best->sort) {
        is_shared = true;
      }
    }
    if (best == nullptr || is_shared) return {};
    return {best->name, most};
  }

 private:
  void add(std::string text, std::string name, Sort sort) {
    replace_all(name, " ", "_");
    replace_all(text, "_", " ");
    replace_all(text, ".", " ");
    Phrase phrase{{}, name, sort};
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty()) phrase.words.push_back(case_folded(word));
    }
    phrases_.push_back(std::move(phrase));
    if (!contains(text, "'")) return;
    replace_all(text, "'", "’");  // as a word processor has it
    add(text, name, sort);
  }

  static std::size_t size_in(std::string_view text, const Phrase& phrase) {
    std::string_view rest = text;
    for (const std::string& word : phrase.words) {
      if (&word != phrase.words.data()) {
        if (rest.starts_with('.') || rest.starts_with('_')) rest.remove_prefix(1);
        while (const std::size_t space = space_at(rest)) rest.remove_prefix(space);
      }
      if (case_folded(rest.substr(0, word.size())) != word) return 0;
      rest.remove_prefix(std::min(word.size(), rest.size()));
    }
    // Before a bracket it is a function.
    return goes_on(rest) || trim(rest).starts_with('(') ? 0 : text.size() - rest.size();
  }

  std::vector<Phrase> phrases_;
};

bool is_a_choice(const model::Kind& kind, std::string_view text) {
  return std::any_of(kind.parameters.begin(), kind.parameters.end(), [&](const auto& parameter) {
    return match_word(text, parameter.domain.words).has_value();
  });
}

/// The bytes of the word, the quotation or the single character that the text starts with.
std::size_t piece_size(std::string_view text) {
  const std::size_t quote = quote_at(text);
  std::size_t size = after_characters(text, 0, 1);
  if (quote > 0) {
    while (size < text.size() && quote_at(text.substr(size)) == 0) ++size;
    return size + quote_at(text.substr(size));
  }
  while (goes_on(text) && goes_on(text.substr(size))) ++size;
  return size;
}

}  // namespace

std::string with_names_for_labels(const model::Kind& kind, const model::Expressions& named,
                                  std::string_view formula) {
  const Phrases phrases(kind, named);
  std::string result;
  while (!formula.empty()) {
    const std::size_t quote = quote_at(formula);
    const std::string_view rest = formula.substr(quote);
    const auto [name, size] =
        goes_on(rest) ? phrases.at_start_of(rest) : std::pair<std::string_view, std::size_t>();
    const std::string_view phrase = rest.substr(0, size);
    const std::size_t closing = quote > 0 ? quote_at(rest.substr(size)) : 0;
    if (size > 0 && (quote == 0 || closing > 0) && !is_a_choice(kind, phrase)) {
      result += name;
      formula.remove_prefix(quote + size + closing);
    } else {
      const std::string_view piece = formula.substr(0, piece_size(formula));
      result += piece;
      formula.remove_prefix(piece.size());
    }
  }
  return result;
}

}  // namespace killdice::formats
