#include "sim/ask.hpp"

#include "service/read_fields.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/job.hpp"

namespace killdice::sim {

ExitCode ask(const Arguments& arguments, CommandLine& front, service::Inquiry& inquiry) {
  const Format format = read_format(arguments);
  const std::optional<std::size_t> top = service::read_top(front.request_of(arguments));
  Job job(arguments, front, inquiry.job());
  const service::Answer answer = inquiry.answer(job);
  print_answer(answer, format, top);
  job.finish(answer);
  return answer.met ? ExitCode::done : ExitCode::unmet;
}

}  // namespace killdice::sim
