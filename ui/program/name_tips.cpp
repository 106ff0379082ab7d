#include "ui/program/name_tips.h"

#include "ui/program/code_editor.h"
#include "ui/workspace/python_values.h"
#include "ui/workspace/value_tip.h"

#include <QHelpEvent>
#include <QRegularExpression>
#include <QToolTip>

namespace flowstep {
namespace {

/// Such as "self.loss", for a column within "loss". Empty if no name starts a chain there.
QString dottedNameAt(const QString& line, int column) {
    const QRegularExpression chain(R"((?<![\w.])[^\W\d]\w*(?:\.[^\W\d]\w*)*)",
                                   QRegularExpression::UseUnicodePropertiesOption);
    for (const QRegularExpressionMatch& match : chain.globalMatch(line))
        if (match.capturedStart() <= column && column < match.capturedEnd())
            return match.captured().left(
                match.captured().indexOf('.', column - match.capturedStart()));
    return {};
}

} // namespace

NameTips::NameTips(const Workspace& workspace, CodeEditor& editor, const SourceMarks& marks)
    : QObject(&editor), m_workspace(workspace), m_editor(editor), m_marks(marks) {
    editor.viewport()->installEventFilter(this);
}

bool NameTips::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return false;
    explain(*static_cast<QHelpEvent*>(event));
    return true;
}

void NameTips::explain(const QHelpEvent& help) {
    const QTextCursor place = m_editor.cursorForPosition(help.pos());
    const QRect caret = m_editor.cursorRect(place);
    const int column = place.positionInBlock() - int{help.pos().x() < caret.x()};
    const bool isOnText = std::abs(help.pos().y() - caret.center().y()) < m_editor.rowHeight();
    const QString name = isOnText ? dottedNameAt(place.block().text(), column) : QString();
    const auto show =
        [this, name, global = help.globalPos(),
         area = QRect(help.pos(), QSize()).adjusted(-12, -8, 12, 8)](const QString& tip) {
            QToolTip::showText(global,
                               tip.isEmpty() ? tip : "<b>" + name.toHtmlEscaped() + "</b> " + tip,
                               m_editor.viewport(), area);
        };
    const SourceLine line{m_marks.file,
                          m_marks.lines.before(m_editor.source().lineOf(place.block()))};
    if (name.isEmpty() || line.file == noId || line.line <= 0)
        return show({});
    if (!canInspect(m_workspace))
        return show(recordedTip(name));
    const DebugOptions::Frame frame = frameInView(m_workspace);
    inspect(m_workspace, {frame.thread, frame.index, name.toStdString(), line}, this,
            [=, this](const reply::Inspected& answer) {
                show(answer.isUnreachable || !answer.error.empty() ? recordedTip(name)
                                                                   : tipOf(answer.value));
            });
}

QString NameTips::tipOf(const reply::PythonValue& value) const {
    const Moment& moment = m_workspace.moment();
    if (value.array.hasValue())
        return valueTip({&value.array, 1}, m_workspace.theme());
    if (!moment.has({value.graph, value.port.node}))
        return "= " + printable(qt(value.text)).toHtmlEscaped();
    const ValueSummary last = lastValueOf(m_workspace, value.graph, value.port);
    return "<nobr>" + printable(tensorText(moment, value.graph, value.port)).toHtmlEscaped() +
           "</nobr>" + valueTip({&last, 1}, m_workspace.theme());
}

QString NameTips::recordedTip(const QString& name) const {
    const auto& names = m_workspace.moment().state().names;
    const auto found = names.find(name.toStdString());
    if (found == names.end() || found->second.value.kind > event::SubjectKind::Queue)
        return {};
    const event::NameBound& binding = found->second.value;
    return tipOf({.graph = binding.graph, .port = {binding.id, binding.output}});
}

} // namespace flowstep
