#include "language/syntax/builtins.hpp"

namespace killdice::language {
namespace {

// In the order of Builtin.
constexpr Signature kSignatures[] = {
    {Builtin::abs, "abs", "number", 1, 1, "abs(miss)"},
    {Builtin::all, "all", "items", 1, 1, "all(unit.men > 0 for unit in army)"},
    {Builtin::any, "any", "items", 1, 1, "any(unit.men > 0 for unit in army)"},
    {Builtin::bell, "bell", "spread limit", 2, 2, "bell(2.5, 10)"},
    {Builtin::bool_, "bool", "value", 0, 1, "bool(hits)"},
    {Builtin::ceil, "ceil", "number", 1, 1, "ceil(men / 2)"},
    {Builtin::chance, "chance", "percent", 1, 1, "chance(25)"},
    {Builtin::d, "d", "sides", 1, 1, "d(sides)"},
    {Builtin::dict, "dict", "items", 0, 1, "dict(zip(names, costs))"},
    {Builtin::die, "die", "faces", 1, 1, "die([0, 0, 1, 1, 2])"},
    {Builtin::divmod, "divmod", "number divisor", 2, 2, "divmod(hits, 3)"},
    {Builtin::enumerate, "enumerate", "iterable start", 1, 2, "enumerate(units)"},
    {Builtin::floor, "floor", "number", 1, 1, "floor(men / 2)"},
    {Builtin::include, "include", "file", 1, 1, "include(\"wall.kd\")"},
    {Builtin::int_, "int", "number", 0, 1, "int(men / 2)"},
    {Builtin::len, "len", "items", 1, 1, "len(units)"},
    {Builtin::list, "list", "items", 0, 1, "list(range(6))"},
    {Builtin::max, "max", "items key default", 1, 1, "max(0, men - hits)"},
    {Builtin::min, "min", "items key default", 1, 1, "min(hits, men)"},
    {Builtin::next, "next", "items default", 1, 2, "next((u for u in army if u.men > 0), None)"},
    {Builtin::param, "param", "default low high choices readings help", 1, 3,
     "param(8, 1, 30, help=\"Men\")"},
    {Builtin::pool, "pool", "n die", 2, 2, "pool(5, d6)"},
    {Builtin::print, "print", "sep end", 0, 0, "print(\"We score\", hits)"},
    {Builtin::range, "range", "start stop step", 1, 3, "range(1, 7)"},
    {Builtin::record, "record", "", 0, 0, "record(men=8, nerve=7)"},
    {Builtin::result, "result", "", 0, 0, "result(win=men > 0, left=men)"},
    {Builtin::reversed, "reversed", "items", 1, 1, "reversed(units)"},
    {Builtin::roll, "roll", "die", 1, 1, "roll(2d6)"},
    {Builtin::rolls, "rolls", "n die", 2, 2, "rolls(4, d3)"},
    {Builtin::round, "round", "number ndigits", 1, 2, "round(men / 3)"},
    {Builtin::sorted, "sorted", "items key reverse", 1, 1, "sorted(faces, reverse=True)"},
    {Builtin::sqrt, "sqrt", "number", 1, 1, "sqrt(x * x + y * y)"},
    {Builtin::sum, "sum", "items start", 1, 2, "sum([2, 3, 4])"},
    {Builtin::zip, "zip", "strict", 0, 0, "zip(ours, theirs)"},

    {Builtin::append, "append", "self item", 2, 2, "units.append(unit)"},
    {Builtin::at_least, "at_least", "self x", 2, 2, "pool(5, d6).at_least(4)"},
    {Builtin::at_most, "at_most", "self x", 2, 2, "pool(5, d6).at_most(3)"},
    {Builtin::copy, "copy", "self", 1, 1, "unit.copy()"},
    {Builtin::count, "count", "self item", 2, 2, "faces.count(6)"},
    {Builtin::extend, "extend", "self items", 2, 2, "units.extend(reserves)"},
    {Builtin::get, "get", "self key default", 2, 3, "costs.get(name, 0)"},
    {Builtin::index, "index", "self item start stop", 2, 4, "faces.index(6)"},
    {Builtin::insert, "insert", "self place item", 3, 3, "units.insert(0, unit)"},
    {Builtin::items, "items", "self", 1, 1, "costs.items()"},
    {Builtin::keys, "keys", "self", 1, 1, "costs.keys()"},
    {Builtin::pop, "pop", "self place", 1, 2, "bag.pop(0)"},
    {Builtin::remove, "remove", "self item", 2, 2, "units.remove(unit)"},
    {Builtin::reverse, "reverse", "self", 1, 1, "units.reverse()"},
    {Builtin::sort, "sort", "self key reverse", 1, 1, "faces.sort(reverse=True)"},
    {Builtin::values, "values", "self", 1, 1, "costs.values()"},
};

const Signature* find_signature(std::string_view name, bool is_method) {
  for (const Signature& signature : kSignatures) {
    if (signature.name == name && signature.is_method() == is_method) return &signature;
  }
  return nullptr;
}

}  // namespace

std::span<const Signature> all_signatures() { return kSignatures; }

const Signature& signature_of(Builtin builtin) {
  return kSignatures[static_cast<int>(builtin) - 1];
}

const Signature* find_function(std::string_view name) { return find_signature(name, false); }

const Signature* find_method(std::string_view name) { return find_signature(name, true); }

}  // namespace killdice::language
