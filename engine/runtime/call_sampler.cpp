#include "engine/runtime/call_sampler.h"

#include "engine/runtime/journal.h"
#include "engine/runtime/scheduler.h"

#include <utility>

namespace flowstep {

bool CallSampler::leavesOut(const FunctionCall& call) {
    // A small program is recorded whole, and a large buffer is still seen to fill.
    constexpr std::int64_t callsPerSample = 1000;
    if (!m_journal.isOn() || m_scheduler.director != nullptr || call.reach == FunctionReach::Shared)
        return false;
    const std::int64_t number = m_count++;
    if (number < callsPerSample || number % callsPerSample == 0)
        return false;
    const bool takesAll =
        m_scheduler.pacer != nullptr &&
        m_scheduler.pacer->wantsStepsOfCall(number, call.reach == FunctionReach::Python);
    if (std::exchange(m_takesAll, takesAll) != takesAll)
        m_journal.record(event::CallDetailSwitched{number});
    return !takesAll;
}

} // namespace flowstep
