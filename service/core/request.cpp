#include "service/core/request.hpp"

namespace killdice::service {

const Request::Given* Request::find(Field field) const {
  for (auto given = fields.rbegin(); given != fields.rend(); ++given) {
    if (given->field == field) return &*given;
  }
  return nullptr;
}

}  // namespace killdice::service
