#include "calls.hpp"

#include <map>
#include <new>

namespace killdice::web {
namespace {

using Call = Json (*)(PageFrontEnd& front, const Json& request);

Json answer_call(PageFrontEnd& front, const Json& request) {
  static const std::map<std::string, Call> calls = {
      {"catalogue", catalogue},  {"describe", describe}, {"open", open_files},
      {"asRules", as_rules},     {"save", save_game},    {"ask", ask},
      {"rough", ask_roughly},    {"plan", plan_shares},  {"play", play_share},
      {"gather", gather_shares}, {"explain", explain},   {"reach", reach},
      {"draw", draw_cells}};
  return calls.at(request.at("call").get<std::string>())(front, request);
}

}  // namespace

std::string call(std::string_view request, const analysis::OnProgress& on_progress) {
  PageFrontEnd front(on_progress);
  Json reply;
  try {
    reply["result"] = answer_call(front, Json::parse(request));
  } catch (const model::InputError& error) {
    reply = {{"error", front.remark(front.worded(error.problem()))}};
  } catch (const model::Fault& fault) {
    reply = {{"error", front.remark(fault.what())}};
  } catch (const std::bad_alloc&) {
    reply = {{"error", front.remark("the browser has no memory left for this; ask for less")}};
  } catch (const std::exception& error) {
    reply = {{"error", front.remark(std::string("a fault in killdice itself: ") + error.what())}};
  }
  return text_of(reply);
}

}  // namespace killdice::web
