#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/wording.hpp"
#include "service/commands/matchups/command.hpp"
#include "service/commands/matchups/inquiry.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {
namespace {

using analysis::Advice;
using analysis::ChoiceResult;
using analysis::kOurs;
using analysis::kTheirs;

/// A sentence names no more choices than this in one list.
constexpr std::size_t kMostNamedChoices = 4;
constexpr std::size_t kLongestNamedCircle = 6;
constexpr std::array<const char*, 2> kPossessives = {"our", "their"};

std::vector<std::string> choice_columns(const analysis::Choices& choices,
                                        std::initializer_list<const char*> after) {
  std::vector<std::string> columns = choices.grid(kOurs).varied_names();
  for (std::string& name : choices.grid(kTheirs).varied_names()) columns.push_back(std::move(name));
  columns.insert(columns.end(), after.begin(), after.end());
  return columns;
}

/// The arguments must outlive it.
class MatchupsFindings {
 public:
  MatchupsFindings(const analysis::Choices& choices, model::Metric metric,
                   const analysis::Matchups& found)
      : choices_(choices), metric_(std::move(metric)), found_(found) {}

  formats::Table mix_table() const {
    formats::Table table{mix_columns(choices_)};
    for (const std::size_t side : {kOurs, kTheirs}) {
      for (const std::size_t choice : ranked(side)) {
        formats::Record record = {std::string(analysis::kSideNames[side])};
        if (side == kTheirs) record.resize(record.size() + choices_.grid(kOurs).varied().size());
        for (const model::Value& value : choices_.values(side, choice)) record.emplace_back(value);
        if (side == kOurs) record.resize(record.size() + choices_.grid(kTheirs).varied().size());
        const ChoiceResult& found = found_.choices[side][choice];
        record.insert(record.end(), {found.share, found.estimate.mean});
        add_interval(record, found.estimate.interval);
        record.emplace_back(std::string(found.dominated ? "yes" : "no"));
        record.emplace_back(advice_word(found.advice));
        table.records.push_back(std::move(record));
      }
    }
    return table;
  }

  formats::Table pairs_table() const {
    formats::Table table{pair_columns(choices_)};
    for (std::size_t ours = 0; ours < choices_.count(kOurs); ++ours) {
      for (std::size_t theirs = 0; theirs < choices_.count(kTheirs); ++theirs) {
        formats::Record& record = table.records.emplace_back();
        for (const model::Value& value : choices_.values(kOurs, ours)) record.emplace_back(value);
        for (const model::Value& value : choices_.values(kTheirs, theirs))
          record.emplace_back(value);
        const analysis::Estimate& found = found_.pairs[choices_.pair(kOurs, ours, theirs)];
        record.emplace_back(found.mean);
        add_interval(record, found.interval);
        record.push_back(formats::field_of(found.trials));
      }
    }
    return table;
  }

  std::string sentence() const {
    const auto is_dominated = [](const ChoiceResult& one) { return one.dominated; };
    const std::string dominated =
        for_each_side(list_text(kOurs, is_dominated), list_text(kTheirs, is_dominated));
    return fmt::format("Under best play, {} is {}. {} {}", metric_.name,
                       figure_of(found_.value, metric_.is_yes_no()).text(), best_text(),
                       dominated.empty()
                           ? "No choice is surely dominated."
                           : "Dominated, and so never worth taking: " + dominated + ".");
  }

  /// For each of a side's dominated rows of mix.csv, the rank in that side of the choice that
  /// dominates it, or 0 if that takes a mix: "1 1 0".
  std::string dominators(std::size_t side) const {
    const std::vector<std::size_t> order = ranked(side);
    std::string ranks;
    for (const std::size_t choice : order) {
      const ChoiceResult& found = found_.choices[side][choice];
      if (!found.dominated) continue;
      const auto by = std::find(order.begin(), order.end(), found.dominated_by);
      ranks += fmt::format("{}{}", ranks.empty() ? "" : " ",
                           by == order.end() ? 0 : by - order.begin() + 1);
    }
    return ranks;
  }

