#include "sim/terminal/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <string>

#include "sim/errors.hpp"
#include "sim/terminal/text.hpp"
#include "sim/write_all.hpp"

namespace killdice::sim {
namespace {

constexpr std::size_t kUsualColumns = 80;
constexpr std::string_view kRubOutLine = "\r\033[K";

bool is_quiet = false;
bool deferring = false;
int deferred_cause = 0;
/// The thread that watches for signals may speak at any moment.
std::atomic<bool> status_shown = false;

[[noreturn]] void throw_output_error(int cause) {
  if (cause == EPIPE) throw ClosedPipe();
  throw WriteError(fmt::format("could not write standard output: {}", std::strerror(cause)));
}

void say(std::string_view prefix, std::string_view message) {
  show_status("");
  std::string text(prefix);
  while (!message.empty()) {
    const std::string_view line = message.substr(0, message.find('\n'));
    text += harmless(line) + "\n";
    message.remove_prefix(std::min(message.size(), line.size() + 1));
  }
  write_all(STDERR_FILENO, text);
}

}  // namespace

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // The lowest free number is taken, and writing to it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void print(std::string_view text) {
  if (deferred_cause != 0 || text.empty()) return;
  if (status_shown && isatty(STDOUT_FILENO) != 0) show_status("");
  if (write_all(STDOUT_FILENO, text)) return;
  if (!deferring) throw_output_error(errno);
  deferred_cause = errno;
}

void defer_output_errors() { deferring = true; }

void throw_deferred_output_error() {
  if (deferred_cause != 0) throw_output_error(deferred_cause);
}

void set_quiet(bool quiet) { is_quiet = quiet; }

void note(std::string_view message) {
  if (!is_quiet) say("killdice: note: ", message);
}

void complain(std::string_view message) { say("killdice: ", message); }

std::size_t status_columns() {
  if (is_quiet || isatty(STDERR_FILENO) == 0) return 0;
  winsize size{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return (known ? size.ws_col : kUsualColumns) - 1;  // a full line would wrap
}

void show_status(std::string_view line) {
  const bool was_shown = status_shown.exchange(!line.empty());
  if (was_shown || !line.empty()) write_all(STDERR_FILENO, std::string(kRubOutLine).append(line));
}

}  // namespace killdice::sim
