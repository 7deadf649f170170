#include "bridge.hpp"
#include "killdice/points.hpp"
#include "service/commands/matchups/command.hpp"
#include "service/commands/matchups/inquiry.hpp"

namespace killdice {
namespace {

std::vector<Choice> published_choices(const service::MatchupsInquiry& inquiry, std::size_t side) {
  const std::vector<std::string> names = inquiry.choices().grid(side).varied_names();
  std::vector<Choice> all;
  for (const analysis::ChoiceResult& found : inquiry.found().choices[side]) {
    all.push_back({api::settings_from(names, inquiry.choices().values(side, all.size())),
                   found.share, api::published(found.estimate), found.dominated,
                   found.advice == analysis::Advice::unsure});
  }
  return all;
}

}  // namespace

Matchups matchups(const Scenario& scenario, const Sides& sides, const Options& options,
                  const std::stop_token& stop) {
  return api::translating_errors([&] {
    using service::Field;
    using service::MatchupsField;
    api::Caller caller(options, stop);
    caller.call({{MatchupsField::ours, "sides.ours"},
                 {MatchupsField::theirs, "sides.theirs"},
                 {Field::only, "sides.only"}});
    caller.add(scenario);
    caller.add(MatchupsField::ours, sides.ours);
    caller.add(MatchupsField::theirs, sides.theirs);
    caller.add(Field::only, sides.only);
    service::MatchupsInquiry inquiry(caller.request());
    caller.deliver(caller.ask(inquiry));

    const analysis::Matchups& found = inquiry.found();
    Matchups answer{api::published(found.value), published_choices(inquiry, analysis::kOurs),
                    published_choices(inquiry, analysis::kTheirs)};
    answer.pairs.resize(answer.ours.size());
    for (std::size_t pair = 0; pair < found.pairs.size(); ++pair) {
      answer.pairs[pair / answer.theirs.size()].push_back(api::published(found.pairs[pair]));
    }
    return answer;
  });
}

}  // namespace killdice
