// What the module shows to JavaScript. A call is JSON in and JSON out, as UTF-8.
#include <emscripten.h>

#include <string>

#include "../calls.hpp"
#include "../checked_executor.hpp"

// This only declares an import. The page supplies the function.
EM_JS(void, progress, (const char* purpose, std::size_t bytes, double share), {});

namespace {

std::string message;

}  // namespace

/// Where to write a request of this size.
extern "C" EMSCRIPTEN_KEEPALIVE char* request_room(std::size_t bytes) {
  message.resize(bytes);
  return message.data();
}

/// Answers the request. The reply ends with a zero byte, and lasts until the next request. It is
/// null if this instance has been caught giving wrong odds.
extern "C" EMSCRIPTEN_KEEPALIVE const char* reply() {
  try {
    message = killdice::web::call(message, [](const killdice::analysis::Progress& now) {
      progress(now.purpose.data(), now.purpose.size(), now.share);
    });
  } catch (const killdice::web::WrongOdds&) {
    return nullptr;
  }
  return message.c_str();
}
