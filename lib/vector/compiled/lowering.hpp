#pragma once

#include <vector>

#include "vector/compiled/builder.hpp"
#include "vector/compiled/plan.hpp"

// From the compiled form to steps.
namespace killdice::vector {

/// What all the plans of one cell share, by the places in the compiled form's Details.
struct SharedParts {
  std::vector<LoopCosts> loops;
  std::vector<std::shared_ptr<const FamilyTables>> families;

  explicit SharedParts(const ir::Ssa& ssa);
};

/// `ssa` is narrowed and tabulated. With `stores_last`, its last result is a flag that the caller
/// wants lane by lane.
Plan lower(const ir::Ssa& ssa, const SharedParts& shared, bool stores_last = false);

void lower_arithmetic(PlanBuilder& builder, const ir::Ssa& ssa, ir::Id id);
void lower_table(PlanBuilder& builder, const ir::Ssa& ssa, ir::Id id);

void drop_unread_steps(Plan& plan);
void join_chains(Plan& plan);
/// Makes rows that are never live together into one, and lists what each loop reads.
void share_rows(Plan& plan);

}  // namespace killdice::vector
