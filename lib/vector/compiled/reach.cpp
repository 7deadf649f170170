#include "vector/compiled/reach.hpp"

#include "ir/reach.hpp"
#include "vector/compiled/cell.hpp"

namespace killdice::vector {

std::vector<model::Reach> reach_of(const games::RulesFile& rules,
                                   const model::Expressions& expressions) {
  return ir::reach_of(CompiledCell::of(rules, expressions)->form());
}

}  // namespace killdice::vector
