#include "ui/breakpoints/breakpoint_list.h"
#include "ui/docks/docks.h"
#include "ui/explore/changes_pane.h"
#include "ui/findings/findings_pane.h"
#include "ui/findings/outcomes_pane.h"
#include "ui/inspector/inspector.h"
#include "ui/lessons/lesson_guide.h"
#include "ui/lessons/lesson_pane.h"
#include "ui/output/console_pane.h"
#include "ui/output/figure_pane.h"
#include "ui/profile/profile_pane.h"
#include "ui/program/program_pane.h"
#include "ui/program/stack_pane.h"
#include "ui/run/run_pane.h"
#include "ui/scopes/scope_tree.h"
#include "ui/source/live_run.h"
#include "ui/state/state_pane.h"
#include "ui/summary/summary_pane.h"
#include "ui/tensor/tensor_pane.h"
#include "ui/timeline/timeline_pane.h"
#include "ui/training/training_pane.h"

namespace flowstep {
namespace {

template <class Widget>
QWidget* make(const PaneContext& context) {
    return new Widget(context.workspace);
}

/// How much of one of the recording's lists has happened by the cursor.
template <auto list>
std::size_t countSoFar(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    return std::ranges::count_if(moment.structure().*list, [&](const auto& entry) {
        return entry.since <= moment.state().events;
    });
}

/// Who steps through the first few iterations still wants the timeline.
std::size_t countLongLosses(const Workspace& workspace) {
    constexpr std::size_t longEnough = 30;
    return std::ranges::count_if(workspace.recording().curves().all(), [](const Curve& curve) {
        return curve.kind == event::CurveKind::Loss && curve.points.size() >= longEnough;
    });
}

} // namespace

std::vector<Pane> paneTable() {
    using enum Arrangement;
    using enum Slot;
    using enum Tab;
    return {
        {.name = "lesson",
         .title = Docks::tr("Lesson"),
         .make = [](const PaneContext& context) -> QWidget* {
             return new LessonPane(context.workspace, context.documents, context.guide);
         },
         .program = {LeftUpper, Closed},
         .graph = {LeftUpper, Closed},
         .lesson = {LeftUpper, Front},
         .audienceNeeds = [](const Workspace&,
                             const LessonGuide& guide) { return guide.hasLesson(); }},

        {.name = "program",
         .title = Docks::tr("Program"),
         .make = [](const PaneContext& context) -> QWidget* {
             return new ProgramPane(context.workspace, context.documents);
         },
         .program = {LeftUpper, Front},
         .graph = {LeftLower, Closed},
         .lesson = {LeftLower, Front},
         .lecture = {Bottom, Front},
         .audienceNeeds = [](const Workspace& workspace,
                             const LessonGuide&) { return !workspace.source().isGraphFile(); },
         .isRaisedOnRestart = true},

        {.name = "console",
         .title = Docks::tr("Console"),
         .make = make<ConsolePane>,
         .program = {LeftLower, Front},
         .graph = {LeftLower, Behind},
         .lesson = {RightLower, Front},
         .lecture = {RightLower, Front},
         .audienceNeeds =
             [](const Workspace& workspace, const LessonGuide&) {
                 const auto& printed = workspace.moment().structure().printed;
                 return !printed.empty() && printed[0].since <= workspace.moment().state().events;
             },
         .cue = {.count = [](const Workspace& workspace) -> std::size_t {
                     return workspace.liveRun() != nullptr && workspace.liveRun()->wantsPassword();
                 },
                 .in = {Program, Lesson, Presenting, Lecture}},
         .isRaisedOnRestart = true},

        {.name = "figures",
         .title = Docks::tr("Figures"),
         .make = make<FigurePane>,
         .program = {LeftLower, Behind},
         .graph = {LeftLower, Closed},
         .lesson = {RightLower, Closed},
         .cue = {.count = countSoFar<&Structure::figures>,
                 .in = {Program, Lesson, Presenting, Lecture},
                 .isOncePerRun = true},
         .needsRoom = true},

        // The graph shows variables and queues itself, so an audience needs only the threads.
        {.name = "state",
         .title = Docks::tr("Variables, Queues and Threads"),
         .make = make<StatePane>,
         .program = {RightUpper, Front},
         .graph = {RightLower, Front},
         .lesson = {RightUpper, Front},
         .lecture = {RightUpper, Front},
         .audienceNeeds =
             [](const Workspace& workspace, const LessonGuide&) {
                 return workspace.moment().state().threads.size() > 1;
             }},

        {.name = "inspector",
         .title = Docks::tr("Inspector"),
         .make = make<Inspector>,
         .program = {RightLower, Front},
         .graph = {RightUpper, Front},
         .lesson = {RightLower, Behind}},

        {.name = "summary",
         .title = Docks::tr("Summary"),
         .make = make<SummaryPane>,
         .program = {RightLower, Closed},
         .graph = {LeftLower, Front},
         .lesson = {RightLower, Closed},
         .needsRoom = true},

        {.name = "scopes",
         .title = Docks::tr("Scopes"),
         .make = make<ScopeTree>,
         .program = {RightLower, Behind},
         .graph = {LeftLower, Behind},
         .lesson = {RightLower, Closed},
         .cue = {.count =
                     [](const Workspace& workspace) {
                         return workspace.moment().happened<event::VariableReused>().size();
                     },
                 .in = {Program},
                 .isOncePerRun = true}},

        {.name = "run",
         .title = Docks::tr("Run"),
         .make = make<RunPane>,
         .program = {LeftUpper, Closed},
         .graph = {LeftUpper, Front},
         .lesson = {LeftLower, Closed},
         .lecture = {LeftUpper, Closed},
         .audienceNeeds = [](const Workspace& workspace,
                             const LessonGuide&) { return workspace.source().isGraphFile(); },
         .cue = {.count =
                     [](const Workspace& workspace) { return workspace.runSetup().fetches.size(); },
                 .in = {Program, Graph, Lesson}}},

        {.name = "changes",
         .title = Docks::tr("Changes"),
         .make = make<ChangesPane>,
         .program = {LeftUpper, Closed},
         .graph = {LeftLower, Closed},
         .lesson = {LeftLower, Closed},
         .isReport = true},

        {.name = "stack",
         .title = Docks::tr("Stack"),
         .make = make<StackPane>,
         .program = {LeftLower, Behind},
         .graph = {LeftLower, Closed},
         .lesson = {RightLower, Closed},
         .cue = {.count = [](const Workspace& workspace) -> std::size_t {
                     const auto& stop = workspace.moment().state().stop;
                     return stop &&
                            (stop->error || (stop->line.isKnown() && stop->breakpoint != noId));
                 },
                 .in = {Program},
                 .isOncePerRun = true},
         .needsRoom = true},

        {.name = "breakpoints",
         .title = Docks::tr("Breakpoints"),
         .make = make<BreakpointList>,
         .program = {LeftLower, Behind},
         .graph = {LeftLower, Closed},
         .lesson = {RightLower, Closed},
         .cue = {.count = [](const Workspace& workspace) { return workspace.breakpoints().size(); },
                 .in = {Program, Graph, Lesson}}},

        {.name = "value",
         .title = Docks::tr("Value"),
         .make = make<TensorPane>,
         .program = {LeftLower, Behind},
         .graph = {LeftLower, Closed},
         .lesson = {RightLower, Closed},
         .needsRoom = true},

        // A lesson makes its mistakes on purpose, and needs its console.
        {.name = "findings",
         .title = Docks::tr("Findings"),
         .make = [](const PaneContext& context) -> QWidget* {
             return new FindingsPane(context.workspace,
                                     [&guide = context.guide] { return !guide.hasLesson(); });
         },
         .program = {RightLower, Closed},
         .graph = {RightUpper, Closed},
         .lesson = {RightLower, Closed},
         .cue = {.count =
                     [](const Workspace& workspace) { return findingsInView(workspace).size(); },
                 .in = {Program, Graph},
                 .isOncePerRun = true,
                 .showsInTitle = true},
         .needsRoom = true},

        {.name = "outcomes",
         .title = Docks::tr("Outcomes"),
         .make = make<OutcomesPane>,
         .program = {RightLower, Closed},
         .graph = {RightUpper, Closed},
         .lesson = {RightUpper, Closed},
         .needsRoom = true,
         .isReport = true},

        {.name = "timeline",
         .title = Docks::tr("Timeline"),
         .make = make<TimelinePane>,
         .program = {Bottom, Front},
         .graph = {Bottom, Closed},
         .lesson = {Bottom, Closed},
         .lecture = {Bottom, Closed},
         .cue = {.count = [](const Workspace& workspace) -> std::size_t {
                     return workspace.cursor().step();
                 },
                 .in = {Graph},
                 .isOncePerRun = true}},

        {.name = "training",
         .title = Docks::tr("Training"),
         .make = make<TrainingPane>,
         .program = {Bottom, Closed},
         .graph = {Bottom, Closed},
         .lesson = {Bottom, Closed},
         .lecture = {Bottom, Closed},
         .cue = {.count = countLongLosses, .in = {Program}, .isOncePerRun = true},
         .needsRoom = true},

        {.name = "profile",
         .title = Docks::tr("Profile"),
         .make = make<ProfilePane>,
         .program = {Bottom, Closed},
         .graph = {Bottom, Closed},
         .lesson = {Bottom, Closed},
         .lecture = {Bottom, Closed},
         .needsRoom = true},
    };
}

} // namespace flowstep
