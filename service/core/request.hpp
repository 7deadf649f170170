#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "formats/scenario_file.hpp"
#include "service/core/front_end.hpp"

namespace killdice::service {

/// A scenario that a request names.
struct ScenarioInput {
  /// A file of the front end's, or a built-in scenario. Results and errors call it this.
  std::string name;
  /// The name by which a job knows it, if one file can go by several; otherwise empty.
  std::string usual_name{};
  /// If it has been read already, what it says now, and the changes that brought it there.
  std::optional<formats::ScenarioFile> file{};
  std::vector<model::Change> changes{};
};

/// A user's question as it was put, with nothing yet checked and no default filled in.
struct Request {
  struct Given {
    Field field;
    std::string text;
    /// For a figure that never was text, and so cannot have been mistyped.
    std::optional<double> number{};
  };

  FrontEnd& front;
  std::vector<ScenarioInput> scenarios{};
  /// In order. A field that takes several values is here once for each.
  std::vector<Given> fields{};

  /// The last that was given for a field, or null.
  const Given* find(Field field) const;
  bool has(Field field) const { return find(field) != nullptr; }
  std::string name_of(Field field) const { return front.name_of(field); }

  /// `parse(text)`, or nothing if the field was not given. Errors name the field.
  template <class Parse>
  auto read(Field field, Parse parse) const {
    using Result = std::optional<std::invoke_result_t<Parse, const std::string&>>;
    const Given* given = find(field);
    if (given == nullptr) return Result();
    return Result(model::at_place(name_of(field), [&] { return parse(given->text); }));
  }

  /// `parse(text)` for each value of a field. Errors name the field.
  template <class Parse>
  auto read_all(Field field, Parse parse) const {
    std::vector<std::invoke_result_t<Parse, const std::string&>> all;
    for (const Given& given : fields) {
      if (given.field != field) continue;
      all.push_back(model::at_place(name_of(field), [&] { return parse(given.text); }));
    }
    return all;
  }
};

}  // namespace killdice::service