 private:
  /// A side's choices: those of its mix by their shares, and then the rest from the best down.
  std::vector<std::size_t> ranked(std::size_t side) const {
    const std::vector<ChoiceResult>& all = found_.choices[side];
    std::vector<std::size_t> order = found_.mix_of(side);
    const auto in_mix = std::ssize(order);
    for (std::size_t choice = 0; choice < all.size(); ++choice) {
      if (all[choice].share <= 0) order.push_back(choice);
    }
    std::stable_sort(order.begin() + in_mix, order.end(), [&](std::size_t a, std::size_t b) {
      return side == kOurs ? all[a].estimate.mean > all[b].estimate.mean
                           : all[a].estimate.mean < all[b].estimate.mean;
    });
    return order;
  }

  /// "pikes" for a lone word, and otherwise "(squads=3, hmg=2)".
  std::string name_of(std::size_t side, std::size_t choice) const {
    const std::vector<model::Value> values = choices_.values(side, choice);
    if (values.size() == 1 && std::holds_alternative<std::string>(values[0]))
      return model::to_text(values[0]);
    const std::vector<std::string> names = choices_.grid(side).varied_names();
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i)
      text += (i > 0 ? ", " : "") + names[i] + "=" + model::to_text(values[i]);
    return values.size() > 1 ? "(" + text + ")" : text;
  }

  /// Whether both sides choose among the very same values.
  bool is_mirrored() const {
    if (choices_.count(kOurs) != choices_.count(kTheirs)) return false;
    for (std::size_t choice = 0; choice < choices_.count(kOurs); ++choice) {
      if (name_of(kOurs, choice) != name_of(kTheirs, choice)) return false;
    }
    return true;
  }

  /// One text if it is the same for both sides; otherwise each that is not empty, with its side.
  static std::string for_each_side(const std::string& ours, const std::string& theirs) {
    if (ours == theirs) return ours.empty() ? "" : "for either side, " + ours;
    if (ours.empty() || theirs.empty())
      return ours.empty() ? "for theirs, " + theirs : "for ours, " + ours;
    return fmt::format("for ours, {}; for theirs, {}", ours, theirs);
  }

  std::string mix_text(std::size_t side) const {
    std::vector<std::size_t> mix = found_.mix_of(side);
    if (mix.size() == 1) return name_of(side, mix[0]);
    if (mix.size() > kMostNamedChoices)
      return fmt::format("a mix of {} choices, most often {}", mix.size(), name_of(side, mix[0]));
    std::vector<std::string> parts;
    parts.reserve(mix.size());
    for (const std::size_t choice : mix)
      parts.push_back(name_of(side, choice) + " " + share_text(found_.choices[side][choice].share));
    return model::list_of(parts, "and") + " of the time";
  }

  /// Each choice is followed by the other side's best answer to it, until one comes round again.
  std::string circle_text() const {
    constexpr const char* kNoCircle = "whatever a side takes, the other has an answer";
    const bool mirrored = is_mirrored();
    std::vector<std::pair<std::size_t, std::size_t>> path = {{kOurs, found_.mix_of(kOurs).front()}};
    for (;;) {
      const auto [side, choice] = path.back();
      const std::optional<std::size_t> answer = found_.choices[side][choice].answer;
      if (!answer) return kNoCircle;
      const std::pair next(mirrored ? kOurs : 1 - side, *answer);
      const auto again = std::find(path.begin(), path.end(), next);
      if (again != path.end()) {
        path.erase(path.begin(), again);
        break;
      }
      path.push_back(next);
    }
    // Two steps are no circle: each is then the best answer to the other.
    if (path.size() <= 2 || path.size() > kLongestNamedCircle) return kNoCircle;
    std::vector<std::string> names;
    names.reserve(path.size() + 1);
    for (const auto& [side, choice] : path) {
      names.push_back(mirrored ? name_of(side, choice)
                               : kPossessives[side] + (" " + name_of(side, choice)));
    }
    names.push_back(names.front() + " again");
    return "they go in a circle, where each is the answer to the one before: " +
           model::list_of(names, "and");
  }

