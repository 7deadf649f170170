#include "sim/signals.hpp"

#include <semaphore.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "sim/errors.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

/// Time to stop in good order. A blocked read or write does not look at the token.
constexpr auto kGrace = std::chrono::milliseconds(700);
constexpr auto kTimeToSpeak = std::chrono::milliseconds(100);

struct Watch {
  sem_t signalled{};
  std::stop_source source;
  std::mutex mutex;
  std::string advice;
  bool reported = false;
};

/// Never destroyed, because the watching thread outlives `main`.
Watch& watch() {
  static auto* const only = new Watch;
  return *only;
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void wake_watcher(int /*signal*/) { sem_post(&watch().signalled); }

/// Unlike SIG_IGN, a handler is not passed on to the programs that killdice starts.
void let_the_write_fail(int /*signal*/) {}

void wait_for_signal() {
  while (sem_wait(&watch().signalled) != 0) continue;
  watch().source.request_stop();
  std::this_thread::sleep_for(kGrace);
  try {
    std::thread(report_interruption).detach();  // standard error may be blocked too
  } catch (const std::exception&) {
    // With no room for another thread, the exit status must say it all.
  }
  std::this_thread::sleep_for(kTimeToSpeak);
  std::_Exit(static_cast<int>(ExitCode::interrupted));
}

}  // namespace

std::stop_token watch_signals() {
  sem_init(&watch().signalled, 0, 0);
  handle(SIGINT, wake_watcher);
  handle(SIGTERM, wake_watcher);
  if (!is_ignored(SIGHUP)) handle(SIGHUP, wake_watcher);  // nohup must keep its meaning
  handle(SIGPIPE, let_the_write_fail);
  handle(SIGXFSZ, let_the_write_fail);
  std::thread(wait_for_signal).detach();
  return watch().source.get_token();
}

void stop_if_asked(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Interrupted();
}

void set_resume_advice(std::string advice) {
  const std::scoped_lock lock(watch().mutex);
  watch().advice = std::move(advice);
}

void report_interruption() {
  const std::scoped_lock lock(watch().mutex);
  if (std::exchange(watch().reported, true)) return;
  complain(watch().advice.empty() ? "interrupted" : "interrupted; " + watch().advice);
}

}  // namespace killdice::sim
