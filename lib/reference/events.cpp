#include "reference/events.hpp"

namespace killdice::reference {

void EventLog::note(const Event& event) { events.push_back(event); }

}  // namespace killdice::reference
