#include "ui/workspace/moves.h"

#include "engine/recording/itinerary.h"
#include "engine/tensor/node_names.h"

namespace flowstep {
namespace {

using event::Activity;
using event::ThreadKind;

bool isPicked(const Workspace& workspace) {
    return workspace.selection().kind == Selection::Kind::Thread;
}

/// A pause may fall on a runner by chance. That one is followed only if the user has come to it on
/// purpose.
ThreadId steppedThread(const Workspace& workspace, bool needsLines) {
    const Moment& moment = workspace.moment();
    const ThreadId thread = workspace.thread();
    if (isPicked(workspace) || thread >= std::ssize(moment.structure().threads))
        return thread;
    if (thread < std::ssize(moment.state().threads) &&
        moment.state().threads[thread].now.activity == Activity::Ended)
        return mainThreadId;
    const ThreadKind kind = moment.structure().threads[thread].kind;
    const Move* move = workspace.cursor().move();
    const bool isOnPurpose = workspace.cursor().hit() != nullptr || stepsAllThreads(workspace) ||
                             (move != nullptr && move->isOfOneThread() && move->thread == thread);
    return kind == ThreadKind::Program || kind == ThreadKind::Hand || (isOnPurpose && !needsLines)
               ? thread
               : mainThreadId;
}

/// To stay on a thread that only waits for the others would skip all that they do.
bool hasWorkOfItsOwn(const State& state, ThreadId thread) {
    if (thread >= std::ssize(state.threads))
        return false;
    const Activity activity = state.threads[thread].now.activity;
    return activity == Activity::InRun || (activity == Activity::Ready && !state.isByHand);
}

/// In calls. It is 0 where that is not known, as within a recorded run.
int callDepthOf(const State& state, ThreadId thread) {
    if (state.stop)
        for (const event::ThreadStack& stack : state.stop->stacks)
            if (stack.thread == thread)
                return stack.depth;
    return state.lastStep.thread == thread ? state.lastStep.depth : 0;
}

Level levelAround(std::string_view path) {
    return {std::string(scopeAround(path))};
}

/// Null unless the step is an op of that thread.
std::shared_ptr<const Itinerary> itineraryAt(const Moment& moment, ThreadId thread) {
    return moment.state().lastStep.thread == thread && moment.has(moment.nodeOfStep())
               ? moment.structure().itineraryOf(moment.runOf(thread).plan)
               : nullptr;
}

/// The scope around the box that is lit.
Level presentLevel(const Workspace& workspace, ThreadId thread) {
    const Moment& moment = workspace.moment();
    const auto itinerary = itineraryAt(moment, thread);
    if (itinerary == nullptr)
        return {};
    const NodeId node = moment.state().lastStep.node;
    const Move* move = workspace.cursor().move();
    if (move != nullptr && move->followsItinerary())
        return levelAround(itinerary->boxOf(node, move->level));
    return levelAround(moment.node({moment.nodeOfStep().graph, itinerary->subjectOf(node)}).name);
}

} // namespace

bool stepsAllThreads(const Workspace& workspace) {
    const DebugOptions& options = workspace.debugOptions();
    return options.stepsAllThreads.value_or(
        options.isLesson || workspace.moment().nodeCount(workspace.graph()) <= opsOfSmallProgram);
}

Move moveBy(const Workspace& workspace, Stride stride) {
    Move move{stride,
              steppedThread(workspace, stride == Stride::Line || stride >= Stride::ForwardPass)};
    move.staysOnThread =
        stride != Stride::Continue && !stepsAllThreads(workspace) &&
        (isPicked(workspace) || hasWorkOfItsOwn(workspace.moment().state(), move.thread));
    if (stride == Stride::Layer || stride == Stride::Iteration)
        move.level = presentLevel(workspace, move.thread);
    if (stride == Stride::Iteration) {
        const auto itinerary = itineraryAt(workspace.moment(), move.thread);
        move.depth = std::max(1, itinerary != nullptr
                                     ? itinerary->depthOf(workspace.moment().state().lastStep.node)
                                     : 0);
    }
    return move;
}

Move lineMove(const Workspace& workspace, Way way) {
    Move move = moveBy(workspace, Stride::Line);
    if (const int depth = callDepthOf(workspace.moment().state(), move.thread);
        depth > 0 && way != Way::Into)
        move.depth = way == Way::Out ? depth - 1 : depth;
    return move;
}

bool canStepOutOfCall(const Workspace& workspace) {
    return callDepthOf(workspace.moment().state(), steppedThread(workspace, true)) > 1;
}

void stepByLayer(Workspace& workspace, Way way, bool goesBack) {
    Move move = moveBy(workspace, Stride::Layer);
    move.level.isFiner = way == Way::Into;
    const auto itinerary = itineraryAt(workspace.moment(), move.thread);
    if (way == Way::Out && (itinerary == nullptr || itinerary->isOutermost(move.level))) {
        move.stride = Stride::Run;
    } else if (way == Way::Out) {
        move.level = levelAround(parentPath(move.level.scope));
        if (!goesBack && itinerary->ends(move, workspace.moment().state().lastStep))
            return workspace.cursor().arriveBy(move);
    }
    if (goesBack)
        workspace.cursor().goBack(move);
    else
        workspace.go(move);
}

} // namespace flowstep
