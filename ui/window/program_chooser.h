#pragma once

#include "ui/documents/document_manager.h"

class QMenu;
class QSettings;
class QSpinBox;
class QToolBar;

namespace flowstep {

/// Chooses what runs: a new document, a file, a recent one or an example, with its options and its
/// seed.
class ProgramChooser final : public QObject {
    Q_OBJECT

public:
    ProgramChooser(Workspace& workspace, DocumentManager& documents, QSettings& settings,
                   QMenu& menu, QToolBar& toolBar);

    /// As from a shell. Arguments, a virtualenv or a Python replace the remembered ones.
    void open(const QString& path, const QStringList& arguments = {},
              const QString& virtualenv = {}, bool skipsWaits = false, const QString& python = {});
    /// Runs it in its own folder, unless another is remembered.
    void openInPlace(const QString& path);
    void openExample(int index);
    void openLesson(int index);
    void askForFile();
    QStringList recentFiles() const;
    void newGraph();
    void newProgram();

    /// Holds for the next program that is opened.
    void setSeed(int seed);
    /// For the caller to place.
    QWidget* seedBox() const;

signals:

    /// It is one of ours, and so may start by itself.
    void lessonOpened(int index);

private:
    void askForFolder();
    QString presentFolder() const;
    void noteRecent();
    void listRecent(QMenu& menu);
    void askForOptions();
    QMenu* makeExamplesMenu();
    Launch launchOf(const QString& path, const QString& folder) const;

    Workspace& m_workspace;
    DocumentManager& m_documents;
    QSettings& m_settings;
    QWidget* m_window;
    QSpinBox* m_seed;
    QStringList m_examples;
};

} // namespace flowstep
