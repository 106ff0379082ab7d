#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace flowstep {

class Canvas;
class SketchDocument;

/// The palette, the canvas and the inspector of one sketch, with a line that says what is amiss.
class BuilderPane final : public QWidget {
    Q_OBJECT

public:
    /// `leading` are the first buttons of its bar.
    BuilderPane(Workspace& workspace, SketchDocument& document, QMenu& menu,
                const QList<QAction*>& leading);

private:
    void say(const QString& html, bool isObjection);
    QString overview() const;

    Workspace& m_workspace;
    SketchDocument& m_document;
    Canvas* m_canvas;
    QLabel* m_message;
};

} // namespace flowstep
