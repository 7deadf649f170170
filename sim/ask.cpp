#include "sim/ask.hpp"

#include "service/core/document_of.hpp"
#include "service/reading/read_fields.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/job.hpp"

namespace killdice::sim {

void check_columns(const Arguments& arguments, Format format, const service::Inquiry& inquiry) {
  using Tables = service::Inquiry::Tables;
  if (arguments.has("--out")) return inquiry.check_columns(Tables::all);
  if (format == Format::csv || format == Format::json) inquiry.check_columns(Tables::main);
}

ExitCode ask(const Arguments& arguments, CommandLine& front, service::Inquiry& inquiry) {
  const Format format = read_format(arguments);
  const std::optional<std::size_t> top = service::read_top(front.request_of(arguments));
  check_columns(arguments, format, inquiry);
  Job job(arguments, front, inquiry.job());
  const service::Answer answer = inquiry.answer(job);
  const service::Style style{.names = true, .rows = top, .figures = false, .background = false};
  print_answer(answer, service::document_of(service::results_of(job.spec(), answer), style), format,
               top);
  job.finish(answer);
  return answer.met ? ExitCode::done : ExitCode::unmet;
}

}  // namespace killdice::sim
