#include "ir/graph.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>

namespace killdice::ir {
namespace {

constexpr std::size_t kFirstBuckets = 1024;
/// Whole numbers nearer to 0 than this are found without hashing.
constexpr int kSmallConstant = 256;
/// A `pick` whose cases are further apart than this compares with each, and makes no table.
constexpr int kWidestPick = 1 << 17;

bool is_whole(double value) {
  return std::abs(value) <= kBeyondWhole && value == std::floor(value);
}

bool is_commutative(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::minimum || op == Op::maximum ||
         op == Op::equal || op == Op::and_;
}

}  // namespace

Graph::Graph(Details details)
    : details_(std::move(details)),
      regions_{{kNoId, 0}},
      buckets_(kFirstBuckets, kNoId),
      small_constants_(2 * kSmallConstant, kNoId) {
  details_.tables.clear();
  constant(0);
  constant(1);
}

Id Graph::append(const Node& node, int region) {
  if (size() >= most_nodes) throw TooLarge{};
  nodes_.push_back(node);
  regions_of_.push_back(region);
  return size() - 1;
}

Id Graph::constant(double value) {
  const bool small = std::abs(value) < kSmallConstant && static_cast<int>(value) == value;
  Id& id = small ? small_constants_[static_cast<int>(value) + kSmallConstant]
                 : constants_.try_emplace(value, kNoId).first->second;
  if (id == kNoId) id = append({.decimal = !is_whole(value), .range = {value, value}}, 0);
  return id;
}

Id Graph::make(Op op, bool decimal, Id a, Id b, Id c) {
  if (--makes_left < 0) throw TooLarge{};
  const auto is_fixed = [&](Id id) { return id == kNoId || is_constant(id); };
  const auto is_decimal = [&](Id id) { return id != kNoId && nodes_[id].decimal; };
  if (is_fixed(a) && is_fixed(b) && op != Op::select) {
    return constant(apply(op, decimal, value(a), b == kNoId ? 0 : value(b)));
  }
  if (is_commutative(op) && (is_constant(a) || (!is_constant(b) && b < a))) std::swap(a, b);

  const bool takes_decimal = is_decimal(a) || is_decimal(b) || is_decimal(c);
  if (op == Op::minimum || op == Op::maximum || op == Op::absolute || op == Op::select) {
    decimal = takes_decimal;
  } else if (decimal && !takes_decimal && op <= Op::modulo && op != Op::divide) {
    // Whole numbers give the same answer either way, unless it is too large.
    const Interval exact = apply(op, op <= Op::multiply, range(a), range(b), {});
    decimal = !Interval{-kLargestWhole, kLargestWhole}.holds(exact);
  }
  if (const Id simpler = simplify(op, decimal, a, b, c); simpler != kNoId) return simpler;
  return share({.op = op, .decimal = decimal, .operands = {a, b, c}});
}

std::size_t Graph::bucket_of(const Node& node) const {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = static_cast<std::uint64_t>(node.op) + (std::uint64_t{1} << 8) * node.detail;
  for (const Id operand : node.operands) hash = hash * kGoldenRatio + operand;
  const std::size_t mask = buckets_.size() - 1;
  for (auto at = static_cast<std::size_t>(hash * kGoldenRatio >> 32) & mask;;
       at = (at + 1) & mask) {
    if (buckets_[at] == kNoId) return at;
    const Node& other = nodes_[buckets_[at]];
    if (other.op == node.op && other.operands == node.operands && other.detail == node.detail &&
        other.decimal == node.decimal) {
      return at;
    }
  }
}

void Graph::grow_buckets() {
  const std::vector<Id> old = std::exchange(buckets_, std::vector<Id>(4 * buckets_.size(), kNoId));
  for (const Id id : old) {
    if (id != kNoId) buckets_[bucket_of(nodes_[id])] = id;
  }
}

Id Graph::share(Node node) {
  const std::size_t bucket = bucket_of(node);
  if (const Id id = buckets_[bucket]; id != kNoId) {
    return range(id).is_point() ? constant(value(id)) : id;
  }
  node.range = range_for(node);
  if (node.range.is_point()) return constant(node.range.low);
  int region = 0;
  for (const Id operand : node.operands) {
    if (operand != kNoId) region = std::max(region, regions_of_[operand]);
  }
  const Id id = buckets_[bucket] = append(node, region);
  if (2 * ++shared_ > buckets_.size()) grow_buckets();
  return id;
}

int Graph::intern(Table table) {
  const std::size_t hash = std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(table.entries.data()), table.entries.size() * sizeof(double)});
  const auto [first, last] = tables_by_hash_.equal_range(hash);
  for (auto found = first; found != last; ++found) {
    if (details_.tables[found->second] == table) return found->second;
  }
  details_.tables.push_back(std::move(table));
  return tables_by_hash_.emplace(hash, static_cast<int>(details_.tables.size()) - 1)->second;
}

