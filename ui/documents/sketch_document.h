#pragma once

#include "engine/sketch/sketch_file.h"
#include "ui/documents/document.h"

#include <QUndoStack>

#include <functional>

namespace flowstep {

/// A graph that is built on the canvas, with its history and what is selected in it.
class SketchDocument final : public Document {
    Q_OBJECT

public:
    using Edit = std::function<void(sketch::Sketch&)>;

    SketchDocument(const QString& path, bool isUntitled);
    ~SketchDocument() override;

    const sketch::Kinds& kinds() const { return m_kinds; }
    const sketch::Sketch& sketch() const { return m_sketch; }
    /// Its blocks may stand where they stood before a move.
    const sketch::Assembly& assembly() const { return *m_assembly; }
    /// Counts the changes to the graph, which moves are not.
    int revision() const { return m_revision; }
    QUndoStack& history() { return m_history; }

    /// Makes one step of the history, unless the edit is refused. Then it emits `refused`.
    bool apply(const QString& title, const Edit& edit);
    /// For an edit that only moves blocks. Those with one title in a row are undone together if
    /// they are `dragOffsets`.
    void move(const QString& title, const Edit& edit, bool nudges = false);
    /// Why the edit would be refused, if it would.
    std::optional<Message> objectionTo(const Edit& edit) const;
    /// Starts from a copy of another graph.
    void adopt(sketch::SketchFile file);
    /// Whether some blocks have never been given a place.
    bool wantsTidying() const { return m_wantsTidying; }

    const sketch::BlockIds& selection() const { return m_selection; }
    const std::optional<sketch::Edge>& selectedEdge() const { return m_selectedEdge; }
    /// The last of them is where the keys start from.
    void select(sketch::BlockIds ids);
    void selectEdge(const sketch::Edge& edge);

    /// They are saved with it, but are no change that must be.
    sketch::HandRuns runs;

    bool isModified() const override { return !m_history.isClean(); }
    QString filter() const override { return tr("Text MetaGraphDef (*.pbtxt)"); }
    QByteArray snapshot() const override;
    void restore(const QByteArray& snapshot) override;

signals:
    void selectionChanged();
    void refused(const flowstep::Message& why);

protected:
    QByteArray encoded() const override;
    void decode(const QByteArray& bytes) override;
    void markSaved() override { m_history.setClean(); }

private:
    class Change;

    void show(const sketch::Sketch& sketch, bool isMove);
    void take(sketch::SketchFile file, const QString& title);

    sketch::Kinds m_kinds;
    sketch::Sketch m_sketch;
    std::optional<sketch::Assembly> m_assembly;
    int m_revision = 0;
    QUndoStack m_history;
    sketch::BlockIds m_selection;
    std::optional<sketch::Edge> m_selectedEdge;
    bool m_wantsTidying = false;
    bool m_hasByteOrderMark = false;
    bool m_hasCarriageReturns = false;
};

} // namespace flowstep
