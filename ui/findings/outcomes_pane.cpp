#include "ui/findings/outcomes_pane.h"

#include "ui/source/live_run.h"
#include "ui/widgets/report_layout.h"
#include "ui/workspace/wording.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace flowstep {
namespace {

/// From the line in which the outputs first differ, since a long start may be common to all.
QString gistOf(const QString& output, qsizetype sharedLength) {
    constexpr int mostLines = 4;
    constexpr int longestLine = 80;
    const qsizetype start = output.left(sharedLength).lastIndexOf('\n') + 1;
    const QStringList lines = output.mid(start).split('\n', Qt::SkipEmptyParts);
    QStringList shown;
    for (const QString& line : lines.mid(0, mostLines))
        shown << printable(line.left(longestLine));
    return (start > 0 ? "… " : "") + shown.join(" | ") + (lines.size() > mostLines ? " …" : "");
}

Launch unscheduled(Launch launch) {
    launch.schedule.clear();
    return launch;
}

} // namespace

OutcomesPane::OutcomesPane(Workspace& workspace)
    : m_workspace(workspace), m_action(new QAction(tr("E&xplore All Schedules"), this)),
      m_summary(newNote(tr("Search for outcomes"))), m_button(new QPushButton(tr("Close"))),
      m_list(new QListWidget), m_race(newNote(tr("Race"))) {
    m_race->setContentsMargins(9, 0, 9, 6);
    m_list->setStyleSheet("QListView::item { padding: 3px 6px; }");
    m_list->setAccessibleName(tr("Outcomes"));
    m_list->setAlternatingRowColors(true);
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    layOutReport(*this, m_summary, m_button, m_list);
    layout()->addWidget(m_race);

    m_action->setShortcut(Qt::Key_F8);
    connect(m_action, &QAction::triggered, this, &OutcomesPane::explore);
    connect(&m_search, &ScheduleSearch::progressed, this, &OutcomesPane::showSummary);
    connect(&m_search, &ScheduleSearch::finished, this, &OutcomesPane::listOutcomes);
    connect(m_button, &QPushButton::clicked, this, [this] {
        const Launch& launch = m_workspace.launch();
        if (isBusy())
            return m_search.conclude();
        dismiss();
        if (!launch.schedule.isEmpty())
            m_workspace.load(unscheduled(launch));
    });
    connect(m_list, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { loadOutcome(index.row()); });
    m_list
        ->addAction(tr("Load Outcome"), Qt::Key_Return, this,
                    [this] { loadOutcome(m_list->currentRow()); })
        ->setShortcutContext(Qt::WidgetShortcut);
    workspace.onFlush(m_action, Change::Cursor, [this](const Workspace& workspace) {
        m_action->setEnabled(workspace.liveRun() != nullptr &&
                             !workspace.moment().structure().files.empty());
    });
    workspace.afterFlush(this, Change::Cursor, [this](Changes) {
        const auto& files = m_workspace.moment().structure().files;
        const bool isOther = unscheduled(m_workspace.launch()) != m_launch ||
                             (!files.empty() && files[0].text != m_text);
        if (isOther && !m_launch.program.isEmpty())
            dismiss();
        revealRace();
    });
    workspace.onFlush(this, Change::Theme,
                      [this] { m_list->setFont(m_workspace.theme().font(0.93)); });
}

void OutcomesPane::explore() {
    m_launch = unscheduled(m_workspace.launch());
    m_text = m_workspace.moment().structure().files.at(0).text;
    m_list->clear();
    m_race->clear();
    m_search.start(m_workspace.workerExecutable(), m_launch);
    emit m_workspace.paneWanted(this);
}

void OutcomesPane::showSummary() {
    m_summary->setText(m_search.summary());
    m_button->setText(isBusy() ? tr("Enough") : tr("Close"));
}

