#pragma once

#include <map>
#include <string>
#include <vector>

#include "json.hpp"
#include "model/expression.hpp"
#include "service/core/request.hpp"

namespace killdice::web {

/// Each file's text, by its name.
using Files = std::map<std::string, std::string>;

/// The page as the service sees it, for the length of one call.
class PageFrontEnd : public service::FrontEnd {
 public:
  explicit PageFrontEnd(analysis::OnProgress on_progress) : on_progress_(std::move(on_progress)) {}

  std::string name_of(service::Field field) const override;
  std::string advice_on(const model::Advice& advice) const override;
  void note(const std::string& text) override { notes_.push_back(text); }
  void show_progress(const analysis::Progress& progress) override { on_progress_(progress); }
  /// The page stops work by ending its worker.
  std::stop_token stop() const override { return {}; }
  Entry look_up(const std::string& name) const override;
  /// An example stands in for a rules file of its name that the page lacks.
  std::string read(const std::string& name, std::size_t most_bytes) override;

  void add_files(const Files& files) { files_.insert(files.begin(), files.end()); }
  /// Those that have been read since the last time.
  Files take_files_read() { return std::exchange(read_, {}); }

  /// Lets a remark say which of these went wrong in play. Each comes after any that it reads.
  void watch(const model::Expressions& expressions) {
    watched_.insert(watched_.end(), expressions.begin(), expressions.end());
  }

  /// A message as a `Remark`, with the place, the field or the metric that it is about picked out.
  Json remark(const std::string& text) const;
  /// The notes so far, and then these.
  Json notes(const std::vector<std::string>& more = {}) const;

 private:
  analysis::OnProgress on_progress_;
  Files files_;
  Files read_;
  std::vector<std::string> notes_;
  model::Expressions watched_;
};

/// The name with no `./` or `a/../` in it, as the keys of `Files` are.
std::string normal_name(const std::string& name);
/// Without its folder.
std::string base_name(const std::string& name);

}  // namespace killdice::web
