#include "sim/ask.hpp"

#include "service/core/document_of.hpp"
#include "service/reading/read_fields.hpp"
#include "sim/cli/print_answer.hpp"
#include "sim/job.hpp"
#include "sim/terminal/document.hpp"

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
  service::Document document;
  if (format == Format::table) {
    service::Style style = kTerminalStyle;
    style.rows = top;
    document = service::document_of(service::results_of(job.spec(), answer), style);
    // Whoever typed the command knows what was asked, so the answer comes first.
    document.title.clear();
    document.changes.clear();
  }
  print_answer(answer, document, format, top);
  job.finish(answer);
  return answer.met ? ExitCode::done : ExitCode::unmet;
}

}  // namespace killdice::sim
