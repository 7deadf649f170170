#include "vector/batch/machine/choices.hpp"

#include <algorithm>

#include "vector/batch/machine/coder.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kFewestPruned = 32;
constexpr int kFewestThinned = 24;

/// The choice with only the options that `stays` accepts by their codes. A lane that had another
/// gets one of them.
template <class Stays>
Wide with_only(Machine& m, const Wide& value, const Stays& stays) {
  const Choice& choice = value.choice();
  Coder coder(m);
  Few<double> codes;
  double stand_in = 0;
  for (int code = choice.first(); code <= choice.last(); ++code) {
    if (stays(code)) stand_in = code < kFirstOption ? code : coder.code_of(choice.option(code));
    codes.push_back(stays(code) ? stand_in : -1);
  }
  std::replace(codes.begin(), codes.end(), -1.0, stand_in);
  return choice_of(m, m.columns.look_up(choice.code, choice.first(), codes), coder.options(),
                   value.number());
}

Wide with_only(Machine& m, const Wide& value, const Few<int>& used) {
  return with_only(m, value,
                   [&](int code) { return std::binary_search(used.begin(), used.end(), code); });
}

/// A loop that makes a new thing in each round would otherwise keep them all.
Wide pruned(Machine& m, const Wide& value) {
  const Few<int> used = m.columns.numbers_in(value.choice().code, m.columns.all_lanes());
  Wide kept = with_only(m, value, used);
  if (kept.is_choice() && kept.choice().options) kept.choice().options->prune_at = 2 * used.size();
  return kept;
}

}  // namespace

Wide choice_of(Machine& m, Column code, const Ref<Options>& options, Column number) {
  if (code.low() >= kFirstOption) number = 0;
  if (!code.is_uniform()) {
    const bool has_options = code.high() >= kFirstOption;
    return {m.store.make_choice(std::move(code), has_options ? options : nullptr),
            std::move(number)};
  }
  if (code.low() >= kFirstOption) return options->all[static_cast<int>(code.low()) - kFirstOption];
  if (code.is(kDecimalCode)) return Wide::decimal(std::move(number));
  // The idle lanes may hold what the type cannot.
  const bool is_here = number.row() == nullptr || number.row()->depth == m.columns.depth();
  const Interval allowed =
      code.is(kFlagCode) ? Interval{0, 1} : Interval{-ir::kLargestWhole, ir::kLargestWhole};
  if (needs_doubles(number) || !allowed.holds(number.range())) {
    if (number.is_uniform()) {
      number = std::trunc(std::clamp(number.low(), allowed.low, allowed.high));
    } else if (is_here) {
      number = m.columns.as_whole(m.columns.clamp(number, allowed));
    } else {
      return {m.store.make_choice(std::move(code), nullptr), std::move(number)};
    }
  }
  return code.is(kFlagCode) ? Wide::flag(std::move(number)) : Wide::whole(std::move(number));
}

Wide thinned(Machine& m, const Wide& value, const Mask& lanes) {
  if (!value.is_choice() || value.choice().code.range().size() < kFewestThinned) return value;
  const Column& codes = value.choice().code;
  const Few<int> used = m.columns.numbers_in(codes, lanes);
  if (4.0 * static_cast<double>(used.size()) > 3 * codes.range().size()) return value;
  return with_only(m, value, used);
}

Numeric take_apart(Wide&& value) {
  const Wide taken = std::exchange(value, {});
  return {type_codes(taken), taken.number()};
}

void merge_into(Machine& m, const Column& flags, const Wide& yes, Wide& no) {
  if (yes.is_unset() || flags.is(0)) return;
  if (no.is_unset() || flags.is(1)) {
    no = yes;
    return;
  }
  if (yes.identity() == no.identity()) return m.columns.overwrite(flags, yes.number(), no.number());
  Coder coder(m);
  coder.adopts(no);
  coder.adopts(yes);
  Column codes = coder.codes_of(no);
  Column number = may_be_number(no) ? no.number() : yes.number();
  no = {};  // its rows and options may now be changed in place
  m.columns.overwrite(flags, coder.codes_of(yes), codes);
  if (may_be_number(yes)) m.columns.overwrite(flags, yes.number(), number);
  no = choice_of(m, std::move(codes), coder.options(), std::move(number));
  const Options* const options = no.is_choice() ? no.choice().options.get() : nullptr;
  if (options != nullptr && options->all.size() > options->prune_at + kFewestPruned)
    no = pruned(m, no);
}

