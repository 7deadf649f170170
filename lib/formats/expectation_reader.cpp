#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <utility>

#include "formats/entries.hpp"
#include "formats/measure.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"

namespace killdice::formats {
namespace {

using model::InputError;

std::string expectation_key(const Entry& entry) {
  static const std::vector<std::string> keys = {"name", "metric",   "between", "given",
                                                "set",  "max_over", "min_over"};
  static const std::vector<std::string> tables = {"set", "max_over", "min_over"};
  const std::optional<std::size_t> table = match(head(entry.name), tables);
  if (!table) return keys[parse_choice(entry.name, keys, "[[expect]] key")];
  if (!tail(entry.name).empty() || entry.shape == Entry::Shape::table) return tables[*table];
  throw InputError(fmt::format("{0} takes a table; write {0} = {{ NAME = {1}, NAME = {1} }}",
                               tables[*table], *table == 0 ? "VALUE" : "VALUES"));
}

void read_bounds(const Entry* between, const model::Metric& metric,
                 model::Expectation& expectation) {
  if (between == nullptr || between->items.size() != 2) {
    throw InputError(
        "an [[expect]] needs two bounds; write between = [LOW, HIGH], decimals with a point");
  }
  expectation.low = parse_bound(typed(between->items[0]), metric.is_yes_no());
  expectation.high = parse_bound(typed(between->items[1]), metric.is_yes_no());
  if (expectation.low > expectation.high) {
    throw InputError("between runs backwards; put the lower bound first");
  }
  if (std::isinf(expectation.low) && expectation.low == expectation.high) {
    throw InputError("no figure is between these; write [LOW, inf] or [-inf, HIGH]");
  }
  const auto is_no_chance = [](double end) { return std::isfinite(end) && (end < 0 || end > 1); };
  if (metric.is_yes_no() && (is_no_chance(expectation.low) || is_no_chance(expectation.high))) {
    throw InputError(fmt::format(
        "{} is a probability, so its bounds are from 0 to 1; write 45% as 0.45 or \"45%\"",
        shown(metric.name)));
  }
}

class ExpectationReader {
 public:
  ExpectationReader(const model::Kind& kind, const model::Expressions& named)
      : kind_(kind), named_(named), plans_(kind) {}

  model::Expectation read(const Document& document, const Entry& start,
                          const std::vector<Entry>& entries) && {
    for (const Entry& entry : entries) at_entry(document, entry, [&] { read_key(entry); });
    const model::Metric metric = expectation_.measure.describe(kind_);
    at_entry(document, between_ != nullptr ? *between_ : start,
             [&] { read_bounds(between_, metric, expectation_); });
    if (expectation_.name.empty()) {
      expectation_.name = metric.name + (given_ ? " given " + given_->name : "");
    }
    if (given_) expectation_.measure.expressions.push_back(*given_);
    return std::move(expectation_);
  }

 private:
  void read_key(const Entry& entry) {
    const std::string key = expectation_key(entry);
    if (key == "set" || key == "max_over" || key == "min_over") return read_table_line(key, entry);
    names_.add(key, entry);
    if (key == "name") expectation_.name = trim(text_of(entry));
    if (key == "metric") expectation_.measure = parse_measure(kind_, text_of(entry), named_);
    if (key == "given") given_ = parse_given(kind_, text_of(entry), named_);
    if (key == "between") between_ = &entry;
  }

  void read_table_line(const std::string& table, const Entry& entry) {
    const std::string_view name = tail(entry.name);
    if (name.empty() || is_empty_section(kind_, name, entry)) return;
    if (table == "set") {
      const std::size_t index = parse_parameter(kind_, name);
      parameters_.add(kind_.parameter(index).name, entry);
      expectation_.changes.push_back({index, parse_value(kind_.parameter(index), typed(entry))});
      return;
    }
    std::vector<model::Axis>& axes =
        table == "max_over" ? expectation_.max_over : expectation_.min_over;
    plans_.read(entry, axes);
    for (const std::size_t index : axes.back().parameters) {
      parameters_.add(kind_.parameter(index).name, entry);
    }
  }

  const model::Kind& kind_;
  const model::Expressions& named_;
  model::Expectation expectation_;
  GivenNames names_;
  GivenNames parameters_;
  AxisReader plans_;
  const Entry* between_ = nullptr;
  std::optional<model::Expression> given_;
};

}  // namespace

std::vector<model::Expectation> read_expectations(const Document& document, const model::Kind& kind,
                                                  const model::Expressions& named) {
  std::vector<model::Expectation> all;
  const auto read = [&](const Entry& start, const std::vector<Entry>& entries) {
    all.push_back(ExpectationReader(kind, named).read(document, start, entries));
  };
  std::vector<Entry> lone;  // under [expect], with single brackets
  for (const Entry& entry : document.entries()) {
    if (head(entry.name) != "expect") continue;
    if (!tail(entry.name).empty()) {
      lone.emplace_back(entry).name = tail(entry.name);
    } else if (entry.shape == Entry::Shape::list) {
      for (const Entry& item : entry.items) read(item, item.items);
    } else {
      read(entry, {});
    }
  }
  if (!lone.empty()) read(lone[0], lone);
  return all;
}

}  // namespace killdice::formats
