#include "language/values/heap.hpp"

#include "language/syntax/mistake.hpp"

namespace killdice::language {

void Heap::fault(std::string_view message) const { throw Mistake(*at, std::string(message)); }

void Heap::out_of_steps(const Position& where) {
  at = &where;
  fault(
      "{} has taken ten million steps, which is the limit; look for a loop that goes round too "
      "often",
      in_top_level ? "the top level" : "this trial");
}

void Heap::out_of_memory() const {
  fault("{} has made more lists and records than there is room for; make fewer, or shorter ones",
        in_top_level ? "the top level" : "this trial");
}

void Heap::frozen(const char* what) const {
  fault(
      "this {} was made at the top level, so a trial cannot change it; make it in play(), or "
      "take a .copy() there and change that",
      what);
}

}  // namespace killdice::language
