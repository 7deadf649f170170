#include "analysis/sensitivity/survey.hpp"

#include <numeric>
#include <utility>

// A full factorial design, whose Sobol indices come from the analysis of variance.
namespace killdice::analysis {
namespace {

/// A mean for each cell.
using Response = std::vector<double>;

double average(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance_of(const std::vector<double>& values) {
  const double mean = average(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return squares / static_cast<double>(values.size());
}

/// Takes a response apart as if it had no noise.
View decompose(const Grid& grid, const Response& response) {
  View view{.variance = variance_of(response)};
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    const std::size_t steps = grid.axes()[axis].steps();
    const double lines = static_cast<double>(grid.size()) / static_cast<double>(steps);
    std::vector<double> sums(steps);
    std::vector<double> line(steps);
    double along_lines = 0;
    for (std::size_t start = 0; start < grid.size(); ++start) {
      if (grid.step(start, axis) != 0) continue;
      for (std::size_t step = 0; step < steps; ++step) {
        line[step] = response[start + step * grid.stride(axis)];
        sums[step] += line[step];
      }
      along_lines += variance_of(line);
    }
    for (double& sum : sums) sum /= lines;
    view.first_order.push_back(variance_of(sums));
    view.total.push_back(along_lines / lines);
    view.effects.push_back(std::move(sums));
  }
  return view;
}

/// Every variance is a sum of squares. Keeping only the products of one replicate with another
/// takes out the noise, however the cells of a replicate are correlated.
void take_out_noise(View& pooled, const std::vector<const View*>& replicates) {
  const auto count = static_cast<double>(replicates.size());
  const auto clean = [&](auto variance_in) {
    double own_products = 0;
    for (const View* replicate : replicates) own_products += variance_in(*replicate);
    return (count * variance_in(pooled) - own_products / count) / (count - 1);
  };
  pooled.variance = clean([](const View& view) { return view.variance; });
  for (std::size_t axis = 0; axis < pooled.total.size(); ++axis) {
    pooled.first_order[axis] = clean([&](const View& view) { return view.first_order[axis]; });
    pooled.total[axis] = clean([&](const View& view) { return view.total[axis]; });
  }
}

/// The view from every replicate but one; from all of them if `left_out` is past the last.
View pool(const Grid& grid, const std::vector<Response>& responses, const std::vector<View>& alone,
          std::size_t left_out) {
  Response mean(grid.size());
  std::vector<const View*> replicates;
  for (std::size_t replicate = 0; replicate < responses.size(); ++replicate) {
    if (replicate == left_out) continue;
    replicates.push_back(&alone[replicate]);
    for (std::size_t cell = 0; cell < mean.size(); ++cell) mean[cell] += responses[replicate][cell];
  }
  for (double& sum : mean) sum /= static_cast<double>(replicates.size());

  View view = decompose(grid, mean);
  if (replicates.size() > 1) take_out_noise(view, replicates);
  for (std::size_t cell = 0; cell < mean.size(); ++cell) {
    view.observations.push_back({cell, mean[cell]});
  }
  return view;
}

class WholeGrid : public Sampling {
 public:
  WholeGrid(const Grid& grid, std::vector<std::size_t> idle)
      : grid_(grid), idle_(std::move(idle)) {}

  std::size_t size() const override { return grid_.size(); }
  std::uint64_t cell(std::size_t index) const override { return index; }
  std::size_t parts() const override { return kReplicates; }

  std::size_t independent_samples() const override {
    std::size_t samples = size();
    for (const std::size_t axis : idle_) samples /= grid_.axes()[axis].steps();
    return samples;
  }

  std::uint32_t stage(std::size_t index, std::size_t part) const override {
    for (const std::size_t axis : idle_) index -= grid_.step(index, axis) * grid_.stride(axis);
    return 1 + index * kReplicates + part;
  }

  std::vector<View> views(const std::vector<double>& means) const override {
    const std::size_t replicates = means.size() / size();
    std::vector<Response> responses(replicates);
    for (std::size_t i = 0; i < means.size(); ++i) responses[i % replicates].push_back(means[i]);
    std::vector<View> alone;
    alone.reserve(replicates);
    for (const Response& response : responses) alone.push_back(decompose(grid_, response));

    std::vector<View> all = {pool(grid_, responses, alone, replicates)};
    for (std::size_t left_out = 0; replicates > 1 && left_out < replicates; ++left_out) {
      all.push_back(pool(grid_, responses, alone, left_out));
    }
    return all;
  }

 private:
  static constexpr std::size_t kReplicates = 8;

  const Grid& grid_;
  std::vector<std::size_t> idle_;
};

}  // namespace

std::unique_ptr<Sampling> whole_grid(const Grid& grid, std::vector<std::size_t> idle) {
  return std::make_unique<WholeGrid>(grid, std::move(idle));
}

}  // namespace killdice::analysis
