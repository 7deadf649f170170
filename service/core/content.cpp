#include "service/core/content.hpp"

#include <fmt/core.h>

#include <cctype>
#include <sstream>

#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostTableRows = 500;

bool is_in_a_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

/// Wherever the name stands as a word of its own.
void replace_name(std::string& sentence, const std::string& name, const std::string& words) {
  std::size_t start = sentence.find(name);
  for (; start != std::string::npos; start = sentence.find(name, start + 1)) {
    const std::size_t end = start + name.size();
    const bool runs_on = is_in_a_name(name.back()) && end < sentence.size() &&
                         is_in_a_name(sentence[end]) && sentence[end] != '.';
    if (runs_on || (start > 0 && sentence[start - 1] != ' ')) continue;
    sentence.replace(start, name.size(), words);
    start += words.size() - 1;
  }
}

}  // namespace

std::string Style::label(const model::Parameter& parameter) const {
  return names ? parameter.name : parameter.label;
}

std::string Style::label(const model::Metric& metric) const {
  return names ? metric.name : metric.label;
}

std::string Style::heading(const model::Parameter& parameter) const {
  return names ? parameter.name : heading_of(parameter);
}

std::string Style::heading(const model::Metric& metric) const {
  return names ? metric.name : heading_of(metric);
}

std::string Style::mean_heading(const model::Metric& metric) const {
  return names ? metric.name : service::mean_heading(metric);
}

std::string Style::labelled(const Results& results, std::string text) const {
  if (names) return text;
  for (const UsedParameter& used : results.parameters) {
    const model::Parameter& parameter = used.declared;
    replace_name(text, parameter.name + "=", parameter.label + " = ");
    if (parameter.name.find_first_of("._") != std::string::npos)
      replace_name(text, parameter.name, in_quotes(parameter.label));
  }
  const model::Metric& interest = results.metric();
  replace_name(text, interest.name + " within", in_quotes(interest.label) + " within");
  for (const model::Metric& metric : results.metrics) {
    if (metric.name != metric.label && metric.name.find('_') != std::string::npos)
      replace_name(text, metric.name, in_quotes(metric.label));
  }
  return text;
}

void Style::cut(WordedTable& table, const std::string& file) const {
  const std::size_t most = rows.value_or(kMostTableRows);
  if (table.rows.size() <= most) return;
  table.note = spaced(
      {fmt::format("The first {} of {}; {} has them all.", grouped(most),
                   grouped(table.rows.size()), names ? file + ", in an --out folder," : file),
       table.note});
  table.rows.resize(most);
}

void Content::add_figure_early(Chart chart) {
  figures.insert(figures.begin() + (figures.empty() ? 0 : 1), {std::move(chart)});
}

void Content::mark_varied(const std::string& names) {
  std::istringstream parts(names);
  for (std::string name; std::getline(parts, name, '+');) values[name] = kVaried;
}

Point point_of(const analysis::Estimate& estimate, bool yes_no) {
  Point point{.text = plain_figure_of(estimate, yes_no).text()};
  if (!estimate.exists()) return point;
  point.value = estimate.mean;
  point.brief = card_text(estimate.mean, yes_no);
  if (estimate.interval) {
    point.low = estimate.interval->low;
    point.high = estimate.interval->high;
  }
  return point;
}

}  // namespace killdice::service
