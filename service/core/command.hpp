#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "service/core/field.hpp"
#include "service/core/form.hpp"

// A command is plain data. Its options, its help, the manual page, completion and its form on the
// page all come from that.
namespace killdice::service {

class Inquiry;
struct Content;
struct Request;
struct Results;
struct Style;

/// A field, as one command takes it.
struct Option {
  Field field;
  /// What follows it, as help shows it: "N". Empty for a flag.
  std::string value;
  /// One line, of 70 columns at most.
  std::string help;
  bool repeatable = false;
  bool required = false;
  /// The words that it takes, if they are a fixed set. For completion: the command checks them.
  std::vector<std::string> choices{};

  /// As it is typed: "--trials".
  std::string name() const { return "--" + std::string(field.name); }

  /// The same option, as one command explains it.
  Option with_help(std::string text) const {
    Option option = *this;
    option.help = std::move(text);
    return option;
  }
};

/// What a command is about, which is most often a scenario.
struct Operand {
  /// In capitals, and different from the command's other operands: "SCENARIO".
  std::string name;
  std::string help;
  /// It takes one word or more, and a folder stands for the scenarios in it. Only the last may.
  bool many = false;
  /// It may be left out. Only the last may.
  bool optional = false;
  /// The field that changes this scenario, and no other operand.
  Field changes = Field::set;
};

struct TestCase {
  /// The scenario's name.
  std::string suite;
  std::string name;
  /// What was found, in a sentence.
  std::string detail;
  /// The kind of failure; empty for a pass.
  std::string failure{};
  double seconds = 0;
};

struct Command {
  std::string name;
  /// The designer's question, in one line.
  std::string summary;
  /// Whole command lines, for help.
  std::vector<std::string> examples;
  std::vector<Operand> operands{};
  /// In the order that help lists them.
  std::vector<Option> options{};

  /// These two are null unless it plays trials and answers with tables.
  std::unique_ptr<Inquiry> (*inquire)(const Request& request) = nullptr;
  Content (*present)(const Results& results, const Style& style) = nullptr;
  /// Its inquiry is a SweepInquiry, which hands over its cells as they come.
  bool streams = false;
  /// If it gives verdicts: those of its answered inquiry, which took so long, for CI.
  std::vector<TestCase> (*test_cases)(const Inquiry& inquiry, double seconds) = nullptr;
  /// Its tab of the page's Ask screen, if it has one.
  std::optional<Form> form{};
};

/// For `Command::inquire`. The constructor is given `more` after the request.
template <class Made, auto... more>
std::unique_ptr<Inquiry> make_inquiry(const Request& request) {
  return std::make_unique<Made>(request, more...);
}

}  // namespace killdice::service
