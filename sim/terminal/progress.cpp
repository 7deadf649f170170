#include "sim/terminal/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "service/wording/numbers.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

using service::duration_text;
using service::rounded_count;

constexpr auto kFirstDrawing = std::chrono::milliseconds(250);
constexpr auto kRedrawEvery = std::chrono::milliseconds(80);
constexpr std::size_t kBarColumns = 20;

}  // namespace

ProgressBar::ProgressBar(std::string caption)
    : caption_(std::move(caption)),
      columns_(status_columns()),
      next_drawing_(start_ + kFirstDrawing) {}

ProgressBar::~ProgressBar() { show_status(""); }

void ProgressBar::update(double share, std::uint64_t new_trials) {
  if (columns_ == 0) return;
  trials_ += new_trials;
  if (!first_share_) first_share_ = share;
  const auto now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + kRedrawEvery;
  const double seconds = std::chrono::duration<double>(now - start_).count();
  show_status(shortened(line(std::clamp(share, 0.0, 1.0), seconds), columns_));
}

std::string ProgressBar::line(double share, double seconds) const {
  std::string text = caption_.empty() ? "" : harmless(caption_) + " ";
  text += fmt::format("[{}] {:>2}%", padded(bar(share, kBarColumns), kBarColumns),
                      static_cast<int>(share * 100));
  if (trials_ > 0) {
    text += fmt::format("  {} trials/s", rounded_count(static_cast<double>(trials_) / seconds));
  }
  if (const double gained = share - first_share_.value_or(0); gained > 0) {
    text += fmt::format("  {} left", duration_text(std::max(1.0, seconds * (1 - share) / gained)));
  }
  return text;
}

}  // namespace killdice::sim
