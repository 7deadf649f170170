#include <exception>
#include <new>
#include <string>
#include <vector>

#include "model/errors.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/parser.hpp"
#include "sim/commands/commands.hpp"
#include "sim/errors.hpp"
#include "sim/report/reporter.hpp"
#include "sim/signals.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {
namespace {

ExitCode dispatch(const std::vector<std::string>& words, const std::stop_token& stop) {
  const Request request = parse_command_line(all_commands(), words);
  if (request.command == nullptr) {
    print(request.text);
    return ExitCode::done;
  }
  set_quiet(request.arguments.has("--quiet"));
  const ExitCode code = request.arguments.has("--report")
                            ? run_and_report(*request.command, request.arguments, stop)
                            : request.command->run(request.arguments, stop);
  throw_deferred_output_error();
  return code;
}

ExitCode fail(ExitCode code, const std::string& message) {
  complain(message);
  return code;
}

ExitCode run_program(const std::vector<std::string>& words) {
  reserve_standard_streams();
  try {
    return dispatch(words, watch_signals());
  } catch (const model::InputError& error) {
    return fail(ExitCode::bad_input, CommandLine().worded(error.problem()));
  } catch (const model::Fault& fault) {
    return fail(ExitCode::bad_input, fault.what());
  } catch (const ClosedPipe&) {
    return ExitCode::could_not_write;
  } catch (const WriteError& error) {
    return fail(ExitCode::could_not_write, error.what());
  } catch (const Interrupted&) {
    report_interruption();
    return ExitCode::interrupted;
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::internal_error, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::internal_error, std::string("internal error: ") + error.what());
  }
}

}  // namespace
}  // namespace killdice::sim

int main(int argc, char** argv) {
  return static_cast<int>(killdice::sim::run_program({argv + 1, argv + argc}));
}
