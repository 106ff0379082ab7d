#pragma once

#include "ui/documents/sketch_document.h"
#include "ui/workspace/workspace.h"

#include <QScrollArea>

class QVBoxLayout;

namespace flowstep {

/// Edits the name, the settings and the edges of the selected block, or the scope of several.
class BlockForm final : public QScrollArea {
    Q_OBJECT

public:
    BlockForm(const Workspace& workspace, SketchDocument& document);

    /// Puts the caret in the first field.
    void begin();

signals:
    /// The user has pressed Enter in a field.
    void entered();

private:
    void rebuild();
    void addBlock(sketch::BlockId id);
    void addSetting(sketch::BlockId id, const AttrSpec& setting);
    void addSource(sketch::Socket socket, const QString& name);
    void addSeveral();
    void addField(const QString& name, const QString& text, const QString& example,
                  const std::function<void(const QString&)>& commit);
    void addRow(const QString& name, QWidget* field);
    void addText(const QString& html, const char* style = "note");

    const Workspace& m_workspace;
    SketchDocument& m_document;
    QVBoxLayout* m_column = nullptr;
    QTimer m_soon;
};

} // namespace flowstep
