#pragma once

#include "ui/window/program_chooser.h"

#include <QMainWindow>

namespace flowstep {

class Docks;
class GraphView;
class HelpActions;
class LessonGuide;
class Presenter;
class CrashRecovery;
class SelectionMenu;
class StepControls;
class ViewSettings;

/// Puts the panes and controls together round one workspace, and remembers where they stood.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const QString& workerExecutable, QSettings& settings,
               std::size_t memoryBudget = Recording::defaultBudget);
    ~MainWindow() override;

    Workspace& workspace() { return *m_workspace; }
    DocumentManager& documents() { return *m_documents; }
    /// Offers back the unsaved work that a crash has left.
    void offerRecovery();
    void offerTour();
    ProgramChooser& chooser() { return *m_chooser; }
    LessonGuide& guide() { return *m_guide; }

signals:
    void languageChosen();

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void childEvent(QChildEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QToolBar* addBar(Qt::ToolBarArea area, const char* name);
    QToolBar& addControls(QMenu& file, QMenu& run);
    Presenter& addTeaching(QMenu& menu, GraphView& graph);
    void showTitle();

    QSettings& m_settings;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<LessonGuide> m_guide;
    std::unique_ptr<DocumentManager> m_documents;
    CrashRecovery* m_recovery;
    HelpActions* m_help = nullptr;

    std::unique_ptr<ProgramChooser> m_chooser;
    std::unique_ptr<StepControls> m_controls;
    std::unique_ptr<SelectionMenu> m_selectionMenu;
    std::unique_ptr<Docks> m_docks;
    std::unique_ptr<ViewSettings> m_viewMemory;
    bool m_isArranged = false;
};

} // namespace flowstep
