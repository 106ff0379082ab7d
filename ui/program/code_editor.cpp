#include "ui/program/code_editor.h"

#include "ui/documents/listing.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QToolTip>

namespace flowstep {

CodeEditor::CodeEditor() : m_keys(*this) {
    // The arrow keys step until the user clicks here.
    setFocusPolicy(Qt::ClickFocus);
}

void CodeEditor::startOn(const QString& text) {
    setMarks({});
    hiddenLines().hide({});
    source().startOn(text);
    forgetWidth();
    if (hasFocus() && !isReadOnly())
        source().finishLoading();
    m_keys.setIndentStyle(IndentStyle(text));
    select({});
}

void CodeEditor::changeTo(const QString& text) {
    if (text == this->text())
        return;
    source().finishLoading();
    source().change(source().all(), text);
}

void CodeEditor::replace(TextRange range, const QString& text) {
    if (isReadOnly())
        return;
    const int length = source().characterCount();
    const int end = hiddenLines().replaceShown(range, text);
    select({end, end});
    if (range.from < range.to && text.isEmpty() && source().characterCount() == length)
        QToolTip::showText(viewport()->mapToGlobal(cursorRect().bottomLeft()),
                           tr("There are hidden lines here. The Teach menu shows them."), this);
}

void CodeEditor::cutOut(TextRange range) {
    if (range.from == range.to)
        return;
    QGuiApplication::clipboard()->setText(shownText(range));
    replace(range, {});
}

QString CodeEditor::shownText(TextRange range) const {
    QString text;
    for (const TextRange part : hiddenLines().shownParts(range))
        text += source().textOf(part);
    return text;
}

QString CodeEditor::textBeforeCaret() const {
    return textCursor().block().text().first(textCursor().positionInBlock());
}

/// Null for a key that is Qt's or the window's.
std::function<void()> CodeEditor::commandFor(const QKeyEvent& key) {
    if (key.matches(QKeySequence::Find))
        return [this] { emit findWanted(); };
    // Only the editor knows which line the caret is in after an edit.
    if (key.key() == Qt::Key_F9)
        return [this] { emit breakpointWanted(caretLine()); };
    if (key.key() == Qt::Key_Escape)
        return [this] { emit escaped(); };
    return isReadOnly() ? nullptr : m_keys.commandFor(key);
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        const bool turnsPage = key.key() == Qt::Key_PageUp || key.key() == Qt::Key_PageDown;
        if (commandFor(key) || (turnsPage && !isReadOnly())) {
            event->accept();
            return true;
        }
    }
    return CodeView::event(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    if (const std::function<void()> command = commandFor(*event))
        return command();
    if (event->matches(QKeySequence::Paste) && selection().from == source().all().to &&
        takesListing && takesListing())
        return;
    const bool isText = !event->text().isEmpty() &&
                        event->text()[0].category() != QChar::Other_Control &&
                        (event->modifiers() & ~Qt::ShiftModifier) != Qt::ControlModifier;
    if (isText && selectsHiddenLines())
        replace(selection(), event->text());
    else
        CodeView::keyPressEvent(event);
    if (isText)
        emit typed();
}

void CodeEditor::focusInEvent(QFocusEvent* event) {
    if (!isReadOnly())
        source().finishLoading();
    CodeView::focusInEvent(event);
}

void CodeEditor::inputMethodEvent(QInputMethodEvent* event) {
    if (selectsHiddenLines() && !(event->commitString() + event->preeditString()).isEmpty())
        replace(selection(), {});
    CodeView::inputMethodEvent(event);
}

/// Qt deletes all of a selection that is dragged away, so one with hidden lines cannot be dragged.
void CodeEditor::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier) &&
        selectsHiddenLines())
        setTextCursor(cursorForPosition(event->pos()));
    CodeView::mousePressEvent(event);
}

void CodeEditor::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createStandardContextMenu();
    const auto redirect = [&](const char* name, const auto& command) {
        if (auto* action = menu->findChild<QAction*>(name)) {
            disconnect(action, &QAction::triggered, nullptr, nullptr);
            connect(action, &QAction::triggered, this, command);
        }
    };
    redirect("edit-cut", [this] { cutOut(selection()); });
    redirect("edit-delete", [this] { replace(selection(), {}); });
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(event->globalPos());
}

/// A file that is dropped here is for the window to open.
void CodeEditor::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        return event->ignore();
    if (!isReadOnly())
        source().finishLoading();
    CodeView::dragEnterEvent(event);
}

QMimeData* CodeEditor::createMimeDataFromSelection() const {
    auto* data = new QMimeData;
    data->setText(shownText(selection()));
    return data;
}

void CodeEditor::insertFromMimeData(const QMimeData* data) {
    if (!data->text().isEmpty())
        replace(selection(), withNewlines(data->text()).replace('\n', source().lineEnd()));
}

} // namespace flowstep
