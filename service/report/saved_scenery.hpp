#pragma once

#include "service/report/content.hpp"

namespace killdice::service {

/// The pieces of a kind's scenery that the report draws, each under the name of its figure.
Json saved_scenery(const SavedJob& job, const ReportContent& content);

}  // namespace killdice::service
