// What can be walked, and its items by their places.
#include "language/checks/walks.hpp"
#include "vector/batch/library/comparing.hpp"
#include "vector/batch/library/dicts.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/library/ranges.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {

Source Player::source_of(const Expr& expr, const Wide& value, bool backwards) {
  Wide object = require(m_, value, kWalkable, "a list is needed here");
  Source source = {.expr = &expr, .backwards = backwards};
  source.state = &m_.make(Type::record, Source::kCells).thing();
  const Types types = object.types();
  // A mix of types stays as it is, and is taken apart for each item.
  if (types == any_option(object).type() && types.meets(kViews | Type::dict)) {
    source.view = any_option(object).type();
    const Wide dict = source.state->cells[Source::kDict].value = dict_of_view(m_, object);
    object = keys_of(m_, dict);
  }
  source.state->cells[Source::kObject].value = std::move(object);
  return source;
}

Source Player::source_of(const Expr& expr) {
  if (!is_lazy(expr)) {
    const Wide value = evaluate(expr);
    m_.blame(expr.at);
    return source_of(expr, value);
  }
  Source source = {Source::Form::generator, &expr};
  if (const auto* generator = expr.as<language::Comprehension>()) {
    source.parts.push_back(source_of(*generator->clauses[0].items));
    return source;
  }
  const Call& call = *expr.as<Call>();
  if (call.builtin == language::Builtin::reversed) {
    const Wide value = evaluate(*call.argument(0));
    m_.blame(expr.at);
    return source_of(expr, value, true);
  }
  const bool is_zip = call.builtin == language::Builtin::zip;
  source.form = is_zip ? Source::Form::zip : Source::Form::enumerate;
  Column setting = 0;
  for (const language::Argument& argument : call.arguments) {
    if (argument.parameter == (is_zip ? language::kFurther : 0)) {
      source.parts.push_back(source_of(*argument.value));
    } else {
      const Wide given = evaluate(*argument.value);
      setting = is_zip ? truth_of(m_.blame(expr.at), given) : whole_of(m_.blame(expr.at), given);
    }
  }
  source.state = &m_.make(Type::record, Source::kCells).thing();
  source.state->cells[Source::kObject].value = is_zip ? Wide::flag(setting) : Wide::whole(setting);
  return source;
}

void Player::begin(Source& source) {
  for (Source& part : source.parts) begin(part);
  if (source.form != Source::Form::items) return;
  source.list_changes = m_.list_changes;
  const Wide object = m_.read(*source.state, Source::kObject);
  m_.put(*source.state, Source::kLength, Wide::decimal(size_of(m_, object)));
}

Column Player::has_item(const Source& source, const Column& place, const Column& asked) {
  Columns& columns = m_.columns;
  if (source.form == Source::Form::enumerate) return has_item(source.parts[0], place, asked);
  const Wide object = m_.read(*source.state, Source::kObject);
  if (source.form == Source::Form::items) {
    const Column length = m_.read(*source.state, Source::kLength).number();
    if (source.list_changes != m_.list_changes &&
        object.types().meets(kViews | Type::dict | Type::list)) {
      const Column now = size_of(m_, object);
      m_.blame(source.expr->at)
          .fault_if(now.is_same_as(length) ? 0 : columns.both(asked, columns.differ(now, length)),
                    "this changed its length while it was being looped over; loop over a copy, "
                    "with list(...) around it, or build a new list");
    }
    return columns.less(place, length);
  }
  const Column& is_strict = object.number();
  Column in_all = source.parts.empty() ? 0 : 1;
  Column in_any = 0;
  for (const Source& part : source.parts) {
    const Column has =
        has_item(part, place, columns.both(asked, columns.either(in_all, is_strict)));
    in_all = columns.both(in_all, has);
    in_any = columns.either(in_any, columns.both(is_strict, has));
  }
  m_.blame(source.expr->at)
      .fault_if(columns.both(asked, columns.unless(in_any, in_all)),
                "these lists are not of the same length");
  return in_all;
}

Wide Player::item_of(const Source& source, const Column& place) {
  const Wide object = m_.read(*source.state, Source::kObject);
  if (source.form == Source::Form::zip) {
    boost::container::small_vector<Wide, 4> items;
    for (const Source& part : source.parts) items.push_back(item_of(part, place));
    return make_dense(m_, Type::tuple, items, static_cast<double>(items.size()));
  }
  if (source.form == Source::Form::enumerate) {
    const Wide item = item_of(source.parts[0], place);
    const Column number = m_.columns.add(object.number(), place);
    return make_tuple(m_, {checked_whole(m_.blame(source.expr->at), number), item});
  }
  Column own = place;
  if (source.backwards) {
    const Column passed = m_.columns.add(place, 1);
    own = m_.columns.subtract(m_.read(*source.state, Source::kLength).number(), passed);
  }
  if (object.types().are_all(kSequences)) return shown(source, item_at(m_, object, own));
  return by_type(m_, object, [&](const Wide& typed) {
    const Type type = any_option(typed).type();
    if (type == Type::range) return item_of_range(m_, typed, own);
    if (kSequences.meets(type)) return item_at(m_, typed, own);
    const Wide dict = dict_of_view(m_, typed);
    return viewed(m_, type, dict, item_at(m_, keys_of(m_, dict), own));
  });
}

Wide Player::shown(const Source& source, Wide item) {
  if (source.view != Type::values && source.view != Type::items) return item;
  return viewed(m_, source.view, Wide(m_.read(*source.state, Source::kDict)), item);
}

}  // namespace killdice::vector::batch
