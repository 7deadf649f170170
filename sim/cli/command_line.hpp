#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "service/core/request.hpp"
#include "sim/cli/command.hpp"
#include "sim/terminal/progress.hpp"

namespace killdice::sim {

/// The service's front end in a terminal: fields are options, files are on the disk, and notes and
/// progress go to standard error.
class CommandLine : public service::FrontEnd {
 public:
  explicit CommandLine(std::stop_token stop = {}) : stop_(std::move(stop)) {}

  /// The options that are fields, with the positionals as its scenarios.
  service::Request request_of(const Arguments& arguments);

  std::string name_of(service::Field field) const override;
  std::string advice_on(const model::Advice& advice) const override;
  void note(const std::string& text) override;
  void show_progress(const analysis::Progress& progress) override;
  std::stop_token stop() const override { return stop_; }
  Entry look_up(const std::string& name) const override;
  std::string read(const std::string& name, std::size_t most_bytes) override;
  int processor_quota() const override;

 private:
  std::stop_token stop_;
  std::optional<ProgressBar> bar_;
};

}  // namespace killdice::sim
