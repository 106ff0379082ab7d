#pragma once

#include "ui/builder/board.h"
#include "ui/documents/sketch_document.h"
#include "ui/layout/layout_runner.h"

namespace flowstep {

/// Has Graphviz place the blocks, scope by scope, off the window's thread.
class Tidier final : public QObject {
    Q_OBJECT

public:
    explicit Tidier(SketchDocument& document) : m_document(document) {}

    void start(const Board& board);
    bool isBusy() const { return m_runner.isBusy(); }

signals:
    void finished(const QString& error);

private:
    SketchDocument& m_document;
    LayoutRunner m_runner;
};

} // namespace flowstep
