#include "ui/program/source_marks.h"

#include "ui/program/code_editor.h"
#include "ui/workspace/focus.h"

namespace flowstep {

SourceMarks::SourceMarks(const Workspace& workspace, CodeEditor& editor)
    : m_workspace(workspace), m_editor(editor) {}

void SourceMarks::applyTheme() {
    m_editor.applyTheme(m_workspace.theme());
}

void SourceMarks::refresh(SourceLine current) {
    LineMarks marks;
    // Breakpoints go by the text that is shown.
    for (const Breakpoint& breakpoint : m_workspace.breakpoints())
        if (breakpoint.isEnabled && breakpoint.kind == BreakKind::Line &&
            breakpoint.subject == path)
            marks.breakpoints.insert(breakpoint.line);
    markRun(current, marks);
    markFaults(marks);
    m_editor.setMarks(std::move(marks));
}

/// Of several marks on one line, the last shows.
void SourceMarks::markRun(SourceLine current, LineMarks& marks) const {
    const Moment& moment = m_workspace.moment();
    const State& state = moment.state();
    const auto mark = [&](SourceLine line, LineBand band, Mark sign) {
        marks.bands[shownLine(line)] = band;
        marks.signs[shownLine(line)] = sign;
    };
    marks.bands[shownLine(m_workspace.selectedLine())] = LineBand::Selected;
    if (state.end || state.error() != nullptr)
        return mark(current, LineBand::Failed, Mark::Failed);
    if (!state.stop || !state.stop->line.isKnown())
        marks
            .bands[shownLine(moment.node({m_workspace.graph(), Focus(m_workspace).subject}).line)] =
            LineBand::Origin;
    marks.signs[shownLine(current)] = Mark::Waiting;
    for (const ThreadState& thread : state.threads)
        if (thread.now.activity != event::Activity::Ended)
            marks.signs[shownLine(thread.now.line)] = Mark::Waiting;
    if (state.lastStep.line == current || (state.stop && state.stop->line == current))
        mark(current, LineBand::Current, Mark::Fired);
    for (const ThreadState& thread : state.threads)
        if (!moment.waitsOf(thread.now.thread).empty())
            mark(thread.now.line, LineBand::Blocked, Mark::Blocked);
}

void SourceMarks::markFaults(LineMarks& marks) const {
    constexpr qsizetype longestNote = 300;
    const Moment& moment = m_workspace.moment();
    for (const auto& [since, finding] : moment.soFar(moment.structure().findings))
        marks.underlined.insert(shownLine(finding.line));
    const event::UncaughtError* error = moment.state().error();
    if (error == nullptr)
        return;
    // A note is not wrapped, and the whole message stands under the graph.
    marks.noteLine = shownLine(error->line);
    marks.note = qt(error->type + ": " + error->message).left(longestNote).section('\n', 0, 0);
}

int SourceMarks::shownLine(SourceLine line) const {
    return line.isKnown() && line.file == file ? lines.after(line.line) : 0;
}

} // namespace flowstep
