#include "ui/window/start_mode.h"

#include "ui/window/docks.h"
#include "ui/window/program_chooser.h"
#include "ui/window/start_page.h"

#include <QMainWindow>
#include <QMenu>
#include <QStackedWidget>

namespace flowstep {

StartMode::StartMode(Workspace& workspace, DocumentManager& documents, ProgramChooser& chooser,
                     QMainWindow& window, Docks& docks, QList<QMenu*> idleMenus)
    : QObject(&documents), m_workspace(workspace), m_window(window), m_docks(docks),
      m_idleMenus(std::move(idleMenus)),
      m_pages(*static_cast<QStackedWidget*>(window.centralWidget())),
      m_page(new StartPage(workspace, chooser)) {
    m_pages.addWidget(m_page);
    connect(&documents, &DocumentManager::closing, this, &StartMode::leave);
    connect(m_page, &StartPage::left, this, &StartMode::leave);
    connect(&chooser, &ProgramChooser::startPageWanted, this, &StartMode::enter);
}

void StartMode::enter() {
    if (isShown())
        return;
    m_workspace.debugger().pause();
    m_hidden = m_pages.currentIndex();
    m_docks.setSuspended(true);
    for (QMenu* menu : m_idleMenus)
        menu->menuAction()->setEnabled(false);
    m_pages.setCurrentWidget(m_page);
}

void StartMode::leave() {
    if (!isShown())
        return;
    for (QMenu* menu : m_idleMenus)
        menu->menuAction()->setEnabled(true);
    // The builder's page goes with its document.
    const int page = *std::exchange(m_hidden, {});
    m_pages.setCurrentIndex(page < m_pages.count() ? page : 0);
    // The builder does without the panes too.
    m_docks.setSuspended(m_pages.currentIndex() != 0);
}

} // namespace flowstep
