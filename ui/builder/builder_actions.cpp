#include "ui/builder/builder_actions.h"

#include "engine/sketch/edits.h"
#include "ui/builder/block_words.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QMenu>
#include <QMimeData>
#include <QToolBar>

namespace flowstep {
namespace {

constexpr const char* blocksFormat = "application/x-flowstep-blocks";

} // namespace

BuilderActions::BuilderActions(const Workspace& workspace, SketchDocument& document, Canvas& canvas,
                               QMenu& menu, QToolBar& bar)
    : QObject(&canvas), m_workspace(workspace), m_document(document), m_canvas(canvas),
      m_menu(menu), m_bar(bar), m_autoLayout(document) {
    for (const auto addGroup :
         {&BuilderActions::addHistory, &BuilderActions::addClipboard, &BuilderActions::addWiring,
          &BuilderActions::addScopes, &BuilderActions::addView}) {
        menu.addSeparator();
        (this->*addGroup)();
    }
    connect(&document, &Document::changed, this, &BuilderActions::refresh);
    connect(&document, &SketchDocument::selectionChanged, this, &BuilderActions::refresh);
    connect(&canvas, &Canvas::menuWanted, this, &BuilderActions::popUp);
    connect(&m_autoLayout, &AutoLayout::finished, this, [this](const QString& error) {
        m_canvas.showStart();
        emit m_canvas.hinted(error.toHtmlEscaped(), !error.isEmpty());
    });
    refresh();
    if (document.wantsTidying())
        tidy();
}

/// A key with no Ctrl is the canvas's alone.
QAction* BuilderActions::add(const QString& text, const QKeySequence& key,
                             const std::function<void()>& act,
                             const std::function<bool()>& applies) {
    auto* action = new QAction(text, this);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, act);
    m_menu.addAction(action);
    if (!key.isEmpty() && !key[0].keyboardModifiers().testFlag(Qt::ControlModifier)) {
        action->setShortcutContext(Qt::WidgetShortcut);
        m_canvas.addAction(action);
    }
    if (applies)
        m_conditional.emplace_back(action, applies);
    return action;
}

void BuilderActions::addButton(QAction* action, const QString& icon, const QString& text) {
    action->setIconText(text);
    action->setToolTip(text + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
    m_workspace.onFlush(action, Change::Theme, [=](const Workspace& workspace) {
        action->setIcon(workspace.theme().icon(icon));
    });
    m_bar.addAction(action);
}

void BuilderActions::refresh() {
    for (const auto& [action, applies] : m_conditional)
        action->setEnabled(applies());
}

void BuilderActions::popUp() {
    auto* menu = new QMenu(&m_canvas);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [action, applies] : m_conditional)
        if (applies())
            menu->addAction(action);
    menu->popup(QCursor::pos());
}

const sketch::Block* BuilderActions::single() const {
    return m_document.selection().size() == 1 ? &m_document.sketch().at(m_document.selection()[0])
                                              : nullptr;
}

std::string BuilderActions::selectedScope() const {
    return commonScope(m_document.sketch(), m_document.selection());
}

