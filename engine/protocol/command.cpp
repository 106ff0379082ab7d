#include "engine/protocol/command.h"

namespace flowstep {

bool Move::isOfOneThread() const {
    return staysOnThread || stride == Stride::Line || stride == Stride::Run || followsItinerary();
}

bool Move::heedsBreakpoints() const {
    return stride == Stride::Continue || isOfOneThread();
}

bool arrivesAt(const Move& move, const event::StepEnded& step) {
    using event::StepKind;
    if (move.isOfOneThread() && step.thread != move.thread)
        return false;
    const bool endsThread = step.kind == StepKind::ThreadEnded;
    switch (move.stride) {
    case Stride::AnyStep:
        return true;
    case Stride::Step:
        return !step.isQuiet;
    case Stride::Line:
        return endsThread || (step.depth <= move.depth &&
                              (step.endsRun || (step.kind == StepKind::Line && step.run == noId)));
    case Stride::Run:
        return endsThread || step.endsRun;
    case Stride::Notable:
        return step.isNotable || (endsThread && move.staysOnThread);
    case Stride::Layer:
        return endsThread || step.endsRun || (step.kind == StepKind::Line && step.run != noId);
    case Stride::Continue:
        return false;
    default:
        return endsThread;
    }
}

} // namespace flowstep
