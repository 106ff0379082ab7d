#pragma once

#include "ui/documents/document_manager.h"

#include <QPointer>

class QMenu;
class QStackedWidget;
class QToolBar;

namespace flowstep {

class BuilderPane;

/// While a sketch is open: its page of the window, and the commands that go between building it and
/// running it.
class SketchControls final : public QObject {
    Q_OBJECT

public:
    /// The way back to the canvas goes into `editMenu` and `controls`.
    SketchControls(Workspace& workspace, DocumentManager& documents, QStackedWidget& pages,
                   QMenu& editMenu, QToolBar& controls);

    /// Null unless a sketch is open.
    QWidget* page() const;
    QMenu& menu() const { return *m_menu; }

private:
    void takeUpDocument();

    void run(bool runsSelection);
    void chooseFetches(bool replaces);
    void giveNextOrder();

    Workspace& m_workspace;
    DocumentManager& m_documents;

    QStackedWidget& m_pages;
    QMenu* m_menu;
    QAction* m_build;
    QAction* m_step;
    QAction* m_runThis;
    QPointer<BuilderPane> m_pane;

    std::deque<OrderKind> m_orders; ///< To give as soon as the worker is idle.
};

} // namespace flowstep
