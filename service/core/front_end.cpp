#include "service/core/front_end.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>

#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

constexpr double kSecondsToJudge = 2;
constexpr double kLongWaitSeconds = 120;

class ProgressWatcher {
 public:
  explicit ProgressWatcher(FrontEnd& front) : front_(&front) {}

  void operator()(const analysis::Progress& progress) {
    front_->show_progress(progress);
    if (progress.moment == analysis::Progress::Moment::start) {
      first_share_ = progress.share;
      start_.reset();
      // A command's only round is as long as the user made it, so it needs no warning.
      may_warn_ = !progress.purpose.empty();
    }
    if (!may_warn_ || progress.share <= first_share_) return;
    // The rate is taken from the first progress on, since the players may practise before it.
    if (!start_) {
      start_ = Clock::now();
      first_share_ = progress.share;
    }
    const double seconds = std::chrono::duration<double>(Clock::now() - *start_).count();
    if (seconds < kSecondsToJudge) return;
    const double left = seconds * (1 - progress.share) / (progress.share - first_share_);
    if (left <= kLongWaitSeconds) return;
    may_warn_ = false;
    front_->note(
        fmt::format("{}: about {} to go at this rate", progress.purpose, duration_text(left)));
  }

 private:
  using Clock = std::chrono::steady_clock;

  FrontEnd* front_;
  std::optional<Clock::time_point> start_;
  double first_share_ = 0;
  bool may_warn_ = false;
};

}  // namespace

std::string FrontEnd::worded(const model::Problem& problem) const {
  if (problem.advice.action == model::Advice::Action::none) return problem.text;
  // Any later lines show a rules file's own line, with a caret under it.
  std::string text = problem.text;
  return text.insert(std::min(text.find('\n'), text.size()), "; " + advice_on(problem.advice));
}

void FrontEnd::note_once(const std::string& text) {
  if (noted_.insert(text).second) note(text);
}

analysis::OnProgress FrontEnd::progress_watcher() { return ProgressWatcher(*this); }

}  // namespace killdice::service
