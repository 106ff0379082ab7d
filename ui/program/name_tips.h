#pragma once

#include "ui/program/source_marks.h"

class QHelpEvent;

namespace flowstep {

/// Shows the value of the name under the pointer. None of the program's code runs for that.
class NameTips final : public QObject {
    Q_OBJECT

public:
    NameTips(const Workspace& workspace, CodeEditor& editor, const SourceMarks& marks);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void explain(const QHelpEvent& help);
    QString tipOf(const reply::PythonValue& value) const;
    /// For a name that a line has bound to something of the graph. That is in the recording.
    QString recordedTip(const QString& name) const;

    const Workspace& m_workspace;
    CodeEditor& m_editor;
    const SourceMarks& m_marks;
};

} // namespace flowstep
