#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "killdice/job.hpp"
#include "service/core/inquiry.hpp"

namespace killdice::api {

/// The service's front end for one call of the library. It has no files, and knows fields by the
/// members that they come from.
class Caller : public service::FrontEnd {
 public:
  /// The options must outlive this.
  explicit Caller(const Options& options, std::stop_token stop = {});

  /// The request so far, which begins with the options.
  const service::Request& request() const { return request_; }
  void add(const Scenario& scenario);
  void add(service::Field field, std::string text);
  void add(service::Field field, double number);
  void add(service::Field field, const std::vector<std::string>& texts);

  /// Gives fields the names of the members that they come from in this call.
  void call(const std::map<service::Field, std::string>& names) {
    names_.insert(names.begin(), names.end());
  }

  /// Plays the inquiry's trials.
  service::Answer ask(service::Inquiry& inquiry);
  /// Hands the answer to the options' listener.
  void deliver(const service::Answer& answer, std::size_t refused_settings = 0);

  std::string name_of(service::Field field) const override;
  std::string advice_on(const model::Advice& advice) const override;
  void note(const std::string& text) override { notes_.push_back(text); }
  void show_progress(const analysis::Progress& progress) override;
  std::stop_token stop() const override { return stop_; }
  Entry look_up(const std::string& /*name*/) const override { return Entry::none; }
  std::string read(const std::string& name, std::size_t most_bytes) override;

 private:
  const Options& options_;
  std::stop_token stop_;
  service::Request request_{*this};
  std::map<service::Field, std::string> names_;
  std::vector<std::string> notes_;
  std::uint64_t trials_ = 0;
};

}  // namespace killdice::api
