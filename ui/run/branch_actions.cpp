#include "ui/run/branch_actions.h"

#include "ui/workspace/wording.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace flowstep {

BranchActions::BranchActions(Workspace& workspace, QMenu& menu)
    : QObject(&menu), m_workspace(workspace), m_menu(menu) {
    menu.addSeparator();
    QAction* replay = menu.addAction(tr("Re&play to Here"), this, [this] { confirm({}); });
    QAction* back =
        menu.addAction(tr("Return to the Other R&un"), Qt::CTRL | Qt::Key_U, this, [this] {
            m_workspace.showRun(*m_workspace.otherRuns().entries().back().run);
        });
    QMenu* all = menu.addMenu(tr("Other Ru&ns"));
    connect(all, &QMenu::aboutToShow, this, [=, this] { listRuns(*all); });
    workspace.onFlush(this, Change::Content, [=, this] {
        replay->setEnabled(m_workspace.cursor().canOrder() && !m_workspace.cursor().isLive());
        back->setEnabled(!m_workspace.otherRuns().entries().empty());
        all->menuAction()->setEnabled(back->isEnabled());
    });
    connect(&workspace, &Workspace::branchWanted, this,
            [this](const command::GiveOrder& command) { confirm(command); });
}

void BranchActions::confirm(const std::optional<command::GiveOrder>& command) {
    QString text = tr("The program will run again as far as step %1, and go on from there. Its "
                      "side effects, such as writing files, happen again. This run stays as it is, "
                      "and Ctrl+U returns to it.")
                       .arg(countText(m_workspace.moment().state().step));
    if (const RunSource* dropped = m_workspace.otherRuns().nextToDrop())
        text += "\n\n" + tr("Only %1 other runs are kept, so this one goes: %2.")
                             .arg(QString::number(OtherRuns::mostRuns), runTitle(*dropped));
    auto* box = new QMessageBox(QMessageBox::Question, tr("Go On From Here"), text,
                                QMessageBox::Ok | QMessageBox::Cancel, m_menu.parentWidget());
    box->button(QMessageBox::Ok)->setText(tr("Replay"));
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->button(QMessageBox::Ok), &QPushButton::clicked, this,
            [=, this] { m_workspace.branch(m_workspace.launch(), command); });
    box->open();
}

void BranchActions::listRuns(QMenu& menu) {
    menu.clear();
    for (const OtherRuns::Entry& entry : m_workspace.otherRuns().entries())
        menu.addAction(tr("%1 (%2 steps)")
                           .arg(runTitle(*entry.run), countText(entry.run->recording().lastStep())),
                       entry.run, [this, run = entry.run] { m_workspace.showRun(*run); });
}

} // namespace flowstep
