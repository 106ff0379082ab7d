#include "ui/explore/changes_pane.h"

#include "ui/control/report_layout.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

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

    // A group of its own lets one signal end the programs that it runs.
    m_process.setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    m_process.setStandardInputFile(QProcess::nullDevice());
    connect(&m_process, &QProcess::finished, this, &ChangesPane::showResult);
    connect(m_button, &QPushButton::clicked, this, &ChangesPane::dismiss);
    connect(&workspace.debugger(), &Debugger::loaded, this, &ChangesPane::dismiss);
    connect(&workspace.debugger(), &Debugger::graphSaved, this,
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

ChangesPane::~ChangesPane() {
    stop();
}

void ChangesPane::compareWith(const QString& earlier) {
    stop();
    m_tree->clear();
    m_earlier = earlier;
    m_isBusy = true;
    m_summary->setText(tr("Comparing with %1…").arg(QFileInfo(earlier).fileName()));
    m_button->setText(tr("Cancel"));
    emit opened();
    // What a program has built by now is in its worker.
    Debugger& debugger = m_workspace.debugger();
    if (debugger.isGraphFile())
        start(debugger.launch().unsavedText.isEmpty() ? debugger.launch().program
                                                      : debugger.launch().unsavedText);
    else
        debugger.saveGraph(m_workspace.graph(), m_folder.filePath("graph.pbtxt"));
}

void ChangesPane::start(const QString& present) {
    m_process.setWorkingDirectory(QFileInfo(m_earlier).path());
    m_process.start(m_workspace.debugger().workerExecutable(),
                    {"diff", "--json", m_earlier, present});
}

void ChangesPane::showResult() {
    constexpr qsizetype mostListed = 3000;
    const QJsonObject diff = QJsonDocument::fromJson(m_process.readAllStandardOutput()).object();
    if (diff.isEmpty())
        return finish(QString::fromUtf8(m_process.readAllStandardError().trimmed().right(600)));
    auto comparison = std::make_shared<Comparison>();
    const QJsonObject details = diff["details"].toObject();
    QStringList counts;
    for (const auto& [key, wording, tone] : {std::tuple("changed", tr("%1 changed"), Tone::Blocked),
                                             {"added", tr("%1 added"), Tone::Done},
                                             {"removed", tr("%1 removed"), Tone::Failed}}) {
        const QStringList names = diff[key].toVariant().toStringList();
        if (names.isEmpty())
            continue;
        counts << wording.arg(countText(names.size()));
        auto* group = new QTreeWidgetItem(m_tree, {counts.last()});
        group->setForeground(0, m_workspace.theme().color(tone));
        group->setFont(0, m_workspace.theme().font(1, QFont::DemiBold));
        group->setExpanded(true);
        for (const QString& name : names) {
            const QStringList changes = details[name].toVariant().toStringList();
            if (tone == Tone::Done)
                comparison->added.push_back(name.toStdString());
            else if (tone == Tone::Blocked)
                comparison->changed[name.toStdString()] = changes;
            if (group->childCount() >= mostListed)
                continue;
            auto* item = new QTreeWidgetItem(group, {printable(name)});
            item->setData(0, Qt::UserRole, name);
            item->setToolTip(0, (QStringList(name) + changes)
                                    .join('\n')
                                    .toHtmlEscaped()
                                    .prepend("<p style='white-space:pre'>"));
        }
        if (names.size() > mostListed)
            (new QTreeWidgetItem(group,
                                 {tr("and %1 more").arg(countText(names.size() - mostListed))}))
                ->setDisabled(true);
    }
    m_workspace.setLens(&Lens::comparison, comparison);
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
    if (m_process.processId() <= 0)
        return;
    const QSignalBlocker quiet(m_process);
    kill(-static_cast<pid_t>(m_process.processId()), SIGKILL);
    m_process.kill();
    m_process.waitForFinished();
}

void ChangesPane::dismiss() {
    stop();
    if (m_workspace.lens().comparison)
        m_workspace.setLens(&Lens::comparison, nullptr);
    emit closed();
}

} // namespace flowstep
