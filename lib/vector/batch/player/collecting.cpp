// All the items of something at once. A comprehension that changes nothing needs no loop under
// masks: each slot's element is evaluated in all lanes, and its conditions only give the slot its
// flags.
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {
namespace {

constexpr int kLargestUnmasked = 400;
constexpr std::size_t kMostPeeked = 4096;

}  // namespace

bool Player::peek_clauses(const language::Comprehension& generator, std::size_t clause, Items from,
                          const Column& outer, std::size_t most, Items& to) {
  const language::Clause& own = generator.clauses[clause];
  const bool is_last = clause + 1 == generator.clauses.size();
  if (clause == 0 && is_last && own.conditions.empty()) to.length = from.length;
  for (Slot& slot : from.slots) {
    m_.beat_if_due();
    m_.spend(1);
    Column present = m_.columns.both(outer, slot.present);
    assign(*own.target, std::move(slot.item));
    for (const language::ExprPtr& test : own.conditions) {
      if (!present.is(0)) present = m_.columns.both(present, condition(*test));
    }
    if (present.is(0) && !to.length) continue;
    if (is_last) {
      if (to.slots.size() == most) return false;
      to.slots.push_back({std::move(present), evaluate(*generator.element)});
      continue;
    }
    Source inner = source_of(*generator.clauses[clause + 1].items);
    std::optional<Items> items = peek(inner, most);
    if (!items || !peek_clauses(generator, clause + 1, std::move(*items), present, most, to))
      return false;
  }
  return true;
}

std::optional<Items> Player::peek(Source& source, std::size_t most) {
  if (source.form == Source::Form::generator) {
    // Its first clause's items have been evaluated already, and what that did is past.
    if (!may_speculate(*source.expr, kLargestUnmasked)) return std::nullopt;
    std::optional<Items> from = peek(source.parts[0], most);
    Items items;
    bool fits = from.has_value();
    const auto evaluation = [&] {
      fits = peek_clauses(*source.expr->as<language::Comprehension>(), 0, std::move(*from), 1, most,
                          items);
    };
    if (!fits || !speculate(*source.expr, evaluation) || !fits) return std::nullopt;
    return items;
  }
  if (source.form != Source::Form::items) return std::nullopt;
  const Wide object = m_.read(*source.state, Source::kObject);
  if (object.types().meets(Type::range) &&
      m_.columns.extent(size_of(m_, object), m_.active()).high > static_cast<double>(most))
    return std::nullopt;
  if (most <= kMostTestedAtOnce && object.is_thing() && slots_in(object.thing()) > kUnit)
    return std::nullopt;
  Items items = items_in(m_, object);
  if (source.view == Type::values || source.view == Type::items) {
    for (Slot& slot : items.slots)
      m_.when(slot.present, [&] { slot.item = shown(source, slot.item); });
  }
  if (source.backwards) {
    std::reverse(items.slots.begin(), items.slots.end());
    if (items.length && !items.length->is(static_cast<double>(items.slots.size())))
      items.length.reset();
  }
  return items;
}

std::optional<Items> Player::peek_all(Source& source, std::size_t most) {
  std::optional<Items> items = peek(source, most);
  if (items && items->length && source.form == Source::Form::items)
    m_.spend(static_cast<std::int64_t>(std::max(items->length->low(), 0.0)));
  return items;
}

Items Player::collect(Source& source) {
  if (std::optional<Items> items = peek_all(source, kMostPeeked)) return std::move(*items);
  const Wide list = make_list(m_, Type::list, {});
  walk_all(source, *source.expr,
           [&](const Wide& item) { append(m_.blame(source.expr->at), list, item); });
  return items_in(m_, list);
}

Player::Keyed Player::collect_keyed(Source& source, const Arguments& arguments) {
  const language::Lambda* const key = arguments.key;
  const auto key_of = [&](const Wide& item) {
    if (key == nullptr) return item;
    assign(*key->parameter, item);
    return evaluate(*key->body);
  };
  Keyed keyed;
  std::optional<Items> items = key == nullptr || !notes_[*key->body].effects.acts
                                   ? peek_all(source, kMostPeeked)
                                   : std::nullopt;
  if (items) {
    keyed.items = std::move(*items);
    const auto& slots = keyed.items.slots;
    keyed.keys.resize(slots.size());
    const auto in_all_lanes = [&] {
      for (std::size_t i = 0; i < slots.size(); ++i) keyed.keys[i] = key_of(slots[i].item);
    };
    if (key == nullptr) {
      in_all_lanes();
    } else if (!may_speculate(*key->body, kLargestUnmasked) ||
               !speculate(*key->body, in_all_lanes)) {
      Keyed reached;
      for (const Slot& slot : slots) {
        m_.when(slot.present, [&] {
          reached.keys.push_back(key_of(slot.item));
          reached.items.slots.push_back(slot);
        });
      }
      return reached;
    }
    return keyed;
  }
  // Each item has the slot before its key's.
  const Wide pairs = make_list(m_, Type::list, {});
  Thing& list = pairs.thing();
  walk_all(source, arguments.expr, [&](const Wide& item) {
    const Wide its_key = key_of(item);
    add_slot(m_, list, item);
    add_slot(m_, list, its_key);
  });
  for (int slot = 0; slot < slots_in(list); slot += 2) {
    keyed.items.slots.push_back({presence_of(m_, list, slot), m_.read(list, item_cell(slot))});
    keyed.keys.push_back(m_.read(list, item_cell(slot + 1)));
  }
  return keyed;
}

}  // namespace killdice::vector::batch