  /// Those of a side's choices that fit, by name if they are few.
  std::string list_text(std::size_t side, bool (*fits)(const ChoiceResult&)) const {
    std::vector<std::string> names;
    for (std::size_t choice = 0; choice < choices_.count(side); ++choice) {
      if (fits(found_.choices[side][choice])) names.push_back(name_of(side, choice));
    }
    if (names.size() <= kMostNamedChoices) return model::list_of(names, "and");
    return fmt::format("{} of the {} choices", grouped(names.size()),
                       grouped(choices_.count(side)));
  }

  std::string best_text() const {
    const std::string mixes = for_each_side(mix_text(kOurs), mix_text(kTheirs));
    if (found_.must_mix) {
      return fmt::format("No one choice is best, as {}. The best mix {}is, {}.", circle_text(),
                         found_.trials == 0 ? "" : "found ", mixes);
    }
    const auto is_unsure = [](const ChoiceResult& one) { return one.advice == Advice::unsure; };
    const std::string unsure =
        for_each_side(list_text(kOurs, is_unsure), list_text(kTheirs, is_unsure));
    if (!unsure.empty()) {
      return fmt::format(
          "The trials cannot tell the best choices apart: {}. The best so far is, {}.", unsure,
          mixes);
    }
    const auto beats_all = [&](std::size_t side) {
      const std::vector<ChoiceResult>& all = found_.choices[side];
      return std::count_if(all.begin(), all.end(),
                           [](const ChoiceResult& one) { return !one.dominated_by; }) == 1;
    };
    return fmt::format("{}: {}.",
                       beats_all(kOurs) && beats_all(kTheirs)
                           ? "One choice beats all the rest"
                           : "One choice does as well as any mix",
                       mixes);
  }

  const analysis::Choices& choices_;
  model::Metric metric_;
  const analysis::Matchups& found_;
};

}  // namespace

std::vector<std::string> mix_columns(const analysis::Choices& choices) {
  std::vector<std::string> columns =
      choice_columns(choices, {"share", "estimate", "ci_low", "ci_high", "dominated", "take_it"});
  columns.insert(columns.begin(), "side");
  return columns;
}

std::vector<std::string> pair_columns(const analysis::Choices& choices) {
  return choice_columns(choices, {"estimate", "ci_low", "ci_high", "trials"});
}

std::string advice_word(Advice advice) {
  constexpr std::array kWords = {"always", "sometimes", "as good", "never", "cannot tell"};
  return kWords.at(static_cast<std::size_t>(advice));
}

std::string share_text(double share) { return card_text(share, true) + "%"; }

std::string dominators_detail(std::size_t side) {
  return fmt::format("{}_dominated_by", analysis::kSideNames[side]);
}

Answer matchups_answer(const analysis::Choices& choices, const model::Metric& metric,
                       const analysis::Matchups& found) {
  const MatchupsFindings findings(choices, metric, found);
  Answer answer{
      .sentence = findings.sentence(),
      .tables = {{kMixFile, with_distinct_columns(findings.mix_table())},
                 {kPairsFile, with_distinct_columns(findings.pairs_table())}},
      .details = {{"ours", choices.grid(kOurs).varied_names()},
                  {"theirs", choices.grid(kTheirs).varied_names()},
                  {"value", found.value.mean},
                  {"value_low", found.value.interval.value_or(analysis::Interval{}).low},
                  {"value_high", found.value.interval.value_or(analysis::Interval{}).high},
                  {"trials", static_cast<double>(found.trials)},
                  {dominators_detail(kOurs), findings.dominators(kOurs)},
                  {dominators_detail(kTheirs), findings.dominators(kTheirs)}}};
  if (const std::optional<std::uint64_t> fresh = found.choices[kOurs].front().estimate.trials)
    answer.details.emplace_back("fresh_trials", static_cast<double>(*fresh));
  return answer;
}

}  // namespace killdice::service
