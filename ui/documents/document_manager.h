#pragma once

#include "ui/documents/program_text.h"
#include "ui/workspace/workspace.h"

#include <QTemporaryDir>

namespace flowstep {

class SketchDocument;
namespace sketch {
struct SketchFile;
}

/// What is open. It has a document if that can be edited, and then sees to it that a run
/// uses the edited text, and that no edit is dropped unasked.
class DocumentManager final : public QObject, public UnsavedEdits {
    Q_OBJECT

public:
    DocumentManager(Workspace& workspace, QWidget& window);
    ~DocumentManager() override;

    // Each of these first asks about unsaved work, and gives false if the user would rather stay.
    bool open(Launch launch);
    /// A program with no file of its own yet.
    bool openUntitled(const QString& name, const QByteArray& text);
    bool openScratch(const QString& text);
    bool openSketch(const QString& name, sketch::SketchFile content);
    bool mayClose();

    // These give whether it was saved.
    bool save();
    bool saveAs();
    /// Takes up what another program has written. It asks first if there are edits here too.
    void followDisk();

    Document* document() const { return m_document.get(); }
    ProgramText* program() const { return qobject_cast<ProgramText*>(document()); }
    SketchDocument* sketch() const;
    /// After Save As, the next run is of the new file, and in its folder.
    void takeUpName(Launch& launch) const;
    /// Whether the worker was started before the last edit.
    bool isOutdated() const;
    bool isTemporary(const QString& path) const { return path.startsWith(m_folder.path() + '/'); }
    /// Where a file dialog starts, as the path of a file.
    QString placeToSave() const;
    QString temporaryPath(const QString& name) const { return m_folder.filePath(name); }

    /// For what is opened from now on.
    int seed = 0;
    bool overridesPinnedSeed = false;
    /// Asks about unsaved work that lies in the run, and not in the document.
    std::function<bool()> mayDropRun;

signals:
    /// The document is about to go.
    void closing();
    void opened();
    void changed();
    /// Its text is now another program, and no edit of the one before.
    void replaced();
    /// The workspace still has the run that it is about to drop.
    void restarting();

private:
    std::unique_ptr<Document> documentFor(const QString& path, QString& problem) const;
    void install(std::unique_ptr<Document> document, const Launch& launch);
    Launch untitledLaunch(const QString& name, const QByteArray& bytes);
    void applyTo(Launch& launch) override;
    QString keepText(const QByteArray& text) override;
    bool areNewerThanRun() const override { return isOutdated(); }
    bool saveTo(const QString& path);

    Workspace& m_workspace;
    QWidget& m_window;
    QTemporaryDir m_folder;
    std::unique_ptr<Document> m_document;
    int m_textCount = 0;
    int m_untitledCount = 0;
    bool m_isAsking = false;
};

} // namespace flowstep
