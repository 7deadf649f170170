// A zip takes the items of its parts by their places, so each part must be open to that.
#include <algorithm>

#include "language/compiler/evaluator/evaluator.hpp"

namespace killdice::language::compiler {
namespace {

bool has_part(const Source& source, Source::Form form) {
  return source.form == form ||
         std::any_of(source.inner.begin(), source.inner.end(),
                     [&](const Source& part) { return has_part(part, form); });
}

}  // namespace

std::optional<std::pair<Id, bool>> Evaluator::extent_of(const Source& source) {
  if (source.form == Source::Form::range) return std::pair(source.numbers.length, true);
  if (source.form == Source::Form::items) {
    const Contents& list = heap_.peek(source.contents);
    const bool is_full = list.pool == kNoId && graph_.is_constant(list.length) &&
                         graph_.value(list.length) == static_cast<double>(list.slots.size());
    return std::pair(list.length, source.backwards ? is_full : list.dense);
  }
  if (source.form == Source::Form::generator) {
    const std::vector<Clause>& clauses = source.generator->clauses;
    if (clauses.size() > 1 || !clauses.front().conditions.empty()) return std::nullopt;
  }
  if (source.form != Source::Form::zip) return extent_of(source.inner.front());
  Id shortest = source.inner.empty() ? Graph::kFalse : kNoId;
  for (const Source& part : source.inner) {
    const auto extent = extent_of(part);
    if (!extent) return std::nullopt;
    shortest = shortest == kNoId ? extent->first : graph_.minimum(shortest, extent->first);
  }
  return std::pair(shortest, true);
}

/// A generator with a filter has no places until it has run, so it is run now. That is the same as
/// running it bit by bit only if it changes nothing, cannot fail, and reads nothing that the loop
/// changes.
Source Evaluator::for_random_access(Source source) {
  if (extent_of(source)) return source;
  const Machine::Mark start = m_.mark();
  const Cell first_new = heap_.cell_count();
  Source listed;
  {
    const Scoped noting(heap_.reads, &listed.watched);
    listed.contents = gather(source);
  }
  const Heap::Changes changes = heap_.changes_since(start.heap);
  const auto is_outside = [&](const auto& change) {
    return change.first < first_new &&
           (change.first < frame_->cells || change.first >= frame_->result);
  };
  if (graph_.mark().kept != start.graph.kept ||
      std::any_of(changes.begin(), changes.end(), is_outside)) {
    m_.decline("a generator in a zip has a filter and may change things or fail; make it a list");
  }
  // What it wrote itself, its own variables among them, is not what it depends on.
  std::erase_if(listed.watched, [&](const auto& read) {
    return read.first >= first_new || heap_.read(read.first) != read.second ||
           std::any_of(changes.begin(), changes.end(),
                       [&](auto& c) { return c.first == read.first; });
  });
  return listed;
}

AbstractValue Evaluator::item_of(const Source& source, Id place) {
  switch (source.form) {
    case Source::Form::range:
      return AbstractValue::whole(source.numbers.at(graph_, place));
    case Source::Form::items: {
      const Contents& list = look_again(source);
      if (source.backwards) place = graph_.subtract(graph_.plus(list.length, -1), place);
      const AbstractValue item = item_at(heap_, list, place);
      if (item.atom == kUnborn) throw PathEnds();
      return m_.settle(item);
    }
    case Source::Form::generator:
      assign(*source.generator->clauses.front().target, item_of(source.inner.front(), place));
      return evaluate(*source.generator->element);
    default:
      break;
  }
  std::vector<AbstractValue> parts;
  if (source.form == Source::Form::enumerate) {
    parts.push_back(AbstractValue::whole(graph_.add(source.numbers.start, place)));
  }
  for (const Source& part : source.inner) parts.push_back(item_of(part, place));
  return make_sequence(m_, Kind::tuple, parts);
}

void Evaluator::walk_zip(const Source& given, const LoopSite& site, Visit visit) {
  Source zip = {.form = Source::Form::zip};
  std::vector<Id> lengths;
  for (const Source& part : given.inner) {
    zip.inner.push_back(for_random_access(part));
    lengths.push_back(extent_of(zip.inner.back()).value_or(std::pair(Graph::kFalse, true)).first);
  }
  const Id shortest = extent_of(zip).value_or(std::pair(Graph::kFalse, true)).first;
  LoopSite own = site;
  own.must_unroll = site.must_unroll || has_part(zip, Source::Form::items);
  repeat_count(m_, own, shortest, [&](Id place) {
    m_.at = site.at;
    visit(item_of(zip, place));
  });
  if (m_.has_jumped()) return;

  // Python finds the end by asking each part in turn for one more, until one has none.
  m_.at = site.at;
  Id is_asked = Graph::kTrue;
  Id is_uneven = Graph::kFalse;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const Source& part = zip.inner[i];
    const Id has_more = graph_.less(shortest, lengths[i]);
    m_.when(is_asked, [&] {
      if (part.form == Source::Form::items) look_again(part);
      if (has_part(part, Source::Form::generator))
        m_.when(has_more, [&] { item_of(part, shortest); });
    });
    is_asked = graph_.both(is_asked, has_more);
    is_uneven = graph_.either(is_uneven, has_more);
  }
  m_.fault_if(graph_.both(given.strict, is_uneven), "the lists of this zip differ in length");
}

}  // namespace killdice::language::compiler
