#include "ui/workspace/focus.h"

#include "engine/recording/itinerary.h"

namespace flowstep {

Focus::Focus(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    const State& state = moment.state();
    const RunState& run = moment.runOf(workspace.thread());
    if (run.id == noId || moment.graphOf(run) != workspace.graph())
        return;
    const bool isOfStep =
        state.lastStep.run == run.id && !(state.stop && state.stop->line.isKnown());
    const bool hasFailed = run.end && run.end->failure && (isOfStep || state.error() != nullptr);
    const auto waits = moment.waitsOf(workspace.thread());
    op = hasFailed                ? run.end->failure->node
         : isOfStep && !state.end ? state.lastStep.node
         : waits.empty()          ? noId
                                  : waits[0].waiter->actor.node;
    if (moment.statusIn(run, op) == nullptr) {
        op = noId;
        return;
    }
    const auto gradients = moment.structure().gradientsOf(workspace.graph());
    // What has failed is shown as it is.
    if (const std::string_view scope = gradients->passOf(op); !scope.empty() && !hasFailed)
        pass = scope.substr(0, scope.size() - 1);
    subject = pass.empty() ? op : gradients->forwardOpOf(op);
    carriesGradient = gradients->carriesGradient(op);
    // Some backward ops get ready long before their layer has fired.
    if (const OpStatus* status = moment.statusIn(run, subject);
        !pass.empty() && !carriesGradient &&
        (status == nullptr || status->state != event::OpState::Done))
        subject = noId;
    const Move* move = workspace.cursor().move();
    if (move != nullptr && move->followsItinerary() && move->thread == workspace.thread() &&
        !hasFailed && workspace.cursor().hit() == nullptr && !state.diagnosis)
        box = moment.structure().itineraryOf(run.plan)->boxOf(op, move->level);
}

} // namespace flowstep
