#include "formats/strategy_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/text.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::formats {
namespace {

using Json = nlohmann::ordered_json;
using model::InputError;

constexpr int kStrategyFormat = 1;
constexpr std::array<const char*, 4> kForms = {"shares", "weights", "weights and table", "table"};
constexpr std::array<const char*, model::kSides> kWants = {"high", "low"};
constexpr int kHexadecimal = 16;

std::vector<std::string> in_order(std::vector<std::string> names) {
  std::sort(names.begin(), names.end());
  return names;
}

Json json_of(const model::ChoiceSite& site, const model::Tactic& tactic) {
  // One string, which is many times smaller in memory than an object with a million members.
  std::string numbers;
  for (const auto& [key, number] : tactic.numbers.entries())
    fmt::format_to(std::back_inserter(numbers), "{:x}:{} ", key, number);
  return {{"decision", site.name},
          {"looks_at", site.looks_at},
          {"by", site.has_by ? Json(site.knows) : Json()},
          {"form", kForms[static_cast<int>(tactic.form)]},
          {"cutoff", tactic.cutoff},
          {"numbers", std::move(numbers)}};
}

[[noreturn]] void refuse_as_damaged() {
  throw InputError("it is damaged, or is not a strategy that tactics wrote; run tactics again");
}

[[noreturn]] void refuse_as_changed(const std::string& change) {
  throw InputError(fmt::format(
      "the decisions have changed since this strategy was found: {}; run tactics again", change));
}

template <class Words>
int place_among(const Words& words, const Json& word) {
  const auto found = std::find(words.begin(), words.end(), word.get<std::string>());
  if (found == words.end()) refuse_as_damaged();
  return static_cast<int>(found - words.begin());
}

void check_unchanged(const model::ChoiceSite& site, const Json& stored) {
  const auto told = [](const std::vector<std::string>& names) {
    return names.empty() ? "nothing" : model::list_of(names, "and");
  };
  const auto looked_at = stored.at("looks_at").get<std::vector<std::string>>();
  if (in_order(looked_at) != in_order(site.looks_at)) {
    refuse_as_changed(fmt::format("{} looked at {}, and now looks at {}", shown(site.name),
                                  told(looked_at), told(site.looks_at)));
  }
  const Json& by = stored.at("by");
  if (by.is_null() == site.has_by ||
      (site.has_by && in_order(by.get<std::vector<std::string>>()) != in_order(site.knows)))
    refuse_as_changed(fmt::format("{} has another by", shown(site.name)));
}

model::Tactic tactic_in(const Json& stored) {
  model::Tactic tactic{
      .form = static_cast<model::Tactic::Form>(place_among(kForms, stored.at("form"))),
      .cutoff = stored.at("cutoff").get<double>()};
  if (tactic.cutoff < 0 || tactic.cutoff > 1) refuse_as_damaged();
  const auto& numbers = stored.at("numbers").get_ref<const std::string&>();
  const char* const end = numbers.data() + numbers.size();
  for (const char* next = numbers.data(); next != end;) {
    constexpr double kLargest = 1e9;
    std::uint64_t key = 0;
    double number = 0;
    const auto [colon, bad_key] = std::from_chars(next, end, key, kHexadecimal);
    if (bad_key != std::errc() || colon == end || *colon != ':') refuse_as_damaged();
    const auto [space, bad_number] = std::from_chars(colon + 1, std::find(colon, end, ' '), number);
    const double least = tactic.form == model::Tactic::Form::shares ? 0 : -kLargest;
    if (bad_number != std::errc() || space == end || !(number >= least && number <= kLargest))
      refuse_as_damaged();
    tactic.numbers[key] = number;
    next = space + 1;
  }
  return tactic;
}

model::Way way_in(const model::Choices& choices, int side, const Json& stored) {
  model::Way way{static_cast<model::How>(place_among(model::kHowWords, stored.at("how")))};
  if (way.how == model::How::best) refuse_as_damaged();
  if (way.how != model::How::saved) return way;
  if (place_among(kWants, stored.at("wants")) != side) {
    refuse_as_changed(fmt::format("{} wanted the aim {}, and now wants it {}",
                                  shown(choices.sides[side]), kWants[1 - side], kWants[side]));
  }
  model::Strategy strategy{std::vector<model::Tactic>(choices.sites.size()),
                           stored.at("practice").get<std::uint64_t>(),
                           stored.at("aim").get<std::string>()};
  std::vector<bool> is_given(choices.sites.size());
  for (const Json& tactic : stored.at("decisions")) {
    const auto name = tactic.at("decision").get<std::string>();
    const auto site =
        std::find_if(choices.sites.begin(), choices.sites.end(),
                     [&](const auto& own) { return own.name == name && own.asks[side]; });
    if (site == choices.sites.end())
      refuse_as_changed(fmt::format("there is no longer one called {}", shown(name)));
    check_unchanged(*site, tactic);
    strategy.tactics[site - choices.sites.begin()] = tactic_in(tactic);
    is_given[site - choices.sites.begin()] = true;
  }
  for (std::size_t site = 0; site < is_given.size(); ++site) {
    if (!is_given[site] && choices.sites[site].asks[side])
      refuse_as_changed(fmt::format("{} is new", shown(choices.sites[site].name)));
  }
  way.strategy = model::seal(std::move(strategy));
  way.reply_gained = stored.at("reply_gained").get<std::string>();
  if (fmt::format("{:016x}", way.strategy->identity) != stored.at("check")) refuse_as_damaged();
  return way;
}

}  // namespace

std::string strategy_text(const model::Choices& choices,
                          const std::array<model::Way, model::kSides>& ways) {
  Json file = {{"format", kStrategyFormat}, {"sides", Json::array()}};
  for (int side = 0; side < model::kSides; ++side) {
    if (!choices.is_asked(side)) continue;
    const model::Way& way = ways[side];
    Json own = {{"side", choices.sides[side]}, {"how", way.word()}};
    if (way.strategy) {
      own.update({{"aim", way.strategy->aim},
                  {"wants", kWants[side]},
                  {"practice", way.strategy->practice},
                  {"reply_gained", way.reply_gained},
                  {"check", fmt::format("{:016x}", way.strategy->identity)},
                  {"decisions", Json::array()}});
      for (std::size_t site = 0; site < choices.sites.size(); ++site) {
        if (choices.sites[site].asks[side])
          own["decisions"].push_back(json_of(choices.sites[site], way.strategy->tactics[site]));
      }
    }
    file["sides"].push_back(std::move(own));
  }
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::array<std::optional<model::Way>, model::kSides> parse_strategy(const model::Choices& choices,
                                                                    std::string_view text) {
  constexpr int kDeepest = 8;
  try {
    const Json file = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
      if (depth > kDeepest) refuse_as_damaged();
      return true;
    });
    if (file.at("format").get<int>() > kStrategyFormat)
      throw InputError("it was written by a later release of killdice; use that one");
    std::array<std::optional<model::Way>, model::kSides> ways;
    for (const Json& stored : file.at("sides")) {
      const auto name = stored.at("side").get<std::string>();
      const auto side =
          std::find(choices.sides.begin(), choices.sides.end(), name) - choices.sides.begin();
      if (side == model::kSides)
        refuse_as_changed(fmt::format("there is no longer a side called {}", shown(name)));
      ways[side] = way_in(choices, static_cast<int>(side), stored);
    }
    return ways;
  } catch (const Json::exception&) {
    refuse_as_damaged();
  }
}

}  // namespace killdice::formats
