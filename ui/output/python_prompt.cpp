#include "ui/output/python_prompt.h"

#include "ui/source/live_run.h"
#include "ui/workspace/python_values.h"

#include <QToolTip>

namespace flowstep {

PythonPrompt::PythonPrompt(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Python prompt"));
    setPlaceholderText(tr(">>> Python, in the paused call"));
    hide();
    connect(this, &QLineEdit::returnPressed, this, &PythonPrompt::evaluate);
    workspace.onFlush(this, Change::Theme, [this] { setFont(m_workspace.theme().codeFont(0.96)); });
    workspace.onFlush(this, Change::Content | Change::Mode, &PythonPrompt::refresh);
}

/// It stays during a short move, so that it keeps the focus and the pane does not jump.
void PythonPrompt::refresh() {
    const RunSource& source = m_workspace.source();
    const bool isOnShortMove =
        source.status() == RunSource::Status::Moving && !source.isRunningFree();
    setVisible((canInspect(m_workspace) || (isOnShortMove && !isHidden())) &&
               !m_workspace.debugOptions().isLesson && m_workspace.mode() != Mode::Presenting);
}

void PythonPrompt::evaluate() {
    const QString code = text().trimmed();
    if (code.isEmpty() || !canInspect(m_workspace))
        return;
    const DebugOptions::Frame frame = frameInView(m_workspace);
    // The line stays as it is typed, if Python cannot take it now.
    inspect(m_workspace, {frame.thread, frame.index, "None"}, this,
            [=, this](const reply::Inspected& answer) {
                if (answer.isUnreachable)
                    return QToolTip::showText(
                        mapToGlobal(QPoint()),
                        tr("Python is in the midst of a call. Go to the next line with F10 first."),
                        this);
                accept(code);
                const Order order{.kind = OrderKind::Evaluate,
                                  .thread = frame.thread,
                                  .values = {code.toStdString()},
                                  .frame = frame.index};
                m_workspace.liveRun()->give({order, Move()});
            });
}

} // namespace flowstep
