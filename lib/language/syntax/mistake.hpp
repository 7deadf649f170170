#pragma once

#include <exception>
#include <string>
#include <utility>

#include "language/syntax/source.hpp"

namespace killdice::language {

/// What the stages of loading throw. The loader, which has the sources, makes it an InputError.
struct Mistake : std::exception {
  Mistake(Position where, std::string text) : at(where), message(std::move(text)) {}
  const char* what() const noexcept override { return message.c_str(); }

  Position at;
  std::string message;
};

}  // namespace killdice::language
