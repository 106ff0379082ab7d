#include "ui/explore/changes_pane.h"

#include "ui/source/live_run.h"
#include "ui/widgets/report_layout.h"
#include "ui/workspace/wording.h"

#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace flowstep {

ChangesPane::ChangesPane(Workspace& workspace)
    : m_workspace(workspace), m_summary(newNote(tr("Comparison"))),
      m_button(new QPushButton(tr("Close"))), m_tree(new QTreeWidget) {
    m_tree->setAccessibleName(tr("Changes"));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->setFocusPolicy(Qt::NoFocus);
    layOutReport(*this, m_summary, m_button, m_tree);

    connect(&m_comparer, &GraphComparer::compared, this, &ChangesPane::showChanges);
    connect(&m_comparer, &GraphComparer::failed, this, &ChangesPane::finish);
    connect(m_button, &QPushButton::clicked, this, &ChangesPane::dismiss);
    workspace.afterFlush(this, Change::Start, [this](Changes) { dismiss(); });
    connect(&workspace, &Workspace::graphSaved, this,
            [this](const QString& path, const QString& error) {
                if (m_isBusy && path.startsWith(m_folder.path()))
                    error.isEmpty() ? start(path) : finish(error);
            });
    connect(m_tree, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        const std::string name = item->data(0, Qt::UserRole).toString().toStdString();
        if (const NodeId node = m_workspace.index().find(m_workspace.moment(), name); node != noId)
            m_workspace.reveal(Selection::ofNode({m_workspace.graph(), node}));
    });
}

void ChangesPane::compareWith(const QString& earlier) {
    stop();
    m_tree->clear();
    m_earlier = earlier;
    m_isBusy = true;
    m_summary->setText(tr("Comparing with %1…").arg(QFileInfo(earlier).fileName()));
    m_button->setText(tr("Cancel"));
    emit m_workspace.paneWanted(this);
    // What a program has built by now is in its worker.
    if (m_workspace.source().isGraphFile())
        start(m_workspace.launch().unsavedText.isEmpty() ? m_workspace.launch().program
                                                         : m_workspace.launch().unsavedText);
    else
        m_workspace.liveRun()->saveGraph(m_workspace.graph(), m_folder.filePath("graph.pbtxt"));
}

void ChangesPane::start(const QString& present) {
    m_comparer.start(m_workspace.workerExecutable(), m_earlier, present);
}

void ChangesPane::showChanges(const GraphChanges& changes) {
    constexpr qsizetype mostListed = 3000;
    auto comparison = std::make_shared<Comparison>();
    QStringList counts;
    for (const auto& [names, wording, tone] :
         {std::tuple(changes.changed, tr("%1 changed"), Tone::Blocked),
          {changes.added, tr("%1 added"), Tone::Done},
          {changes.removed, tr("%1 removed"), Tone::Failed}}) {
        if (names.isEmpty())
            continue;
        counts << wording.arg(countText(names.size()));
        auto* group = new QTreeWidgetItem(m_tree, {counts.last()});
        group->setForeground(0, m_workspace.theme().color(tone));
        group->setFont(0, m_workspace.theme().font(1, QFont::DemiBold));
        group->setExpanded(true);
        for (const QString& name : names) {
            const QStringList details = changes.details.value(name);
            if (tone == Tone::Done)
                comparison->added.push_back(name.toStdString());
            else if (tone == Tone::Blocked)
                comparison->changed[name.toStdString()] = details;
            if (group->childCount() >= mostListed)
                continue;
            auto* item = new QTreeWidgetItem(group, {printable(name)});
            item->setData(0, Qt::UserRole, name);
            item->setToolTip(0, (QStringList(name) + details)
                                    .join('\n')
                                    .toHtmlEscaped()
                                    .prepend("<p style='white-space:pre'>"));
        }
        if (names.size() > mostListed)
            (new QTreeWidgetItem(group,
                                 {tr("and %1 more").arg(countText(names.size() - mostListed))}))
                ->setDisabled(true);
    }
    m_workspace.setViewOption(&ViewOptions::comparison, comparison);
    const QString other = QFileInfo(m_earlier).fileName();
    finish(counts.isEmpty() ? tr("The graph is the same as that of %1.").arg(other)
                            : tr("Since %1: %2.").arg(other, counts.join(", ")));
}

void ChangesPane::finish(const QString& text) {
    m_isBusy = false;
    m_summary->setText(text);
    m_button->setText(tr("Close"));
}

void ChangesPane::stop() {
    m_isBusy = false;
    m_comparer.cancel();
}

void ChangesPane::dismiss() {
    stop();
    if (m_workspace.viewOptions().comparison)
        m_workspace.setViewOption(&ViewOptions::comparison, nullptr);
    emit m_workspace.paneDismissed(this);
}

} // namespace flowstep
