#pragma once

#include <string>

#include "model/errors.hpp"

namespace killdice::sim {

/// The problem, with its advice in the terms of the command line.
inline std::string worded(const model::Problem& problem) {
  using enum model::Advice::Action;
  const std::string& subject = problem.advice.subject;
  switch (problem.advice.action) {
    case none:
      break;
    case use_engine:
      return problem.text + "; use --engine " + subject;
    case list_parameters:
      return problem.text + "; 'killdice params " + subject + "' lists them";
    case vary:
      return problem.text + "; to try several, list them in --vary or [vary]";
    case use_cells_file:
      return problem.text + "; put long lists of cells in a file for --cells";
    case follow_example:
      return problem.text + "; 'killdice init wall-game2' prints a file to follow";
  }
  return problem.text;
}

}  // namespace killdice::sim
