#include "ui/program/edit_bar.h"

#include "ui/documents/listing.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace flowstep {

EditBar::EditBar(Workspace& workspace, DocumentManager& documents)
    : m_workspace(workspace), m_documents(documents), m_text(new QLabel),
      m_button(new QPushButton) {
    m_text->setAccessibleName(tr("About the text"));
    m_text->setTextFormat(Qt::RichText);
    m_text->setWordWrap(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_button->setFocusPolicy(Qt::NoFocus);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 6, 4);
    row->addWidget(m_text, 1);
    row->addWidget(m_button);
    hide();
    connect(m_button, &QPushButton::clicked, this, [this] {
        const auto act = m_act;
        act();
    });
    // Its key works while the pane is behind another tab, and must not act on a closed document.
    connect(&documents, &DocumentManager::closing, this, &QWidget::hide);
    workspace.onFlush(this, Change::Cursor | Change::Document, &EditBar::refresh);
    workspace.onFlush(this, Change::Theme,
                      [this] { m_text->setFont(m_workspace.theme().font(0.93)); });
}

void EditBar::say(const QString& text, const QString& button, std::function<void()> act) {
    m_text->setText(text);
    if (m_button->text() != button) {
        m_button->setText(button);
        m_button->setShortcut(Qt::ALT | Qt::Key_Return);
        m_button->setToolTip(m_button->shortcut().toString(QKeySequence::NativeText));
    }
    m_act = std::move(act);
    show();
}

void EditBar::refresh() {
    ProgramText* program = m_documents.program();
    if (program == nullptr)
        return hide();
    const auto restart = [this] { m_workspace.restart(); };
    const State& live = m_workspace.recording().live();
    const bool isSuspect = program->isScratch() || (live.error() != nullptr && live.step == 0);
    if (isSuspect && std::exchange(m_examined, program->text()) != program->text()) {
        const QString spaced = withPlainSpaces(m_examined);
        const bool isWindows = spaced.contains("\r\n");
        m_repaired =
            withoutLineNumbers(withNewlines(spaced)).replace("\n", isWindows ? "\r\n" : "\n");
        m_flaw =
            withNewlines(m_repaired) != withNewlines(spaced) ? tr("Its lines are numbered.") : "";
        if (spaced != m_examined)
            m_flaw += " " + tr("It has no-break spaces.");
    }
    if (isSuspect && !m_flaw.isEmpty())
        return say(tr("Python cannot read this listing. %1").arg(m_flaw), tr("Repair"), [=, this] {
            program->setText(m_repaired);
            restart();
        });
    if (m_documents.isOutdated() &&
        (m_workspace.recording().lastStep() > 0 || !m_workspace.cursor().canGoOn()))
        return say(tr("This run is of the text before your edit."), tr("Restart"), restart);
    if (const event::UncaughtError* error = live.error();
        error != nullptr && live.step == 0 && error->line.file == 0 &&
        isProse(program->text().section('\n', error->line.line - 1, error->line.line - 1)))
        return say(tr("The marked line seems to be prose, and not Python."), tr("Comment It Out"),
                   [=, line = error->line.line] {
                       program->setText(withLineCommentedOut(program->text(), line));
                       restart();
                   });
    if (!program->supplied().isEmpty())
        return say(tr("The listing uses <b>%1</b> with no import, so that was added.")
                       .arg(program->supplied().join(", ")),
                   tr("OK"), [program] { program->forgetSupplied(); });
    hide();
}

} // namespace flowstep
