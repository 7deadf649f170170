#include "vector/compiled/reach.hpp"

#include "language/compiler/ssa/reach.hpp"
#include "vector/compiled/cell.hpp"

namespace killdice::vector {

std::vector<model::Reach> reach_of(const games::RulesFile& rules,
                                   const model::Expressions& expressions) {
  return compiler::reach_of(CompiledCell::of(rules, expressions)->form());
}

}  // namespace killdice::vector
