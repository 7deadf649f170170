#include "explain/words.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace killdice::explain {
namespace {

std::string told_text(const language::Told& told) {
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, told);
}

std::string needing(const language::Need& need) {
  // In the order of CompareOp.
  static constexpr std::array kBefore = {"", "anything but ", "less than ", "", "more than ", ""};
  static constexpr std::array kAfter = {"", "", "", " or less", "", " or more"};
  return word_for(need.op, kBefore) + told_text(need.against) + word_for(need.op, kAfter);
}

/// Tells a trial of a rules file: what it prints at the margin, its deeds each within the one that
/// it is part of, and their throws a step further in.
class RulesFileWords {
 public:
  RulesFileWords(const games::RulesFile& rules, Page& page)
      : sources_(rules.setup->rulebook->program.sources), page_(page) {}

  void tell(const language::Deed& deed) {
    constexpr int kDeepest = 10;
    depth_ = std::min(deed.depth, kDeepest);
    page_.line(depth_, "{}", deed.text);
  }

  void tell(const language::DiceThrown& thrown) {
    std::string faces;
    const bool are_words =
        !thrown.faces.empty() && std::holds_alternative<std::string>(thrown.faces[0]);
    for (const language::Told& face : thrown.faces)
      append(faces, are_words ? ", " : " ", told_text(face));
    std::string words = fmt::format("{} throws {}", thrown.die, faces);
    if (thrown.is_pool) {
      words = thrown.faces.empty() ? "a pool of no dice"
                                   : fmt::format("a pool of {} x {}", thrown.faces.size(), words);
    }
    if (thrown.need && !thrown.faces.empty()) {
      const language::Need& need = *thrown.need;
      if (need.modified) words += ", which makes " + told_text(*need.modified);
      words += thrown.is_pool
                   ? fmt::format("; counting {}: {}", needing(need), need.met)
                   : fmt::format("; is that {}? {}", needing(need), need.met > 0 ? "Yes" : "No");
    }
    page_.line(depth_ + 1, "{}: {}.", line_of(thrown.at), words);
  }

  void tell(const language::ChanceTaken& chance) {
    std::string words = fmt::format("a chance of {:g}% needs no throw", chance.percent);
    if (chance.thrown && chance.percent == std::floor(chance.percent)) {
      words = throw_of({static_cast<int>(*chance.thrown) + 1, static_cast<int>(chance.percent)});
    } else if (chance.thrown) {
      words = fmt::format("a draw of {:g} in 100 against {:g}%", *chance.thrown, chance.percent);
    }
    page_.line(depth_ + 1, "{}: {}: {}.", line_of(chance.at), words, chance.made ? "yes" : "no");
  }

  /// A deed tells the rest.
  void tell(const language::ChoiceMade& choice) {
    std::string seen;
    for (const auto& [name, value] : choice.seen)
      append(seen, ", ", fmt::format("{} {}", name, value));
    page_.line(depth_ + 1, "{}: looking at {}, {} takes {}. The usual option is {}.",
               line_of(choice.at), seen.empty() ? "nothing else" : seen, choice.side,
               choice.options[choice.taken].first, choice.options[choice.usual].first);
  }

  void tell(const language::Printed& printed) {
    std::string_view rest = printed.text;
    do {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      page_.line(0, "{}", language::printable(line, line.size()));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    } while (!rest.empty());
  }

  void tell(const language::CutShort&) {
    page_.line(0, "The trial goes on, but is too long to tell.");
  }

 private:
  /// "Line 12", or "wall.kd line 12" if the rules are in several files.
  std::string line_of(language::Position at) const {
    if (sources_.size() == 1) return fmt::format("Line {}", at.line);
    return fmt::format("{} line {}",
                       std::filesystem::path(sources_[at.file].name).filename().string(), at.line);
  }

  const language::Sources& sources_;
  Page& page_;
  int depth_ = 0;
};

}  // namespace

void narrate(const games::RulesFile& rules, const reference::Replay& replay, Detail detail,
             Page& page) {
  RulesFileWords words(rules, page);
  auto deed = detail == Detail::prints ? replay.deeds.end() : replay.deeds.begin();
  for (std::size_t place = 0;; ++place) {
    for (; deed != replay.deeds.end() && deed->place <= place; ++deed) words.tell(*deed);
    if (place == replay.events.size()) return;
    const language::Happening& happening =
        std::get<event::InRulesFile>(replay.events[place]).happening;
    const bool is_a_throw = std::holds_alternative<language::DiceThrown>(happening) ||
                            std::holds_alternative<language::ChanceTaken>(happening) ||
                            std::holds_alternative<language::ChoiceMade>(happening);
    if (detail == Detail::dice || !is_a_throw)
      std::visit([&](const auto& one) { words.tell(one); }, happening);
  }
}

}  // namespace killdice::explain
