#include "ui/documents/sketch_document.h"

#include "engine/protocol/catalogue.h"
#include "engine/sketch/edits.h"

namespace flowstep {

using sketch::Sketch;

class SketchDocument::Change final : public QUndoCommand {
public:
    enum class Kind : std::uint8_t { Edit, Move, Nudge };

    Change(SketchDocument& document, const QString& title, Sketch after, Kind kind)
        : QUndoCommand(title), m_document(document), m_before(document.sketch()),
          m_after(std::move(after)), m_selection(document.selection()), m_kind(kind) {}

    void redo() override { m_document.show(m_after, m_kind != Kind::Edit); }
    void undo() override {
        m_document.show(m_before, m_kind != Kind::Edit);
        m_document.select(m_selection);
    }
    int id() const override { return m_kind == Kind::Nudge ? 1 : -1; }
    bool mergeWith(const QUndoCommand* next) override {
        const auto& change = *static_cast<const Change*>(next);
        if (change.m_selection != m_selection)
            return false;
        m_after = change.m_after;
        return true;
    }

private:
    SketchDocument& m_document;
    Sketch m_before;
    Sketch m_after;
    sketch::BlockIds m_selection;
    Kind m_kind;
};

SketchDocument::SketchDocument(const QString& path, bool isUntitled)
    : Document(path, isUntitled), m_assembly(std::in_place, m_sketch, m_kinds) {
    constexpr int mostUndone = 1000;
    m_history.setUndoLimit(mostUndone);
    connect(&m_history, &QUndoStack::cleanChanged, this, &Document::changed);
}

SketchDocument::~SketchDocument() {
    m_history.disconnect(this); // It signals as it is cleared.
}

bool SketchDocument::apply(const QString& title, const Edit& edit) {
    Sketch after = m_sketch;
    try {
        edit(after);
    } catch (const sketch::Refusal& refusal) {
        emit refused(refusal.message);
        return false;
    } catch (const std::exception& error) {
        emit refused(makeMessage("sketch.engine", error.what()));
        return false;
    }
    if (!after.isSameAs(m_sketch))
        m_history.push(new Change(*this, title, std::move(after), Change::Kind::Edit));
    return true;
}

void SketchDocument::move(const QString& title, const Edit& edit, bool nudges) {
    Sketch after = m_sketch;
    edit(after);
    // The first places that blocks get are nothing to undo.
    if (std::exchange(m_wantsTidying, false) && m_history.count() == 0)
        show(after, true);
    else if (!after.isSameAs(m_sketch))
        m_history.push(new Change(*this, title, std::move(after),
                                  nudges ? Change::Kind::Nudge : Change::Kind::Move));
}

std::optional<Message> SketchDocument::objectionTo(const Edit& edit) const {
    try {
        Sketch trial = m_sketch;
        edit(trial);
        return std::nullopt;
    } catch (const sketch::Refusal& refusal) {
        return refusal.message;
    }
}

void SketchDocument::show(const Sketch& sketch, bool isMove) {
    m_sketch = sketch;
    if (!isMove) {
        m_assembly.emplace(m_sketch, m_kinds);
        ++m_revision;
        m_selectedEdge.reset();
    }
    std::erase_if(m_selection, [this](sketch::BlockId id) { return !m_sketch.has(id); });
    emit changed();
}

void SketchDocument::select(sketch::BlockIds ids) {
    m_selection = std::move(ids);
    m_selectedEdge.reset();
    emit selectionChanged();
}

void SketchDocument::selectEdge(const sketch::Edge& edge) {
    m_selection.clear();
    m_selectedEdge = edge;
    emit selectionChanged();
}

void SketchDocument::take(sketch::SketchFile file, const QString& title) {
    if (file.sketch.idLimit() > sketch::mostBlocks)
        throw sketch::Refusal(makeMessage("sketch.too_large", sketch::mostBlocks));
    runs = std::move(file.runs);
    m_wantsTidying = !file.unplaced.empty();
    m_selection.clear();
    if (m_revision == 0)
        show(file.sketch, false);
    else
        m_history.push(new Change(*this, title, std::move(file.sketch), Change::Kind::Edit));
}

void SketchDocument::adopt(sketch::SketchFile file) {
    take(std::move(file), {});
}

QByteArray SketchDocument::snapshot() const {
    return QByteArray::fromStdString(sketchText({m_sketch, m_kinds}, runs));
}

void SketchDocument::restore(const QByteArray& snapshot) {
    take(parseSketch(snapshot.toStdString(), path().toStdString(), m_kinds), tr("Restore"));
    m_history.resetClean();
}

QByteArray SketchDocument::encoded() const {
    QByteArray text = snapshot();
    require(text.size() <= sketch::mostSketchBytes, "Its text would take over {} MiB.",
            sketch::mostSketchBytes >> 20);
    if (m_hasCarriageReturns)
        text.replace("\n", "\r\n");
    return m_hasByteOrderMark ? text.prepend("\xEF\xBB\xBF") : text;
}

void SketchDocument::decode(const QByteArray& bytes) {
    take(parseSketch(bytes.toStdString(), path().toStdString(), m_kinds), tr("Reload"));
    m_hasByteOrderMark = bytes.startsWith("\xEF\xBB\xBF");
    m_hasCarriageReturns = bytes.contains("\r\n");
}

} // namespace flowstep
