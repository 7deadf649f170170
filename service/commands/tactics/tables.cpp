#include "service/commands/tactics/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace killdice::service {
namespace {

using analysis::Census;

/// Of each decision.
constexpr std::size_t kMostSituationsListed = 1000;
constexpr std::size_t kMostOptionsListed = 20'000;

formats::Record naming(const model::Choices& choices, int decision) {
  return {choices.sides[model::side_of(decision)], choices.sites[model::site_of(decision)].name};
}

void add_estimate(formats::Record& record, const std::optional<analysis::Estimate>& estimate) {
  record.push_back(estimate ? formats::Field(estimate->mean) : formats::Field());
  const std::optional<analysis::Interval> interval = estimate ? estimate->interval : std::nullopt;
  record.push_back(interval ? formats::Field(interval->low) : formats::Field());
  record.push_back(interval ? formats::Field(interval->high) : formats::Field());
}

std::string seen_text(const model::ChoiceSite& site, const Census& census,
                      const Census::Situation& situation) {
  std::vector<std::string> parts;
  parts.reserve(situation.seen.size());
  for (std::size_t i = 0; i < situation.seen.size(); ++i)
    parts.push_back(site.looks_at[i] + "=" + census.sights[situation.seen[i]].text);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string option_text(const Census& census, const Census::Situation& situation,
                        const Census::Option& option) {
  const auto is_its_like = [&](const Census::Option& other) {
    return other.look == option.look && !other.is_usual;
  };
  const bool has_a_like = option.is_usual && std::any_of(situation.options.begin(),
                                                         situation.options.end(), is_its_like);
  return census.looks[option.look].text + (has_a_like ? " (the usual one)" : "");
}

void add_situations(const model::Choices& choices, const Census& census, formats::Table& table) {
  const model::ChoiceSite& site = choices.sites[model::site_of(census.decision)];
  const std::size_t start = table.records.size();
  // Situations that differ only in what is on offer are numbered.
  std::map<std::string, int> uses;
  for (const Census::Situation& situation :
       std::span(census.situations)
           .first(std::min(census.situations.size(), kMostSituationsListed))) {
    if (table.records.size() - start > kMostOptionsListed) break;
    std::string name = seen_text(site, census, situation);
    if (name.empty()) name = "any";
    if (const int use = ++uses[name]; use > 1) name += fmt::format(" (offer {})", use);
    for (const Census::Option& option : situation.options) {
      formats::Record& record = table.records.emplace_back(naming(choices, census.decision));
      record.insert(record.end(), {name, situation.per_battle,
                                   option_text(census, situation, option), option.share});
    }
  }
}

}  // namespace

const Census::Look* commonest_in(const Census& census) {
  const auto most = std::max_element(
      census.looks.begin(), census.looks.end(),
      [](const Census::Look& a, const Census::Look& b) { return a.taken < b.taken; });
  return most == census.looks.end() || census.per_battle == 0 ? nullptr : &*most;
}

formats::Table decisions_table(const analysis::Tactics& found) {
  formats::Table table{{"side", "decision", "per_battle", "worth", "worth_low", "worth_high",
                        "commonest", "commonest_share"}};
  for (const analysis::DecisionStudy& study : found.decisions) {
    const Census& census = study.census;
    formats::Record& record =
        table.records.emplace_back(naming(found.scenario.kind->choices, census.decision));
    record.emplace_back(census.per_battle);
    add_estimate(record, study.worth);
    if (const Census::Look* commonest = commonest_in(census))
      record.insert(record.end(),
                    {commonest->text, std::min(commonest->taken / census.per_battle, 1.0)});
    record.resize(table.columns.size());
  }
  return table;
}

formats::Table plays_table(const analysis::Tactics& found) {
  formats::Table table{{"high", "low", "estimate", "ci_low", "ci_high"}};
  for (const analysis::Pairing& pairing : found.pairings)
    add_estimate(table.records.emplace_back(formats::Record{pairing.ways[0], pairing.ways[1]}),
                 pairing.mean);
  return table;
}

formats::Table situations_table(const analysis::Tactics& found) {
  formats::Table table{{"side", "decision", "situation", "per_battle", "option", "share"}};
  for (const analysis::DecisionStudy& study : found.decisions)
    add_situations(found.scenario.kind->choices, study.census, table);
  return table;
}

}  // namespace killdice::service
