#include "sim/report/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace killdice::sim {
namespace {

std::optional<pid_t> start(std::vector<std::string>& words, Messages messages) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (messages == Messages::hidden) {
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  }
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments.front(), &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  return failure == 0 ? std::optional(child) : std::nullopt;
}

}  // namespace

std::optional<int> run_process(std::vector<std::string> words, Messages messages,
                               const std::stop_token& stop) {
  // Whoever started killdice may have left this ignored, which would lose the exit status.
  std::signal(SIGCHLD, SIG_DFL);
  const std::optional<pid_t> child = start(words, messages);
  if (!child) return std::nullopt;
  const std::stop_callback pass_on(stop, [id = *child] { kill(id, SIGINT); });
  int status = 0;
  while (waitpid(*child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

}  // namespace killdice::sim