void OutcomesPane::listOutcomes() {
    const auto& outcomes = m_search.outcomes();
    qsizetype shared = outcomes.size() > 1 ? outcomes[0].output.size() : 0;
    for (const auto& outcome : outcomes)
        shared = std::min<qsizetype>(shared,
                                     std::ranges::mismatch(outcomes[0].output, outcome.output).in2 -
                                         outcome.output.begin());
    for (const auto& outcome : outcomes) {
        QStringList parts;
        if (!outcome.explanation.isEmpty())
            parts << tr("Outcome %1. %2").arg(m_list->count() + 1).arg(outcome.explanation);
        // The sentence has only the first line that differs.
        if (outcome.output.mid(shared).count('\n') > 1 ||
            (outcomes.size() == 1 && !outcome.output.isEmpty()))
            parts << tr("It prints: %1").arg(gistOf(outcome.output, shared));
        auto* item = new QListWidgetItem(
            parts.isEmpty() ? tr("It ends well, and prints nothing.") : parts.join('\n'), m_list);
        item->setToolTip("<p style='white-space:pre'>--schedule " +
                         outcome.schedule.left(200).toHtmlEscaped());
        if (outcome.hasFailed)
            item->setForeground(m_workspace.theme().color(Tone::Failed));
    }
    // Each takes several lines, and the first few should be in view together.
    m_list->setMinimumHeight(std::min<int>(m_list->count() * 5 * m_list->fontMetrics().height(),
                                           window()->height() * 2 / 5));
    showSummary();
    m_list->setFocus();
    m_race->setText(outcomes.size() > 1 ? tr("Click one to see how it comes about.") : "");
}

/// A run that follows no schedule is taken for the outcome whose output it has printed so far.
int OutcomesPane::presentOutcome() const {
    const auto& outcomes = m_search.outcomes();
    const QString& schedule = m_workspace.launch().schedule;
    std::string printed;
    for (const auto& [since, piece] : m_workspace.moment().structure().printed)
        if (piece.stream == event::Stream::Output)
            printed += piece.text;
    const auto found =
        std::ranges::find_if(outcomes, [&, start = qt(printed)](const auto& outcome) {
            return schedule.isEmpty() ? outcome.output.startsWith(start)
                                      : outcome.schedule == schedule;
        });
    return found == outcomes.end() ? 0 : static_cast<int>(found - outcomes.begin());
}

void OutcomesPane::loadOutcome(int row) {
    const auto& outcomes = m_search.outcomes();
    if (row < 0)
        return;
    const int present = presentOutcome();
    const int other = present != row ? present : int{row == 0};
    const QStringList race = outcomes[row].races.value(other);
    Launch launch = m_launch;
    launch.schedule = outcomes[row].schedule;
    m_workspace.load(launch);
    m_list->clearFocus(); // The arrow keys step again.
    if (other >= outcomes.size() || !m_workspace.source().isAlive())
        return;
    m_workspace.liveRun()->runToChoice(
        partingChoice(parseSchedule(launch.schedule.toStdString()),
                      parseSchedule(outcomes[other].schedule.toStdString())));
    if (race.size() == 2)
        m_workspace.setViewOption(&ViewOptions::racingOps,
                                  {race[0].toStdString(), race[1].toStdString()});
    m_isTravelling = true;
}

void OutcomesPane::revealRace() {
    if (m_workspace.source().status() == RunSource::Status::Moving ||
        !std::exchange(m_isTravelling, false))
        return;
    const Moment& moment = m_workspace.moment();
    QString text =
        tr("The two schedules first differ at step %1.").arg(countText(moment.state().step));
    if (const auto racers = m_workspace.viewOptions().racingOps; !racers.empty()) {
        QStringList names;
        for (const std::string& name : {racers[1], racers[0]}) {
            const NodeRef node{m_workspace.graph(), m_workspace.index().find(moment, name)};
            names.prepend(qt(moment.has(node) ? moment.nameOf(node) : name));
            if (moment.has(node))
                m_workspace.reveal(Selection::ofNode(node));
        }
        text += ' ' + (names[0] == names[1]
                           ? tr("The threads reach %1 in another order.").arg(names[0])
                           : tr("In this one %1 comes before %2.").arg(names[0], names[1]));
    }
    m_race->setText(text);
}

void OutcomesPane::dismiss() {
    m_search.abandon();
    m_list->clear();
    m_list->setMinimumHeight(0);
    m_launch = {};
    emit m_workspace.paneDismissed(this);
}

} // namespace flowstep
