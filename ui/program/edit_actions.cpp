#include "ui/program/edit_actions.h"

#include "ui/documents/listing.h"
#include "ui/files/file_prompt.h"
#include "ui/program/code_editor.h"
#include "ui/program/program_pane.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>

namespace flowstep {

EditActions::EditActions(Workspace& workspace, DocumentManager& documents, ProgramPane& pane,
                         QMenu& menu)
    : QObject(&pane), m_workspace(workspace), m_documents(documents), m_pane(pane) {
    CodeEditor& editor = pane.editor();
    const QList<QAction*> onText{
        menu.addAction(tr("&Edit the Program"), Qt::Key_F2, this,
                       [this] {
                           emit m_workspace.paneWanted(&m_pane);
                           m_pane.beginEditing();
                       }),
        menu.addAction(tr("Show a &Module…"), this,
                       [this] {
                           const QString path = QFileDialog::getOpenFileName(
                               &m_pane, tr("Show a Module of the Program"),
                               QFileInfo(m_workspace.launch().program).path(),
                               tr("Python module (*.py)"));
                           if (path.isEmpty())
                               return;
                           emit m_workspace.paneWanted(&m_pane);
                           m_pane.openModule(path);
                       }),
        menu.addAction(tr("&Undo"), QKeySequence::Undo, &editor, &CodeEditor::undo),
        menu.addAction(tr("&Redo"), QKeySequence::Redo, &editor, &CodeEditor::redo),
        menu.addAction(tr("&Find and Replace…"), Qt::CTRL | Qt::Key_H, this, [this] {
            emit m_workspace.paneWanted(&m_pane);
            m_pane.beginFinding();
        })};
    menu.addSeparator();
    menu.addAction(tr("&Paste a Listing to Run"), QKeySequence::Paste, this,
                   &EditActions::pasteListing);
    const auto enable = [=, this] {
        for (QAction* action : onText)
            action->setEnabled(m_documents.program() != nullptr);
    };
    enable();
    connect(&documents, &DocumentManager::opened, this, enable);
    editor.takesListing = [this] {
        const QClipboard& clipboard = *QApplication::clipboard();
        const bool isListing =
            m_documents.program()->isScratch() && clipboard.text().trimmed().contains('\n');
        if (isListing)
            pasteListing();
        return isListing;
    };
}

void EditActions::pasteListing() {
    QString listing = unindented(withNewlines(QApplication::clipboard()->text()));
    if (listing.trimmed().isEmpty())
        return;
    if (listing.size() > ProgramText::mostBytes)
        return complain(m_pane, tr("The text is too long to be a listing."), tr("Paste"));
    if (!listing.endsWith('\n'))
        listing += '\n';
    ProgramText* program = m_documents.program();
    if (program == nullptr || !program->isScratch()) {
        m_documents.openScratch(listing);
        return;
    }
    const QString before = program->text().trimmed();
    const int choice =
        before.isEmpty()
            ? 1
            : askUser(m_pane, tr("Paste"),
                      tr("Does this listing go on from the one before? Either way, Undo "
                         "takes it back."),
                      {tr("Continue It"), tr("Start Fresh"), tr("Cancel")});
    if (choice > 1)
        return;
    program->setText(choice == 0 ? withImports(before + "\n\n" + listing, {}) : listing);
    m_pane.editor().clearFocus();
    m_workspace.restart();
    if (choice == 1)
        emit m_documents.replaced();
}

} // namespace flowstep
