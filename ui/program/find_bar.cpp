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
    editor.source().finishLoading();
    const auto [from, to] = editor.selection();
    if (from < to && editor.source().lineAt(from) == editor.source().lineAt(to))
        m_wanted->setText(editor.shownText({from, to}));
    m_replacement->setEnabled(!editor.isReadOnly());
    m_count->clear();
    show();
    m_wanted->selectAll();
    m_wanted->setFocus();
}

Qt::CaseSensitivity FindBar::sensitivity() const {
    return m_matchesCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
}

std::vector<TextRange> FindBar::matches() const {
    std::vector<TextRange> found = m_editor->source().findAll(m_wanted->text(), sensitivity());
    std::erase_if(found,
                  [&](TextRange match) { return m_editor->hiddenLines().hidesPartOf(match); });
    return found;
}

void FindBar::find(Way way) {
    const std::vector<TextRange> found = matches();
    m_count->setText(m_wanted->text().isEmpty() ? "" : tr("%1 found").arg(found.size()));
    if (found.empty())
        return;
    const auto [from, to] = m_editor->selection();
    const std::size_t next =
        std::ranges::lower_bound(found, way == Way::Next ? to : from, {}, &TextRange::from) -
        found.begin();
    // The search goes round at both ends of the text.
    m_editor->select(found[(way == Way::Previous ? next + found.size() - 1 : next) % found.size()]);
}

void FindBar::replace() {
    const std::vector<TextRange> found = matches();
    if (std::ranges::find(found, m_editor->selection()) != found.end())
        m_editor->replace(m_editor->selection(), m_replacement->text());
    find(Way::Next);
}

void FindBar::replaceAll() {
    if (m_editor->isReadOnly() || m_wanted->text().isEmpty())
        return;
    m_count->setText(tr("%1 replaced").arg(matches().size()));
    m_editor->hiddenLines().changeShown(m_editor->source().all(), [this](const QString& text) {
        // QString::replace would take a time that grows with the square of the matches.
        return text.split(m_wanted->text(), Qt::KeepEmptyParts, sensitivity())
            .join(m_replacement->text());
    });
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
