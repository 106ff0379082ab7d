#include "engine/protocol/command.h"

namespace flowstep {

bool arrivesAt(const Move& move, const event::StepEnded& step) {
    using event::StepKind;
    const bool isOwn = step.thread == move.thread;
    const bool finishes = step.endsRun || step.kind == StepKind::ThreadEnded;
    switch (move.stride) {
    case Stride::AnyStep:
        return true;
    case Stride::Step:
        return !step.isQuiet;
    case Stride::Line:
        return isOwn && (finishes || (step.kind == StepKind::Line && step.run == noId));
    case Stride::Run:
        return isOwn && finishes;
    case Stride::Notable:
        return step.isNotable;
    case Stride::Continue:
        break;
    }
    return false;
}

} // namespace flowstep
