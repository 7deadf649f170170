#include "formats/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::formats {

using language::Meaning;

struct Vocabulary::Index {
  static constexpr std::size_t kLongestUnlistedName = 100;

  explicit Index(const model::Kind& its_kind) : kind(its_kind.weak_from_this()) {
    add(its_kind.metrics, metrics);
    add(its_kind.parameters, parameters);
    if (its_kind.unlisted) most_bytes = std::max(most_bytes, kLongestUnlistedName);
  }

  template <class Named>
  void add(const std::vector<Named>& all, Places& places) {
    for (std::size_t place = 0; place < all.size(); ++place) {
      std::string curly = all[place].label;  // as a word processor has it
      replace_all(curly, "'", "’");
      for (const std::string& key : {fold(all[place].name), fold(all[place].label), fold(curly)}) {
        places.emplace(key, place);
        most_bytes = std::max(most_bytes, key.size());
      }
    }
  }

  std::weak_ptr<const model::Kind> kind;
  Places metrics;
  Places parameters;
  std::size_t most_bytes = 0;
};

/// Expressions come in runs of one kind, so only the latest index is kept.
std::shared_ptr<const Vocabulary::Index> Vocabulary::index_of(const model::Kind& kind) {
  thread_local std::shared_ptr<const Index> latest;
  if (!latest || latest->kind.lock().get() != &kind) latest = std::make_shared<const Index>(kind);
  return latest;
}

Vocabulary::Vocabulary(const model::Kind& kind)
    : kind_(kind), index_(index_of(kind)), most_bytes_(index_->most_bytes) {}

Vocabulary::Vocabulary(const model::Kind& kind, const model::Expressions& named)
    : Vocabulary(kind) {
  named_ = &named;
  for (std::size_t place = 0; place < named.size(); ++place) {
    if (named[place].body.empty()) continue;
    const auto added = own_.emplace(fold(named[place].name), place).first;
    most_bytes_ = std::max(most_bytes_, added->first.size());
  }
}

std::optional<std::size_t> Vocabulary::find_metric(std::string_view name) const {
  if (named_ == nullptr) return std::nullopt;
  if (const auto exact = kind_.find_metric(name)) return exact;
  const auto found = index_->metrics.find(fold(name));
  return found != index_->metrics.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Meaning> Vocabulary::find(std::string_view name, bool metric_first) const {
  const std::string key = fold(name);
  if (const auto own = own_.find(key); own != own_.end()) {
    return Meaning{Meaning::Sort::expression, 0, &(*named_)[own->second]};
  }
  const auto parameter = kind_.find_parameter(name);
  const auto metric = find_metric(name);
  if (metric && (metric_first || !parameter || kind_.metrics[*metric].name == name)) {
    return Meaning{Meaning::Sort::metric, *metric};
  }
  if (const auto found = index_->parameters.find(key); found != index_->parameters.end()) {
    return Meaning{Meaning::Sort::parameter, parameter.value_or(found->second)};
  }
  if (parameter) return Meaning{Meaning::Sort::parameter, *parameter};
  if (key == "no" || key == "false") return Meaning{Meaning::Sort::flag, 0};
  if (key == "yes" || key == "true") return Meaning{Meaning::Sort::flag, 1};
  return std::nullopt;
}

std::string Vocabulary::unknown(std::string_view name) const {
  std::vector<std::string> metrics;
  if (named_ != nullptr) {
    for (const model::Metric& metric : kind_.metrics) metrics.push_back(metric.name);
    for (const model::Expression& own : *named_) metrics.push_back(own.name);
  } else if (index_->metrics.contains(fold(name))) {
    return fmt::format("{} is a metric, and this is settled before any trial; name only parameters",
                       name);
  }
  std::vector<std::string> all = metrics;
  for (const model::Parameter& parameter : kind_.parameters) all.push_back(parameter.name);
  const std::string near = suggest(name, all);
  if (named_ == nullptr) {
    return fmt::format("unknown parameter {}; {}", shown(name),
                       near.empty() ? "check its spelling" : near);
  }
  return fmt::format("unknown metric {}; {}{} has {}", shown(name),
                     near.empty() ? "" : near + " In all, ", with_article(kind_),
                     model::list_of(metrics, "and"));
}

bool Vocabulary::may_subtract(std::string_view name) const {
  const std::vector<std::string_view> terms = split(name, '-');
  const auto is_a_term = [&](std::string_view term) { return find(term) || read_numeral(term); };
  return terms.size() > 1 && std::all_of(terms.begin(), terms.end(), is_a_term);
}

bool Vocabulary::subtracts(std::string_view name) const {
  if (!may_subtract(name)) return false;
  if (contains(name, " -") || contains(name, "- ")) return true;
  const Meaning meaning = find(name, /*metric_first=*/true).value_or(Meaning{});
  const std::string& meant =
      meaning.expression != nullptr ? meaning.expression->name : kind_.metrics[meaning.index].name;
  std::string spaced(name);
  replace_all(spaced, "-", " - ");
  throw model::InputError(fmt::format("{} could be a name or a subtraction; write {} or {}",
                                      shown(name), shown(meant), shown(spaced)));
}

}  // namespace killdice::formats
