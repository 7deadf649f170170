// An absorbing Markov chain, solved one strongly connected component at a time: each by an LU
// decomposition of its part of I - Q.
#include "exact/rules/loops/absorption.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <map>
#include <utility>
#include <vector>

namespace killdice::exact::rules {
namespace {

// Neither the search for components nor a decomposition can be stopped part of the way, and their
// memory is not charged. These keep both short and small.
constexpr Index kMostStates = 100'000;
constexpr std::size_t kMostLinks = 2'000'000;
constexpr std::size_t kMostMatrixEntries = 1'000'000;

/// If no state has more than t rounds to come on average, then by Markov's inequality at most 1/e
/// of the trials outlast each e·t rounds. After this many times t, that is below 1e-15.
constexpr double kMeansToExhaust = 100;

constexpr Work kWorkForAState = 900;
constexpr Work kWorkForALink = 20;
/// The cube of a matrix's size over this is the work to decompose it.
constexpr Work kCubeToAStep = 8;
constexpr Work kTimesWorth = 20;

class Absorber {
 public:
  Absorber(const Chain& chain, Budget& budget)
      : chain_(chain), budget_(budget), states_(1, budget), links_(budget), first_link_(budget) {}

  /// Numbers the states that can be reached, and says whether they are few enough.
  bool reach(std::span<const Share> starts) {
    for (const Share& start : starts) number(start.place);
    for (Index from = 0; from < states_.size(); ++from) {
      if (states_.size() > kMostStates || links_.size() > kMostLinks) return false;
      first_link_.push_back(links_.size());
      const std::span<const Edge> edges = chain_.onward(state(from));
      budget_.spend(kWorkForAState + edges.size() * (kWorkForALink + states_.work_to_insert()));
      for (const Edge& edge : edges) links_.emplace_back(from, number(edge.to));
    }
    return true;
  }

  /// A component is numbered after all that it leads to. Says whether they are small enough.
  bool find_components(Work most_work) {
    using Graph =
        boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                           boost::no_property, Index, Index>;
    const Graph graph(boost::edges_are_sorted, links_.begin(), links_.end(), states_.size());
    component_.resize(states_.size());
    members_.resize(boost::strong_components(
        graph,
        boost::make_iterator_property_map(component_.begin(), get(boost::vertex_index, graph))));
    for (Index i = 0; i < states_.size(); ++i) {
      row_.push_back(static_cast<Index>(members_[component_[i]].size()));
      members_[component_[i]].push_back(i);
    }
    Work entries = 0;
    Work work = 0;
    for (const std::vector<Index>& members : members_) {
      const Work size = members.size();
      if (size > 1) entries += size * size;
      if (entries > kMostMatrixEntries) return false;
      work += size * size * size / kCubeToAStep;
    }
    if (work > most_work) return false;
    budget_.spend(work);
    return true;
  }

  /// Decomposes each component, and says whether no state has more rounds to come than `most_mean`.
  bool decompose(double most_mean) {
    std::vector<double> to_come(states_.size());
    for (Index part = 0; part < members_.size(); ++part) {
      if (!is_left(part)) continue;
      const std::vector<Index>& members = members_[part];
      const auto size = static_cast<Eigen::Index>(members.size());
      // The transpose of I - Q. Its diagonal is added up from the chances of going elsewhere, which
      // keeps the digits that 1 - q would lose.
      Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(size, size);
      Eigen::VectorXd rounds = Eigen::VectorXd::Ones(size);
      for (const Index from : members) {
        const Index row = row_[from];
        for (const Edge& edge : chain_.outward(state(from))) matrix(row, row) += edge.chance;
        for_each_link(from, [&](Index to, double chance) {
          if (to == from) return;
          matrix(row, row) += chance;
          if (component_[to] == part) matrix(row_[to], row) -= chance;
          rounds[row] += chance * to_come[to];
        });
      }
      const auto& solver = solvers_.try_emplace(part, matrix).first->second;
      const Eigen::VectorXd means = solver.transpose().solve(rounds);
      for (const Index member : members) {
        to_come[member] = means[row_[member]];
        if (!(to_come[member] > 0 && to_come[member] <= most_mean)) return false;
      }
    }
    return true;
  }

  Absorbed solve(std::span<const Share> starts) {
    Absorbed absorbed = {Store<Share>(budget_)};
    std::vector<double> arriving(states_.size());
    for (const Share& start : starts) arriving[number(start.place)] += start.chance;
    for (auto part = static_cast<Index>(members_.size()); part-- > 0;) {
      const std::vector<Index>& members = members_[part];
      Eigen::VectorXd inflow(members.size());
      for (const Index member : members) inflow[row_[member]] = arriving[member];
      const auto solver = solvers_.find(part);
      if (solver == solvers_.end()) {
        const bool is_explored = chain_.is_explored(state(members.front()));
        (is_explored ? absorbed.trapped : absorbed.strayed) += inflow.sum();
        continue;
      }
      const Eigen::VectorXd visits = solver->second.solve(inflow);
      for (const Index from : members) {
        const double rounds = visits[row_[from]];
        if (budget_.drops(rounds)) continue;
        absorbed.visits.push_back({state(from), rounds});
        for_each_link(from, [&](Index to, double chance) { arriving[to] += rounds * chance; });
      }
    }
    return absorbed;
  }

 private:
  Index number(Word of_state) { return states_.insert(&of_state); }
  Index state(Index numbered) const { return static_cast<Index>(*states_[numbered]); }

  template <class Use>
  void for_each_link(Index from, const Use& use) const {
    std::size_t link = first_link_[from];
    for (const Edge& edge : chain_.onward(state(from))) use(links_[link++].second, edge.chance);
  }

  /// Whether any edge leaves the component.
  bool is_left(Index part) const {
    bool leaves = false;
    for (const Index from : members_[part]) {
      leaves = leaves || !chain_.outward(state(from)).empty();
      for_each_link(from, [&](Index to, double) { leaves = leaves || component_[to] != part; });
    }
    return leaves;
  }

  const Chain& chain_;
  Budget& budget_;
  /// The chain's own number of each state, by its number here.
  KeySet states_;
  /// The onward edges, from state after state.
  Store<std::pair<Index, Index>> links_;
  Store<std::size_t> first_link_;

  std::vector<Index> component_;
  /// A state's place in its component.
  std::vector<Index> row_;
  std::vector<std::vector<Index>> members_;
  /// For the components that can be left.
  std::map<Index, Eigen::PartialPivLU<Eigen::MatrixXd>> solvers_;
};

}  // namespace

std::optional<Absorbed> absorb(const Chain& chain, std::span<const Share> starts,
                               std::int64_t rounds_left, Work worth, Budget& budget) {
  Absorber absorber(chain, budget);
  if (absorber.reach(starts) && absorber.find_components(kTimesWorth * worth) &&
      absorber.decompose(static_cast<double>(rounds_left) / kMeansToExhaust)) {
    return absorber.solve(starts);
  }
  return std::nullopt;
}

}  // namespace killdice::exact::rules
