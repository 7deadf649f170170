#pragma once

#include <set>
#include <stop_token>
#include <string>

#include "analysis/executor.hpp"
#include "model/errors.hpp"
#include "service/core/field.hpp"

namespace killdice::service {

/// All that the service needs of whoever is asking: its names for things, its files, and its user's
/// attention. The service itself opens no file and prints nothing.
class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  /// A field as this front end's users know it: "--trials", "options.trials".
  virtual std::string name_of(Field field) const = 0;
  /// What they should do about a problem: "use --engine vector".
  virtual std::string advice_on(const model::Advice& advice) const = 0;

  /// Something that the user should hear now, and not only with the answer.
  virtual void note(const std::string& text) = 0;
  virtual void show_progress(const analysis::Progress& progress) = 0;
  virtual std::stop_token stop() const = 0;

  enum class Entry { none, file, folder };
  /// What a name that the user gave stands for.
  virtual Entry look_up(const std::string& name) const = 0;
  /// A file's bytes. Reading may stop just past `most_bytes`, so that the parser can refuse an
  /// endless input by its own limit. Throws InputError.
  virtual std::string read(const std::string& name, std::size_t most_bytes) = 0;

  /// The processors that the work may keep busy, or 0 if there is no quota.
  virtual int processor_quota() const { return 0; }

  /// The problem with its advice.
  std::string worded(const model::Problem& problem) const;
  /// For an executor. It passes progress on, and says early in a long round how long it will take.
  analysis::OnProgress progress_watcher();
  /// For what would otherwise be said each time that a file is read.
  void note_once(const std::string& text);

 private:
  std::set<std::string> noted_;
};

}  // namespace killdice::service