Id Graph::table(Table table, Id row, Id column) {
  if (column != kNoId && (is_constant(row) || is_constant(column))) {
    const bool by_column = is_constant(row);
    Table line = {.first_row = by_column ? table.first_column : table.first_row};
    for (int step = 0; step < (by_column ? table.columns : table.rows()); ++step) {
      const int at = line.first_row + step;
      line.entries.push_back(by_column ? table.at(value(row), at) : table.at(at, value(column)));
    }
    return this->table(std::move(line), by_column ? column : row);
  }
  if (column == kNoId) {
    if (const Id simpler = simplify_table(table, row); simpler != kNoId) return simpler;
  }
  const bool decimal = !std::all_of(table.entries.begin(), table.entries.end(), is_whole);
  return share({Op::table, decimal, intern(std::move(table)), {row, column, kNoId}});
}

Id Graph::pick(Id index, std::span<const std::pair<int, Id>> cases) {
  std::vector<std::pair<int, Id>> fixed;
  std::vector<std::pair<Id, Id>> others;
  for (auto [key, id] : cases) {
    if (!range(index).holds({1.0 * key, 1.0 * key})) continue;
    if (!is_constant(id)) {
      // What was stored under this very condition is what is now read.
      const Id chosen = equal(index, constant(key));
      if (nodes_[id].op == Op::select && nodes_[id].operands[0] == chosen) {
        id = nodes_[id].operands[1];
      } else if (nodes_[id].op == Op::select && nodes_[id].operands[0] == negate(chosen)) {
        id = nodes_[id].operands[2];
      }
      others.emplace_back(chosen, id);
    } else {
      fixed.emplace_back(key, id);
    }
  }
  if (fixed.empty() && others.empty()) return cases.front().second;

  std::sort(fixed.begin(), fixed.end());
  const Id fallback = fixed.empty() ? others.front().second : fixed.front().second;
  Id picked = fallback;
  if (!fixed.empty() && 1.0 * fixed.back().first - fixed.front().first < kWidestPick) {
    Table constants = {.first_row = fixed.front().first};
    for (const auto& [key, id] : fixed) {
      constants.entries.resize(key - constants.first_row + 1, value(id));
    }
    picked = table(std::move(constants), index);
  } else {
    for (const auto& [key, id] : fixed) others.emplace_back(equal(index, constant(key)), id);
  }
  for (const auto& [chosen, id] : others) {
    if (id != fallback || !fixed.empty()) picked = select(chosen, id, picked);
  }
  return picked;
}

Id Graph::draw(Op op, int region, Id guard, Id operand, int detail) {
  Node node = {op, false, detail, {guard, operand, kNoId}};
  node.range = range_for(node);
  return append(node, region);
}

Id Graph::choice(Id guard, std::span<const Id> told, Choice detail) {
  Id list = kNoId;
  for (const Id number : told) list = append({Op::see, false, 0, {list, number, kNoId}}, region_);
  details_.choices.push_back(detail);
  keep(draw(Op::choice, region_, guard, list, static_cast<int>(details_.choices.size()) - 1));
  return kept_.back();
}

Id Graph::input(int number, Interval range, bool decimal) {
  if (range.is_point()) return constant(range.low);
  return append({.op = Op::input, .decimal = decimal, .detail = number, .range = range}, 0);
}

void Graph::check(Id failed, int fault) {
  if (failed != kFalse) keep(append({Op::check, false, fault, {failed, kNoId, kNoId}}, region_));
}

void Graph::open_loop(Id guard, int detail) {
  regions_.push_back({size(), region_});
  region_ = static_cast<int>(regions_.size()) - 1;
  append({Op::loop, false, detail, {guard, kNoId, kNoId}}, region_);
}

Id Graph::carry(Id first, Interval range, bool decimal, int number) {
  return append({Op::carried, decimal, number, {first, size(), kNoId}, range}, region_);
}

Id Graph::close_loop(Id again) {
  const Region closed = regions_[region_];
  region_ = closed.parent;
  keep(append({Op::repeat, false, 0, {again, closed.loop, kNoId}}, region_));
  return size() - 1;
}

Id Graph::after(Id carried, Id repeat) {
  Node node = {Op::after, nodes_[carried].decimal, 0, {carried, repeat, kNoId}};
  node.range = range_for(node);
  return node.range.is_point() ? constant(node.range.low) : append(node, region_);
}

void Graph::roll_back(Mark mark) {
  kept_.resize(mark.kept);
  region_ = mark.region;
}

}  // namespace killdice::ir
