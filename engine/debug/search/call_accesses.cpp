#include "engine/debug/search/call_accesses.h"

namespace flowstep::search {

void CallAccesses::reach(const void* frame, SourceLine statement) {
    if (m_calls.back().frame != frame || m_calls.back().statement != statement) {
        leave(frame);
        m_calls.push_back({frame, statement});
    }
}

bool CallAccesses::leave(const void* frame) {
    const bool isInnermost = m_calls.back().frame == frame;
    if (isInnermost)
        m_calls.pop_back();
    return isInnermost;
}

void CallAccesses::add(const Access& access) {
    // A loop within one statement may touch ever new objects. All but names can then be left to
    // the world.
    constexpr std::size_t mostAccesses = 64;
    Footprint& accesses = m_calls.back().accesses;
    const bool isCrowded = accesses.size() >= mostAccesses && access.instance > 1;
    search::add(accesses, isCrowded ? Access{worldKey, true} : access);
}

} // namespace flowstep::search