void BuilderActions::addHistory() {
    QAction* undo = m_document.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = m_document.history().createRedoAction(this, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    m_menu.addActions({undo, redo});
    addButton(undo, "undo", tr("Undo"));
    addButton(redo, "redo", tr("Redo"));
    m_bar.addSeparator();
}

void BuilderActions::addClipboard() {
    const auto hasBlocks = [this] { return !m_document.selection().empty(); };
    add(
        tr("Cu&t"), QKeySequence::Cut,
        [this] {
            copy();
            removeSelected();
        },
        hasBlocks);
    add(
        tr("&Copy"), QKeySequence::Copy, [this] { copy(); }, hasBlocks);
    add(
        tr("&Paste"), QKeySequence::Paste,
        [this] {
            if (const QMimeData* data = QApplication::clipboard()->mimeData())
                paste(data->data(blocksFormat).toStdString());
        },
        [] { return true; });
    add(
        tr("&Delete"), Qt::Key_Delete, [this] { removeSelected(); },
        [=, this] { return hasBlocks() || m_document.selectedEdge(); })
        ->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    add(tr("Select &All"), QKeySequence::SelectAll,
        [this] { m_document.select(m_document.sketch().ids()); });
}

void BuilderActions::copy() {
    auto* data = new QMimeData;
    data->setData(blocksFormat, QByteArray::fromStdString(blocksText(
                                    excerpt(m_document.sketch(), m_document.selection()))));
    QApplication::clipboard()->setMimeData(data);
}

/// The copies stand beside the selection, or else in the middle of the view.
void BuilderActions::paste(const std::string& text) {
    sketch::BlockIds copies;
    m_document.apply(tr("Paste"), [&](sketch::Sketch& edited) {
        const sketch::Sketch blocks = parseBlocks(text, m_document.kinds());
        copies = sketch::paste(edited, blocks);
        QRectF from;
        QRectF beside;
        for (const sketch::BlockId id : copies)
            from |= QRectF(edited.at(id).x, edited.at(id).y, 1, 1);
        for (const sketch::BlockId id : m_document.selection())
            beside |= QRectF(edited.at(id).x, edited.at(id).y, 1, 1);
        const QPoint shift =
            (beside.isNull()
                 ? m_canvas.seenArea().center() - from.center()
                 : beside.topRight() + QPointF(sketch::columnDistance, 0) - from.topLeft())
                .toPoint();
        moveBlocks(edited, copies, shift.x(), shift.y());
    });
    if (!copies.empty())
        m_document.select(copies);
    m_canvas.showSelection();
}

void BuilderActions::removeSelected() {
    m_document.apply(tr("Delete"), [this](sketch::Sketch& edited) {
        if (const auto& edge = m_document.selectedEdge())
            sketch::disconnect(edited, edge->to);
        removeBlocks(edited, m_document.selection());
    });
}

void BuilderActions::addWith(const QString& title,
                             const std::function<sketch::BlockId(sketch::Sketch&)>& edit) {
    sketch::BlockId id = noId;
    if (m_document.apply(title, [&](sketch::Sketch& edited) { id = edit(edited); }))
        m_document.select({id});
    m_canvas.showSelection();
}

void BuilderActions::addWiring() {
    const auto isSingle = [this] { return single() != nullptr; };
    add(
        tr("Add an &Op…"), Qt::Key_Slash, [this] { emit searchWanted(); }, [] { return true; });
    add(
        tr("Start a Data &Edge"), Qt::Key_C, [this] { m_canvas.beginEdge(false); }, isSingle);
    add(
        tr("Start a Co&ntrol Edge"), Qt::SHIFT | Qt::Key_C, [this] { m_canvas.beginEdge(true); },
        isSingle);
    add(
        tr("Keep It Running With a &Runner"), Qt::Key_R,
        [this] {
            addWith(tr("Add %1").arg(titleOf(sketch::compound::runner)),
                    [this](sketch::Sketch& edited) {
                        return addRunner(edited, m_document.kinds(), m_document.selection()[0]);
                    });
        },
        [=, this] {
            return isSingle() && hasRole(*single(), m_document.kinds(), OpRole::Enqueue);
        });
    QAction* minimize = add(
        tr("&Minimize This"), Qt::Key_M,
        [this] {
            addWith(tr("Minimize"), [this](sketch::Sketch& edited) {
                return addMinimize(edited, m_document.kinds(), m_document.selection()[0]);
            });
        },
        [=, this] {
            return isSingle() &&
                   !m_canvas.canvasLayout().tile(m_document.selection()[0]).outlets.empty();
        });
    addButton(minimize, "minimize", tr("Minimize this"));
}

void BuilderActions::askForScope(const QString& title, const QString& question,
                                 const std::string& proposal,
                                 const std::function<void(const std::string&)>& use) {
    auto* dialog = new QInputDialog(&m_canvas);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(question);
    dialog->setTextValue(qt(proposal));
    dialog->resize(m_workspace.theme().em(26), 0); // Or the title is cut.
    connect(dialog, &QInputDialog::textValueSelected, this,
            [use](const QString& text) { use(text.trimmed().toStdString()); });
    dialog->open();
}

void BuilderActions::addScopes() {
    const auto hasScope = [this] { return !selectedScope().empty(); };
    const auto rename = [this](const QString& title, const std::string& path) {
        m_document.apply(
            title, [&](sketch::Sketch& edited) { renameScope(edited, selectedScope(), path); });
    };
    QAction* group = add(
        tr("Put Into a &Scope…"), Qt::CTRL | Qt::Key_G,
        [this] {
            askForScope(tr("Put Into a Scope"),
                        tr("The name of a new scope, or of one that is there:"), "scope",
                        [this](const std::string& scope) {
                            m_document.apply(tr("Put Into a Scope"), [&](sketch::Sketch& edited) {
                                putInScope(edited, m_document.selection(), scope);
                            });
                        });
        },
        [this] { return !m_document.selection().empty(); });
    addButton(group, "scope", tr("Scope"));
    add(
        tr("Rename the Scope…"), Qt::CTRL | Qt::Key_R,
        [=, this] {
            askForScope(tr("Rename Scope"), tr("Its new name:"), selectedScope(),
                        [=](const std::string& path) { rename(tr("Rename Scope"), path); });
        },
        hasScope);
    add(
        tr("Dissol&ve the Scope"), Qt::CTRL | Qt::SHIFT | Qt::Key_G,
        [=, this] { rename(tr("Dissolve Scope"), sketch::scopeOf(selectedScope())); }, hasScope);
    add(
        tr("S&hare the Variable With a Scope…"), Qt::Key_S,
        [this] {
            askForScope(tr("Share the Variable"), tr("The scope that is to use it too:"), "",
                        [this](const std::string& scope) {
                            addWith(tr("Share the Variable"), [&](sketch::Sketch& edited) {
                                return shareVariable(edited, m_document.kinds(),
                                                     m_document.selection().at(0), scope);
                            });
                        });
        },
        [this] { return single() != nullptr && isVariable(*single()); });
}

void BuilderActions::tidy() {
    m_autoLayout.start(m_canvas.canvasLayout());
    if (isTidying())
        emit m_canvas.hinted(tr("Tidying up…"), false);
}

void BuilderActions::addView() {
    addButton(add(
                  tr("Tid&y Up"), Qt::CTRL | Qt::Key_T, [this] { tidy(); },
                  [this] { return !m_canvas.canvasLayout().tiles().empty(); }),
              "tidy", tr("Tidy up"));
    add(tr("Zoom Out"), Qt::Key_Minus, [this] { m_canvas.zoomBy(0.8); });
    add(tr("Zoom In"), Qt::Key_Plus, [this] { m_canvas.zoomBy(1.25); });
    addButton(add(tr("Show the Whole &Graph"), Qt::Key_0, [this] { m_canvas.showAll(); }), "fit",
              tr("Show all"));
}

} // namespace flowstep
