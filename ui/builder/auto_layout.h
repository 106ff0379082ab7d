#pragma once

#include "ui/builder/canvas_layout.h"
#include "ui/documents/sketch_document.h"
#include "ui/layout/layout_runner.h"

namespace flowstep {

/// Has Graphviz place the blocks, scope by scope, off the window's thread.
class AutoLayout final : public QObject {
    Q_OBJECT

public:
    explicit AutoLayout(SketchDocument& document) : m_document(document) {}

    void start(const CanvasLayout& canvasLayout);
    bool isBusy() const { return m_runner.isBusy(); }

signals:
    void finished(const QString& error);

private:
    SketchDocument& m_document;
    LayoutRunner m_runner;
};

} // namespace flowstep
