#include "ui/program/find_bar.h"

#include "ui/program/code_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace flowstep {

FindBar::FindBar()
    : m_wanted(new QLineEdit), m_replacement(new QLineEdit), m_matchesCase(new QCheckBox("Aa")),
      m_count(new QLabel) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 4, 4);
    column->setSpacing(2);
    QHBoxLayout* row = nullptr;
    const auto addField = [&](QLineEdit* field, const QString& name) {
        field->setPlaceholderText(name);
        field->setAccessibleName(name);
        column->addLayout(row = new QHBoxLayout);
        row->addWidget(field, 1);
    };
    const auto addButton = [&](const QString& text, const QString& name, const auto& act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(name);
        button->setAccessibleName(name);
        button->setStyleSheet("padding: 1px 3px;");
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
    };
    addField(m_wanted, tr("Find"));
    row->addWidget(m_count);
    row->addWidget(m_matchesCase);
    addButton("↑", tr("Previous (Shift+Enter)"), [this] { find(Way::Previous); });
    addButton("↓", tr("Next (Enter)"), [this] { find(Way::Next); });
    addButton("×", tr("Close (Esc)"), [this] { end(); });
    addField(m_replacement, tr("Replace with"));
    addButton(tr("Replace"), tr("Replace This One"), [this] { replace(); });
    addButton(tr("All"), tr("Replace All"), [this] { replaceAll(); });
    setTabOrder(m_wanted, m_replacement);
    m_matchesCase->setAccessibleName(tr("Match case"));
    m_matchesCase->setToolTip(m_matchesCase->accessibleName());
    m_count->setAccessibleName(tr("Matches"));
    connect(m_wanted, &QLineEdit::textEdited, this, [this] { find(Way::Here); });
    connect(m_matchesCase, &QCheckBox::toggled, this, [this] { find(Way::Here); });
    hide();
}

void FindBar::beginOn(CodeEditor& editor) {
    m_editor = &editor;
    if (editor.hasSelectedText() && !editor.selectedText().contains('\n'))
        m_wanted->setText(editor.selectedText());
    m_replacement->setEnabled(!editor.isReadOnly());
    m_count->clear();
    show();
    m_wanted->selectAll();
    m_wanted->setFocus();
}

Qt::CaseSensitivity FindBar::sensitivity() const {
    return m_matchesCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
}

bool FindBar::find(Way way) {
    const QString wanted = m_wanted->text();
    int line = 0;
    int index = 0;
    m_editor->lineIndexFromPosition(static_cast<int>(m_editor->SendScintilla(
                                        way == Way::Next ? QsciScintilla::SCI_GETSELECTIONEND
                                                         : QsciScintilla::SCI_GETSELECTIONSTART)),
                                    &line, &index);
    m_count->setText(
        wanted.isEmpty() ? "" : tr("%1 found").arg(m_editor->text().count(wanted, sensitivity())));
    return m_editor->findFirst(wanted, false, m_matchesCase->isChecked(), false, true,
                               way != Way::Previous, line, index);
}

void FindBar::replace() {
    if (m_editor->isReadOnly())
        return;
    if (m_editor->hasSelectedText() &&
        m_editor->selectedText().compare(m_wanted->text(), sensitivity()) == 0)
        m_editor->replaceSelectedText(m_replacement->text());
    find(Way::Next);
}

void FindBar::replaceAll() {
    if (m_editor->isReadOnly() || m_wanted->text().isEmpty())
        return;
    QString text = m_editor->text();
    m_count->setText(tr("%1 replaced").arg(text.count(m_wanted->text(), sensitivity())));
    m_editor->changeTo(text.replace(m_wanted->text(), m_replacement->text(), sensitivity()));
}

void FindBar::end() {
    m_editor->setFocus();
    hide();
}

bool FindBar::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        event->accept();
    return QWidget::event(event);
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        end();
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QWidget::keyPressEvent(event);
    else if (m_replacement->hasFocus())
        replace();
    else
        find(event->modifiers().testFlag(Qt::ShiftModifier) ? Way::Previous : Way::Next);
}

} // namespace flowstep
