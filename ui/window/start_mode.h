#pragma once

#include "ui/documents/document_manager.h"

class QMainWindow;
class QMenu;
class QStackedWidget;

namespace flowstep {

class Docks;
class ProgramChooser;
class StartPage;

/// Shows the start page in the place of all else, until something is opened.
class StartMode final : public QObject {
    Q_OBJECT

public:
    /// `idleMenus` are about what the page hides.
    StartMode(Workspace& workspace, DocumentManager& documents, ProgramChooser& chooser,
              QMainWindow& window, Docks& docks, QList<QMenu*> idleMenus);

    void enter();
    bool isShown() const { return m_hidden.has_value(); }

private:
    void leave();

    Workspace& m_workspace;
    QMainWindow& m_window;
    Docks& m_docks;
    QList<QMenu*> m_idleMenus;
    QStackedWidget& m_pages;
    StartPage* m_page;
    std::optional<int> m_hidden;
};

} // namespace flowstep