Picker::Picker(Machine& m, Span<const Wide*> values) {
  const auto first_that = [&](const auto& fits) {
    const auto found = std::find_if(values.begin(), values.end(), fits);
    return found != values.end() ? *found : nullptr;
  };
  const Wide* const set = first_that([](const Wide* value) { return !value->is_unset(); });
  if (set == nullptr) return;
  const Wide* const numeric = first_that([](const Wide* value) { return may_be_number(*value); });
  Coder coder(m);
  for (const Wide* value : values) coder.adopts(*value);
  codes_.reserve(values.size());
  m.columns.chores += 3 * std::ssize(values);
  for (const Wide* value : values) {
    // A neighbour stands in for one that does not matter, and so widens no range.
    codes_.push_back(!value->is_unset() ? coder.codes_of(*value)
                     : codes_.empty()   ? coder.codes_of(*set)
                                        : Column(codes_.back()));
    if (numeric != nullptr) numbers_.push_back((may_be_number(*value) ? value : numeric)->number());
  }
  options_ = coder.options();
  if (options_ && options_->prune_at == 0) options_->prune_at = options_->all.size();
}

Wide Picker::pick(Machine& m, const Column& index, int first, const Mask* only) const {
  if (codes_.empty()) return {};
  const auto gathered = [&](const Few<Column>& columns) -> Column {
    const auto is_first = [&](const Column& column) { return column.is(columns[0].low()); };
    if (columns.empty()) return 0;
    if (std::all_of(columns.begin(), columns.end(), is_first)) return columns[0].low();
    Few<const Column*> sources(columns.size(), boost::container::default_init);
    for (std::size_t i = 0; i < columns.size(); ++i) sources[i] = &columns[i];
    return m.columns.gather(index, first, sources, only);
  };
  Column codes = gathered(codes_);
  return choice_of(m, std::move(codes), options_, gathered(numbers_));
}

Column have_one_identity(Machine& m, const Wide& a, const Wide& b) {
  if (!a.is_choice() && !b.is_choice()) return a.identity() == b.identity() ? 1 : 0;
  if (!a.is_choice()) return have_one_identity(m, b, a);
  const Choice& choice = a.choice();
  if (b.is_choice() && b.choice().options == choice.options)
    return m.columns.equal(choice.code, b.choice().code);
  Coder coder(m);
  coder.adopts(a);
  return m.columns.equal(choice.code,
                         tabulate(m, b, [&](const Wide& option) { return coder.find(option); }));
}

Column has_type(Machine& m, const Wide& value, Types types) {
  if (value.types().are_all(types)) return 1;
  if (!value.types().meets(types)) return 0;
  return tabulate(m, value, [&](const Wide& option) { return types.meets(option.type()); });
}

Wide narrowed_choice(Machine& m, const Wide& value, Types types, std::string_view otherwise) {
  if (!value.is_choice()) m.fail(otherwise);
  Choice& choice = value.choice();
  const bool is_known = choice.narrowed_to == types;
  if (is_known && m.is_within(choice.checked)) return choice.narrowed;
  m.fault_if(has_type(m, value, ~types), otherwise);
  if (!is_known) {
    choice.narrowed =
        with_only(m, value, [&](int code) { return types.meets(choice.option(code).type()); });
    choice.narrowed_to = types;
  }
  choice.checked = m.scope();
  return choice.narrowed;
}

Wide by_option(Machine& m, const Wide& value, Callback<Wide(const Wide&)> use) {
  if (!value.is_choice()) return use(value);
  const Choice& choice = value.choice();
  const Position* const at = m.heap.at;
  Wide all;
  for (const int code : m.columns.numbers_in(choice.code, m.active())) {
    m.when(m.columns.equal(choice.code, code), [&] {
      const Wide one = use(choice_of(m.blame(*at), code, choice.options, value.number()));
      merge_into(m, m.active().flags, one, all);
    });
  }
  return all;
}

Wide by_type(Machine& m, const Wide& value, Callback<Wide(const Wide&)> use) {
  const Types present = value.types();
  if (present.are_all(kNumbers) || present == any_option(value).type()) return use(value);
  const Position* const at = m.heap.at;
  Wide all;
  for (const Types types : std::initializer_list<Types>{
           kNumbers, Type::none, Type::word, Type::list, Type::tuple, Type::dict, Type::record,
           Type::die, Type::range, Type::keys, Type::values, Type::items, Type::result}) {
    if (!present.meets(types)) continue;
    m.when(has_type(m, value, types), [&] {
      m.blame(*at);
      // The range of the codes takes in that of a decimal, which would slow all that follows.
      const Wide one =
          use(types == kNumbers
                  ? with_only(m, value, m.columns.numbers_in(value.choice().code, m.active()))
                  : require(m, value, types, ""));
      merge_into(m, m.active().flags, one, all);
    });
  }
  return all;
}

Wide part_of(Machine& m, const Wide& things, int cell) {
  if (!things.is_choice()) return m.read(things.thing(), cell);
  return load(m, cells_of(things, [&](Thing& thing) { return Address{&thing, cell}; }));
}

void check_not_frozen(Machine& m, const Wide& things) {
  m.fault_if(tabulate(m, things, [](const Wide& option) { return option.thing().is_frozen; }),
             "this was made by the top level, so a trial cannot change it; change a .copy() of it");
}

}  // namespace killdice::vector::batch
