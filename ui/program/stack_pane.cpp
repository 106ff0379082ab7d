#include "ui/program/stack_pane.h"

#include <algorithm>

namespace flowstep {

StackPane::StackPane(Workspace& workspace) : LinkedText(workspace), m_workspace(workspace) {
    setAccessibleName(tr("Stack"));
    connect(&workspace, &Workspace::changed, this, &StackPane::refresh);
}

void StackPane::showEvent(QShowEvent* event) {
    LinkedText::showEvent(event);
    refresh();
}

void StackPane::refresh() {
    if (!isVisible())
        return;
    const auto& stop = m_workspace.moment().state().stop;
    std::vector<event::ThreadStack> stacks =
        stop ? stop->stacks : std::vector<event::ThreadStack>();
    std::ranges::stable_partition(
        stacks, [&](const auto& stack) { return stack.thread == m_workspace.thread(); });
    QString html;
    for (const event::ThreadStack& stack : stacks)
        html += stackText(stack);
    display(
        html.isEmpty()
            ? tr("Calls and their locals show here while the program is paused at its latest step.")
            : html);
}

QString StackPane::stackText(const event::ThreadStack& stack) const {
    const Moment& moment = m_workspace.moment();
    const QString muted = m_workspace.theme().color(Tone::Muted).name();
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

} // namespace flowstep
