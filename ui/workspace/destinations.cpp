#include "ui/workspace/destinations.h"

#include "engine/tensor/node_names.h"
#include "ui/workspace/wording.h"

#include <cmath>

namespace flowstep {
namespace {

struct Destinations {
    Q_DECLARE_TR_FUNCTIONS(Destinations)
};

struct GlobalStep {
    std::string name;
    const History::Series* series = nullptr;
};

constexpr const char* globalStepName = "global_step";

NodeRef variableCalledGlobalStep(const State& state) {
    const auto bound = state.names.find(globalStepName);
    return bound != state.names.end() && bound->second.value.kind == event::SubjectKind::Variable
               ? NodeRef{bound->second.value.graph, bound->second.value.id}
               : NodeRef();
}

/// That of the session in view, or else of the last that has one.
std::optional<GlobalStep> globalStepOf(const Workspace& workspace) {
    const Recording& recording = workspace.recording();
    const NodeRef called = variableCalledGlobalStep(recording.live());
    std::optional<GlobalStep> found;
    for (const auto& [variable, series] : recording.history().scalars) {
        const NodeRef ref{recording.live().sessions[variable.first].graph, variable.second};
        const std::string& name =
            recording.structure().graphs[ref.graph].nodes[ref.node].front().value.name;
        if (ref != called && lastPartOf(name) != globalStepName)
            continue;
        found = {name, &series};
        if (variable.first == workspace.session())
            break;
    }
    return found;
}

std::int64_t wholeNumber(double value) {
    constexpr double largest = 1e18;
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -largest, largest));
}

/// The step where the counter has that value, or where it first jumps past it.
std::optional<StepNumber> recordedStepOf(const Workspace& workspace, Counter counter,
                                         std::int64_t count) {
    const Recording& recording = workspace.recording();
    if (counter == Counter::Step)
        return count <= recording.lastStep() ? std::optional(count) : std::nullopt;
    const History::Series& series =
        counter == Counter::Run ? recording.history().runEnds : *globalStepOf(workspace)->series;
    const auto wanted = static_cast<double>(count);
    auto change = std::ranges::find(series, wanted, &History::Change<double>::value);
    if (change == series.end())
        change =
            std::ranges::find_if(series, [&](const auto& each) { return each.value > wanted; });
    if (change == series.end()) {
        const bool isUnfinished = counter == Counter::Run &&
                                  count == recording.live().mainRunCount &&
                                  !workspace.source().canAdvance();
        return isUnfinished ? std::optional(recording.lastStep()) : std::nullopt;
    }
    if (counter == Counter::Run || change->step < recording.firstStep() ||
        change->step > recording.lastStep())
        return change->step;
    return recording.findAfter(change->step - 1, {Stride::Run, recording.threadAt(change->step)})
        .value_or(change->step);
}

/// The least count whose step is still kept.
std::int64_t firstCount(const Workspace& workspace, Counter counter) {
    const Recording& recording = workspace.recording();
    if (counter == Counter::Step)
        return recording.firstStep();
    const History::Series& series =
        counter == Counter::Run ? recording.history().runEnds : *globalStepOf(workspace)->series;
    std::int64_t least = INT64_MAX;
    for (const auto& [step, value] : series)
        if (step >= recording.firstStep())
            least = std::min(least, wholeNumber(value));
    return least != INT64_MAX ? least : series.empty() ? 1 : wholeNumber(series.back().value) + 1;
}

} // namespace

std::optional<std::int64_t> countAtCursor(const Workspace& workspace, Counter counter) {
    const State& state = workspace.moment().state();
    if (counter != Counter::GlobalStep)
        return counter == Counter::Run ? state.mainRunCount : state.step;
    const std::optional<GlobalStep> globalStep = globalStepOf(workspace);
    if (!globalStep)
        return std::nullopt;
    const History::Series& series = *globalStep->series;
    const auto after =
        std::ranges::upper_bound(series, state.step, {}, &History::Change<double>::step);
    return wholeNumber((after == series.begin() ? after : std::prev(after))->value);
}

std::optional<std::int64_t> lastCount(const Workspace& workspace, Counter counter) {
    const State& live = workspace.recording().live();
    if (counter != Counter::GlobalStep)
        return counter == Counter::Run ? live.mainRunCount : live.step;
    const std::optional<GlobalStep> globalStep = globalStepOf(workspace);
    return globalStep ? std::optional(wholeNumber(globalStep->series->back().value)) : std::nullopt;
}

QString whyUnreachable(const Workspace& workspace, Counter counter, std::int64_t count) {
    const std::optional<std::int64_t> last = lastCount(workspace, counter);
    if (!last)
        return Destinations::tr("No variable named global_step has a value yet.");
    if (const std::int64_t first = firstCount(workspace, counter); count < first)
        return (workspace.recording().firstStep() > 0
                    ? Destinations::tr("The earliest that is still kept is %1.")
                    : Destinations::tr("The first is %1."))
            .arg(countText(first));
    if (!recordedStepOf(workspace, counter, count) && !workspace.source().canAdvance())
        return Destinations::tr("The last is %1.").arg(countText(*last));
    return {};
}

void goToCount(Workspace& workspace, Counter counter, std::int64_t count) {
    if (!whyUnreachable(workspace, counter, count).isEmpty())
        return;
    if (const std::optional<StepNumber> step = recordedStepOf(workspace, counter, count))
        return workspace.travelTo(*step);
    Move move{Stride::Continue};
    if (counter == Counter::Step)
        move.lastStep = count;
    else if (counter == Counter::Run)
        move.lastRun = count;
    else
        move.breakpoints = {{.kind = BreakKind::Write,
                             .subject = globalStepOf(workspace)->name,
                             .relation = Relation::AtLeast,
                             .bound = static_cast<double>(count)}};
    workspace.takeUpEdits();
    workspace.cursor().runOnTo(move);
}

void goToOtherIteration(Workspace& workspace, bool goesBack) {
    const Moment& moment = workspace.moment();
    const NodeRef ref =
        moment.has(workspace.selection().node) ? workspace.selection().node : moment.nodeOfStep();
    const event::NodeAdded& node = moment.node(ref);
    // A placeholder never fires.
    if (!moment.has(ref) || node.role == OpRole::Placeholder)
        return goesBack ? workspace.cursor().goBack({Stride::Run}) : workspace.go({Stride::Run});

    // The iteration in view is the one whose value shows, which may have come some steps ago.
    StepNumber shownSince = moment.state().step;
    const OpStatus* status = moment.statusIn(moment.runOf(workspace.thread()), ref.node);
    if (const VariableState* variable = moment.variable(workspace.session(), ref.node))
        shownSince = variable->writtenAt;
    else if (status != nullptr && status->state == event::OpState::Done)
        shownSince = status->changedAt;
    workspace.cursor().goToHit(
        {.kind = node.role == OpRole::Variable ? BreakKind::Write : BreakKind::Op,
         .subject = node.name},
        goesBack ? shownSince : moment.state().step, goesBack);
}

} // namespace flowstep
