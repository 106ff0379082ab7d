#include "ui/program/stack_pane.h"

#include "ui/workspace/wording.h"

#include <algorithm>

namespace flowstep {
namespace {

QString stackText(const Workspace& workspace, const event::ThreadStack& stack) {
    const Moment& moment = workspace.moment();
    const QString muted = workspace.theme().color(Tone::Muted).name();
    QString html = "<div><b>" + qt(moment.threadLabel(stack.thread)).toHtmlEscaped() + "</b></div>";
    for (const event::StackFrame& frame : stack.frames) {
        html += "<div>" + qt(frame.function).toHtmlEscaped() + " " +
                Selection::ofLine(frame.line).link(lineText(moment, frame.line)) + "</div>";
        for (std::size_t index = 0; index + 1 < frame.locals.size(); index += 2)
            html += "<div style='margin-left:14px'><span style='color:" + muted + "'>" +
                    qt(frame.locals[index]).toHtmlEscaped() + " =</span> " +
                    qt(frame.locals[index + 1]).toHtmlEscaped() + "</div>";
    }
    return html;
}

} // namespace

StackPane::StackPane(Workspace& workspace) : LinkedText(workspace) {
    setAccessibleName(tr("Stack"));
    workspace.onFlush(this, Change::Content, &StackPane::refresh);
}

void StackPane::refresh(const Workspace& workspace) {
    const auto& stop = workspace.moment().state().stop;
    std::vector<event::ThreadStack> stacks =
        stop ? stop->stacks : std::vector<event::ThreadStack>();
    std::ranges::stable_partition(
        stacks, [&](const auto& stack) { return stack.thread == workspace.thread(); });
    QString html;
    for (const event::ThreadStack& stack : stacks)
        html += stackText(workspace, stack);
    display(
        html.isEmpty()
            ? tr("Calls and their locals show here while the program is paused at its latest step.")
            : html);
}

} // namespace flowstep
