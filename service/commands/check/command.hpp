#pragma once

#include "service/core/command.hpp"

namespace killdice::service {

Command check_command();

}  // namespace killdice::service
