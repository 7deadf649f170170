#pragma once

#include <utility>

namespace killdice::language {

template <class Signature>
class Callback;

/// A reference to a function object, like C++26's std::function_ref. It never allocates, and must
/// not outlive what it was made from.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
 public:
  template <class Function>
  Callback(const Function& function)  // NOLINT(google-explicit-constructor)
      : function_(&function), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Function*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return call_(function_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

using Action = Callback<void()>;

}  // namespace killdice::language
