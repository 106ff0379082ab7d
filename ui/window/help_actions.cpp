#include "ui/window/help_actions.h"

#include "ui/graph/graph_view.h"
#include "ui/help/command_palette.h"
#include "ui/help/help_window.h"
#include "ui/help/tour.h"
#include "ui/program/program_pane.h"
#include "ui/state/state_pane.h"
#include "ui/story/sentence_bar.h"
#include "ui/window/program_chooser.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace flowstep {

HelpActions::HelpActions(Workspace& workspace, ProgramChooser& chooser, QSettings& settings,
                         QMainWindow& window, QMenu& menu)
    : QObject(&chooser), m_workspace(workspace), m_chooser(chooser), m_settings(settings),
      m_window(window) {
    menu.addAction(tr("&Manual"), Qt::SHIFT | Qt::Key_F1, this,
                   [this] { showPage("getting-started.md"); });
    menu.addAction(tr("&Keys"), this, [this] { showPage(HelpWindow::keysPage); });
    menu.addAction(tr("&Legend"), this, [this] { showPage(HelpWindow::legendPage); });
    menu.addAction(tr("&Glossary"), this, [this] { showPage("glossary.md"); });
    menu.addAction(tr("Take the &Tour"), this, [this] {
        if (m_workspace.mode() != Mode::Debugging)
            m_chooser.openLesson(0);
        startTour();
    });
    menu.addSeparator();
    menu.addAction(tr("Find a &Command…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, this, [this] {
        (new CommandPalette(commandsOf(*m_window.menuBar()), m_window))->open();
    });
    menu.addSeparator();
    menu.addAction(tr("&About Flowstep"), this, [this] {
        auto* about = new QMessageBox(
            QMessageBox::NoIcon, tr("About Flowstep"),
            "<h3>Flowstep " FLOWSTEP_VERSION "</h3>" +
                tr("It shows a TensorFlow 1 program run, one op at a time, and follows TensorFlow "
                   "1.14. The manual's page on licences lists the libraries that it uses."),
            QMessageBox::Ok, &m_window);
        about->setIconPixmap(m_window.windowIcon().pixmap(m_workspace.theme().em(4)));
        about->setAttribute(Qt::WA_DeleteOnClose);
        about->open();
    });
}

void HelpActions::offerTour() {
    connect(&m_chooser, &ProgramChooser::lessonOpened, this, [this] {
        if (!m_settings.value("hasSeenTour").toBool())
            startTour();
    });
}

void HelpActions::showPage(const QString& address) {
    if (m_help == nullptr)
        m_help = new HelpWindow(*m_window.menuBar(), m_workspace.theme(), m_window);
    m_help->show();
    m_help->showPage(address);
    m_help->raise();
    m_help->activateWindow();
}

void HelpActions::endTour() {
    delete m_tour;
}

void HelpActions::startTour() {
    m_settings.setValue("hasSeenTour", true);
    endTour();
    m_tour = new Tour(
        m_workspace, m_window,
        {{m_window.findChild<ProgramPane*>(), tr("This is the <b>program</b>. A mark in the margin "
                                                 "shows where it is. Click into it to edit.")},
         {m_window.findChild<GraphView*>(),
          tr("This is the <b>graph</b> that the program has built. Each box is an op: one step of "
             "a computation. Its result appears below it.")},
         {m_window.findChild<QWidget*>("stepButton"),
          tr("<b>Step</b> (F11) runs the next line or the next op. <b>Back</b> (←) goes the other "
             "way. Try both now.")},
         {m_window.findChild<SentenceBar*>(), tr("This sentence says what the last step did.")},
         {m_window.findChild<StatePane*>(),
          tr("Variables, queues and threads appear here, with what they hold or wait for. The "
             "<b>Help</b> menu has the manual, a legend and a glossary.")}});
}

} // namespace flowstep
