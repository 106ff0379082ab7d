#pragma once

#include "ui/builder/auto_layout.h"
#include "ui/builder/canvas.h"

class QMenu;
class QToolBar;

namespace flowstep {

/// The commands that edit a sketch, with their keys, menu entries and buttons.
class BuilderActions final : public QObject {
    Q_OBJECT

public:
    BuilderActions(const Workspace& workspace, SketchDocument& document, Canvas& canvas,
                   QMenu& menu, QToolBar& bar);

    bool isTidying() const { return m_autoLayout.isBusy(); }

signals:
    void searchWanted();

private:
    void addHistory();
    void addClipboard();
    void addWiring();
    void addScopes();
    void addView();
    QAction* add(const QString& text, const QKeySequence& key, const std::function<void()>& act,
                 const std::function<bool()>& applies = {});
    void addButton(QAction* action, const QString& icon, const QString& text);
    void refresh();
    void popUp();

    void copy();
    void paste(const std::string& text);
    void removeSelected();
    void tidy();
    /// Makes an edit that adds a block, and selects that.
    void addWith(const QString& title, const std::function<sketch::BlockId(sketch::Sketch&)>& edit);
    void askForScope(const QString& title, const QString& question, const std::string& proposal,
                     const std::function<void(const std::string&)>& use);
    const sketch::Block* single() const;
    std::string selectedScope() const;

    const Workspace& m_workspace;
    SketchDocument& m_document;
    Canvas& m_canvas;
    QMenu& m_menu;
    QToolBar& m_bar;
    AutoLayout m_autoLayout;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditional;
};

} // namespace flowstep
