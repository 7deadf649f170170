#include "vector/batch/machine/store.hpp"

namespace killdice::vector::batch {
namespace {

template <class T>
T* take_free(std::vector<T*>& free, std::deque<T>& all) {
  if (free.empty()) return &all.emplace_back();
  T* const taken = free.back();
  free.pop_back();
  return taken;
}

}  // namespace

void give_back(Counted* counted) { counted->store->give_back(counted); }

Store::~Store() {
  // With a reference more, nothing goes back while the others let go of it.
  for (Thing& thing : things_) ++thing.references;
  for (Choice& choice : choices_) ++choice.references;
  for (Thing& thing : things_) empty(thing);
  for (Choice& choice : choices_) empty(choice);
}

Thing* Store::make_thing(Type type, bool is_frozen) {
  Thing* const thing = take_free(free_things_, things_);
  thing->store = this;
  thing->type = type;
  thing->is_frozen = is_frozen;
  thing->depth = 0;
  thing->made_in = {};
  thing->makers = 0;
  thing->shape = nullptr;
  thing->listed_in = 0;
  thing->older = is_frozen ? thing : ends_.older;
  thing->newer = is_frozen ? thing : &ends_;
  thing->older->newer = thing->newer->older = thing;
  return thing;
}

void Store::erase_cells(Thing& thing, std::size_t first, std::size_t count) {
  cells_ -= count;
  const auto start = thing.cells.begin() + static_cast<std::ptrdiff_t>(first);
  thing.cells.erase(start, start + static_cast<std::ptrdiff_t>(count));
}

Choice* Store::make_choice(Column code, Ref<Options> options) {
  Choice* const choice = take_free(free_choices_, choices_);
  choice->store = this;
  choice->is_choice = true;
  choice->code = std::move(code);
  choice->options = std::move(options);
  choice->serial = choices_made++;
  choice->family = 0;
  choice->types = choice->narrowed_to = {};
  return choice;
}

Ref<Options> Store::make_options() { return new Options{.all = {}, .serial = ++options_made_}; }

void Store::empty(Thing& thing) {
  cells_ -= thing.cells.size();
  thing.cells.clear();
  thing.list = {};
  thing.entries.reset();
  thing.has_keywords = false;
}

void Store::empty(Choice& choice) {
  choice.code = {};
  choice.options.reset();
  choice.outer.reset();
  choice.fields.clear();
  choice.overlaps.clear();
  choice.narrowed = {};
}

void Store::give_back(Counted* counted) {
  if (is_emptying_) return dying_.push_back(counted);
  is_emptying_ = true;
  while (true) {
    if (counted->is_choice) {
      empty(*free_choices_.emplace_back(static_cast<Choice*>(counted)));
    } else {
      Thing& thing = *free_things_.emplace_back(static_cast<Thing*>(counted));
      thing.older->newer = thing.newer;
      thing.newer->older = thing.older;
      empty(thing);
    }
    if (dying_.empty()) break;
    counted = dying_.back();
    dying_.pop_back();
  }
  is_emptying_ = false;
}

std::vector<Ref<Thing>> Store::things_from(int depth) {
  std::vector<Ref<Thing>> found;
  for (Thing* thing = ends_.older; thing != &ends_ && thing->depth >= depth; thing = thing->older)
    found.emplace_back(thing);
  return found;
}

void Store::end_batch() {
  for (const Ref<Thing>& thing : things_from(0)) empty(*thing);
}

}  // namespace killdice::vector::batch
