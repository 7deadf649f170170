#include "analysis/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/axes.hpp"
#include "language/expression/evaluator.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::analysis {

Grid::Grid(model::Settings base, std::vector<model::Axis> axes, std::uint64_t most_cells)
    : base_(std::move(base)), axes_(std::move(axes)), strides_(axes_.size()) {
  for (const model::Axis& axis : axes_) {
    for (const std::size_t parameter : axis.parameters) {
      if (std::find(varied_.begin(), varied_.end(), parameter) != varied_.end()) {
        throw model::InputError(fmt::format("{} is varied twice; give all its values in one place",
                                            base_.kind().parameter(parameter).name));
      }
      varied_.push_back(parameter);
    }
  }
  if (const double cells = count_cells(axes_); cells > static_cast<double>(most_cells)) {
    throw model::InputError(
        fmt::format("these values make {:.0f} cells, and the most is {}; vary fewer parameters or "
                    "take longer steps",
                    cells, most_cells));
  }
  for (std::size_t axis = axes_.size(); axis-- > 0;) {
    strides_[axis] = size_;
    size_ *= axes_[axis].steps();
  }
}

std::vector<std::string> Grid::varied_names() const {
  std::vector<std::string> names;
  names.reserve(varied_.size());
  for (const std::size_t index : varied_) names.push_back(base_.kind().parameter(index).name);
  return names;
}

bool Grid::has_labels() const {
  return std::any_of(axes_.begin(), axes_.end(),
                     [](const model::Axis& axis) { return !axis.labels.empty(); });
}

std::size_t Grid::step(std::uint64_t cell, std::size_t axis) const {
  return cell / strides_[axis] % axes_[axis].steps();
}

model::Value Grid::value(std::size_t axis, std::size_t step, std::size_t column) const {
  const model::Axis& along = axes_[axis];
  return along.unpack(step, column).value_or(base_.values()[along.parameters[column]]);
}

std::vector<model::Value> Grid::values(std::uint64_t cell) const {
  std::vector<model::Value> values;
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    for (std::size_t column = 0; column < axes_[a].parameters.size(); ++column) {
      values.push_back(value(a, step(cell, a), column));
    }
  }
  return values;
}

std::string Grid::label(std::size_t cell) const {
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    if (!axes_[a].labels.empty()) return axes_[a].labels[step(cell, a)];
  }
  return {};
}

std::vector<std::string> Grid::own_entries(std::size_t cell) const {
  std::vector<std::string> entries;
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    for (const model::OwnColumn& own : axes_[a].own_columns)
      entries.push_back(own.entries[step(cell, a)]);
  }
  return entries;
}

model::Settings Grid::settings(std::uint64_t cell) const {
  model::Settings settings = base_;
  std::vector<model::Value> changed = values(cell);
  for (std::size_t i = 0; i < changed.size(); ++i) settings.set(varied_[i], std::move(changed[i]));
  return settings;
}

bool Grid::varies_an_army() const {
  const model::Kind& kind = base_.kind();
  return kind.unlisted && std::any_of(varied_.begin(), varied_.end(), [&](std::size_t index) {
           return !kind.unlisted->army_of(index, kind.parameters.size()).empty();
         });
}

std::string Grid::illegal_army(std::uint64_t cell) const {
  if (!varies_an_army()) return {};
  const model::Kind& kind = base_.kind();
  for (const model::ArmyInPlay& army : settings(cell).armies()) {
    const auto changes_it = [&](std::size_t index) {
      return kind.unlisted->army_of(index, kind.parameters.size()) == army.name;
    };
    if (!army.is_legal && std::any_of(varied_.begin(), varied_.end(), changes_it))
      return army.name + ": " + army.cost;
  }
  return {};
}

void Grid::keep_legal() {
  if (!varies_an_army()) return;
  std::vector<std::uint32_t> legal;
  for (std::size_t index = 0; index < kept_count(); ++index) {
    if (illegal_army(kept(index)).empty()) legal.push_back(kept(index));
  }
  if (legal.empty()) {
    throw model::InputError(fmt::format(
        "a search keeps to legal armies, and none of these is one (the first has {}); give other "
        "values, or more points",
        illegal_army(kept(0))));
  }
  if (legal.size() < kept_count()) keep(std::move(legal));
}

void Grid::keep_only(const model::Expressions& tests) {
  if (tests.empty()) return;
  model::Values all = base_.values();
  language::ExpressionEvaluator evaluator(all);
  const auto passes = [&](const model::Expression& test) { return evaluator.value_of(test) != 0; };
  kept_.clear();
  for (std::uint32_t cell = 0; cell < size_; ++cell) {
    std::vector<model::Value> own = values(cell);
    for (std::size_t i = 0; i < own.size(); ++i) all.set(varied_[i], std::move(own[i]));
    try {
      if (std::all_of(tests.begin(), tests.end(), passes)) kept_.push_back(cell);
    } catch (const model::Fault& fault) {
      throw model::InputError(fmt::format("with {}, {}", describe_cell(*this, cell), fault.what()));
    }
  }
  if (!kept_.empty()) return;
  std::vector<std::string> texts;
  texts.reserve(tests.size());
  for (const model::Expression& test : tests) texts.push_back("'" + test.text + "'");
  throw model::InputError(fmt::format("no combination passes {}; loosen {}, or give other values",
                                      model::list_of(texts, "and"),
                                      tests.size() == 1 ? "it" : "them"));
}

}  // namespace killdice::analysis
