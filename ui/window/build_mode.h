#pragma once

#include "ui/documents/document_manager.h"

#include <QPointer>

class QMainWindow;
class QMenu;
class QStackedWidget;
class QToolBar;

namespace flowstep {

class BuilderPane;
class Docks;

/// While a sketch is open, switches the window between building it and running it.
class BuildMode final : public QObject {
    Q_OBJECT

public:
    /// `runMenus` make way for the builder's, and so do the tool bars and the docks.
    BuildMode(Workspace& workspace, DocumentManager& documents, QMainWindow& window, Docks& docks,
              const QList<QMenu*>& runMenus, QToolBar& controls);

private:
    void takeUpDocument();
    void setBuilding(bool isBuilding);
    void run(bool runsSelection);
    void chooseFetches(bool replaces);
    void giveNextOrder();

    Workspace& m_workspace;
    DocumentManager& m_documents;
    QMainWindow& m_window;
    Docks& m_docks;
    QList<QMenu*> m_runMenus;
    QStackedWidget& m_pages;
    QMenu* m_menu;
    QAction* m_build;
    QAction* m_step;
    QAction* m_runThis;
    QPointer<BuilderPane> m_pane;
    bool m_isBuilding = false;
    std::deque<OrderKind> m_orders; ///< To give as soon as the worker is idle.
};

} // namespace flowstep
