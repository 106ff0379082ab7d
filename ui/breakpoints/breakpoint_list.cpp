#include "ui/breakpoints/breakpoint_list.h"

#include "ui/workspace/breakpoints.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QToolTip>

namespace flowstep {
namespace {

bool takesCondition(BreakKind kind) {
    return kind == BreakKind::Line || kind == BreakKind::Op || kind == BreakKind::Scope ||
           kind == BreakKind::Write;
}

} // namespace

BreakpointList::BreakpointList(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("Breakpoints"));
    setHeaderLabels({tr("Break at"), tr("Only if"), tr("From hit")});
    setRootIsDecorated(false);
    setTextElideMode(Qt::ElideMiddle);
    setEditTriggers(NoEditTriggers);
    setFocusPolicy(Qt::ClickFocus);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Place, QHeaderView::Stretch);
    header()->setSectionResizeMode(Condition, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int column) {
        const BreakKind kind = m_shown.at(indexOfTopLevelItem(item)).kind;
        if (column == FirstHit || (column == Condition && takesCondition(kind)))
            editItem(item, column);
    });
    connect(this, &QTreeWidget::itemChanged, this, &BreakpointList::takeEdit);
    workspace.onFlush(this, Change::View, &BreakpointList::refresh);
}

void BreakpointList::refresh(const Workspace& workspace) {
    const QSignalBlocker quiet(this);
    m_shown = workspace.breakpoints();
    while (topLevelItemCount() > m_shown.size())
        delete topLevelItem(0);
    for (int row = 0; row < m_shown.size(); ++row) {
        const Breakpoint& breakpoint = m_shown[row];
        QTreeWidgetItem* item =
            row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setCheckState(Place, breakpoint.isEnabled ? Qt::Checked : Qt::Unchecked);
        item->setText(Place, printable(breakpointText(breakpoint)));
        item->setText(Condition, takesCondition(breakpoint.kind) ? conditionText(breakpoint) : "–");
        item->setText(FirstHit, QString::number(breakpoint.firstHit));
        item->setToolTip(Condition, breakpoint.kind == BreakKind::Line
                                        ? tr("Click to type a Python expression, such as i == 300.")
                                        : tr("Such as &gt; 5 or == 0. Some element must meet it."));
    }
}

void BreakpointList::takeEdit(QTreeWidgetItem* item) {
    std::vector<Breakpoint> breakpoints = m_workspace.breakpoints();
    const auto found = std::ranges::find_if(
        breakpoints, std::bind_front(&Breakpoint::isAt, m_shown.at(indexOfTopLevelItem(item))));
    if (found == breakpoints.end())
        return;
    Breakpoint& breakpoint = *found;
    const auto edited = withCondition(
        breakpoint, takesCondition(breakpoint.kind) ? item->text(Condition) : QString());
    const qlonglong firstHit = item->text(FirstHit).toLongLong();
    if (edited && firstHit > 0) {
        breakpoint = *edited;
        breakpoint.firstHit = firstHit;
        breakpoint.isEnabled = item->checkState(Place) == Qt::Checked;
    } else {
        QToolTip::showText(viewport()->mapToGlobal(visualItemRect(item).bottomLeft()),
                           edited ? tr("Hits count from 1.")
                                  : tr("A condition is one of == != < <= > >=, then a number."));
    }
    m_workspace.setBreakpoints(breakpoints);
}

void BreakpointList::keyPressEvent(QKeyEvent* event) {
    const int row = indexOfTopLevelItem(currentItem());
    if (event->key() != Qt::Key_Delete || row < 0)
        return QTreeWidget::keyPressEvent(event);
    std::vector<Breakpoint> breakpoints = m_workspace.breakpoints();
    std::erase_if(breakpoints, std::bind_front(&Breakpoint::isAt, m_shown.at(row)));
    m_workspace.setBreakpoints(breakpoints);
}

} // namespace flowstep
