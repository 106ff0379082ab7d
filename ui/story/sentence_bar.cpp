#include "ui/story/sentence_bar.h"

#include "engine/recording/narrator.h"
#include "ui/source/live_run.h"
#include "ui/workspace/breakpoints.h"
#include "ui/workspace/destinations.h"
#include "ui/workspace/focus.h"
#include "ui/workspace/wording.h"

#include <QLabel>
#include <QLocale>
#include <QPainter>

namespace flowstep {

using namespace event;
using Status = RunSource::Status;

SentenceBar::SentenceBar(Workspace& workspace)
    : m_workspace(workspace), m_sentence(new QLabel(this)), m_position(new QLabel(this)) {
    m_sentence->setObjectName("sentence");
    m_sentence->setTextFormat(Qt::RichText);
    m_sentence->setWordWrap(true);
    connect(m_sentence, &QLabel::linkActivated, this, [&workspace](const QString& address) {
        workspace.reveal(Selection::fromAddress(address));
    });
    m_position->setObjectName("position");
    m_position->setTextFormat(Qt::RichText);
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    workspace.onFlush(this, Change::Start | Change::Theme, [this] { m_placeWidth = 0; });
    workspace.onFlush(this, Change::Theme, &SentenceBar::applyTheme);
    workspace.onFlush(this, Change::Content, &SentenceBar::refresh);
}

void SentenceBar::applyTheme() {
    setFixedHeight(m_workspace.theme().em(3.9));
    placeLabels();
}

void SentenceBar::resizeEvent(QResizeEvent* /*event*/) {
    placeLabels();
}

/// A layout would try many widths for each new sentence, and then lay out the whole window.
void SentenceBar::placeLabels() {
    const Theme& theme = m_workspace.theme();
    // By the last step, so that the sentence keeps its place while the cursor moves.
    const auto digits =
        static_cast<int>(QLocale().toString(qlonglong{m_workspace.recording().lastStep()}).size());
    const int digitWidth = qRound(textWidth("0", theme.font(1, QFont::Bold)) + 0.5);
    const int room =
        std::max({theme.em(11), theme.em(5) + 2 * digitWidth * digits, theme.em(7) + m_placeWidth});
    m_position->setGeometry(width() - theme.em(0.9) - room, 0, room, height());
    m_sentence->setGeometry(theme.em(3.6), 0, m_position->x() - theme.em(4), height());
}

void SentenceBar::refresh() {
    const QLocale locale;
    const QString step = locale.toString(qlonglong{m_workspace.moment().state().step});
    const QString last = locale.toString(qlonglong{m_workspace.recording().lastStep()});
    const QString place = placeText();
    m_placeWidth = std::max(m_placeWidth, qRound(textWidth(place, m_workspace.theme().font())));
    placeLabels();
    m_sentence->setText(sentence());
    for (const double scale : {1.25, 1.05, 0.9}) {
        m_sentence->setFont(m_workspace.theme().font(scale));
        if (m_sentence->heightForWidth(m_sentence->width()) <= height())
            break;
    }
    m_position->setText("<b>" +
                        (m_workspace.cursor().isAtEnd() ? tr("step %1").arg(step)
                                                        : tr("step %1 of %2").arg(step, last)) +
                        "</b><br>" + place + statusText());
    update();
}

QString SentenceBar::sentence() const {
    const State& state = m_workspace.moment().state();
    if (m_workspace.source().status() == Status::Unopened)
        return tr("Open a program or a graph with <b>Ctrl+O</b>, or pick a lesson with <b>F1</b>.");
    if (m_workspace.source().isOpening())
        return tr("Reading the file…");
    if (m_workspace.cursor().isSearching())
        return tr("Looking for a breakpoint's hit. <b>F6</b> gives up.");
    if (m_workspace.liveRun() != nullptr && m_workspace.liveRun()->isReplaying())
        return tr("Replaying. <b>F6</b> pauses it.");
    if (m_workspace.source().isRunningFree())
        return m_workspace.source().isGraphFile()
                   ? tr("The session is running. <b>F6</b> pauses it.")
                   : tr("The program is running. <b>F6</b> pauses it.");
    if (m_workspace.source().isGraphFile() && state.step == 0)
        return fileSentence();
    for (const auto* remark : m_workspace.moment().happened<Remarked>())
        if (remark->isRefusal)
            return m_workspace.cursor().isAtEnd() ? tr("Nothing was done.")
                                                  : plainText(remark->message).toHtmlEscaped();
    if (state.stop && state.stop->line.isKnown())
        return stopSentence(*state.stop);
    QString text = stepSentence();
    if (const Breakpoint* hit = m_workspace.cursor().hit())
        text.prepend(
            tr("Breakpoint (%1).")
                .arg((breakpointText(*hit) + " " + conditionText(*hit)).trimmed().toHtmlEscaped()) +
            " ");
    if (state.stop && state.stop->error)
        return tr("Stopped at an uncaught <b>%1</b>. The Stack has its calls and their locals, and "
                  "<b>F5</b> goes on.")
            .arg(qt(state.stop->error->type).toHtmlEscaped());
    if (state.step == 0 && m_workspace.source().status() == Status::Recorded)
        return tr("This is a recording, and nothing is run. <b>F11</b> shows its next step.");
    if (state.step == 0 && m_workspace.cursor().canGoOn())
        return tr("Nothing has run yet. <b>F11</b> takes a step, and <b>F5</b> runs on.");
    if (state.diagnosis && state.lastStep.isQuiet)
        text = tr("The run cannot go on: all that is left of it waits.");
    else if (state.diagnosis && state.lastStep.kind != StepKind::OpBlocked)
        text += " " + tr("Then the run cannot go on.");
    if (state.end)
        text +=
            " " +
            (state.end->error ? tr("Then the program fails with <b>%1</b>.")
                                    .arg(qt(state.end->error->type).toHtmlEscaped())
             : state.end->exitStatus == 0
                 ? tr("The program has ended.")
                 : tr("The program has ended with status <b>%1</b>.").arg(state.end->exitStatus));
    if (state.end && !state.end->error && m_workspace.cursor().canOrder() && !state.graphs.empty())
        text += " " + tr("To run an op yourself, click it and press <b>F</b>.");
    if (state.step == 0 && !m_workspace.cursor().canGoOn())
        return tr("The program took no step.");
    if (state.step > 0 && !m_workspace.cursor().canGoBack())
        text += " " + tr("Earlier steps are no longer kept.");
    return text;
}

QString SentenceBar::stepSentence() const {
    const Moment& moment = m_workspace.moment();
    const Move* move = m_workspace.cursor().move();
    QString text = richText(move != nullptr ? narrate(moment, *move) : narrate(moment));
    NodeRef op = moment.nodeOfStep();
    if (Focus(m_workspace).pass.empty() || !moment.has(op))
        return text;
    // An optimizer's tuple only hands on what another op has computed.
    if (const NodeAdded& node = moment.node(op); node.type == "Identity" && !node.inputs.empty())
        op.node = node.inputs[0].node;
    return text + " " + Selection::ofNode(op).link(tr("Show the op"));
}

/// For a program that stands before a line.
QString SentenceBar::stopSentence(const event::Stopped& stop) const {
    const Cursor& cursor = m_workspace.cursor();
    const Breakpoint* hit = cursor.hit();
    if (hit != nullptr && !stop.conditionError.empty())
        return tr("The condition of the breakpoint at <b>%1</b> has failed: %2")
            .arg(breakpointText(*hit).toHtmlEscaped(), qt(stop.conditionError).toHtmlEscaped());
    if (hit != nullptr && hit->kind == BreakKind::Line)
        return tr("Breakpoint, hit %1: <b>%2</b> is next.")
            .arg(countText(stop.hits), breakpointText(*hit).toHtmlEscaped());
    const QString next =
        tr("Next is <b>%1</b>.").arg(lineText(m_workspace.moment(), stop.line).toHtmlEscaped());
    return cursor.hasKeptStep() ? next : stepSentence() + " " + next;
}

QString SentenceBar::fileSentence() const {
    const Moment& moment = m_workspace.moment();
    if (moment.nodeCount(0) == 0)
        return tr("There is no graph.");
    const auto counted = [](std::size_t count, const QString& one, const QString& many) {
        return "<b>" + countText(count) + "</b> " + (count == 1 ? one : many);
    };
    return tr("This %1 has %2, %3 and %4. To run an op, click it and press <b>F</b>.")
        .arg(qt(moment.structure().graphFile->format).toHtmlEscaped(),
             counted(moment.nodeCount(0), tr("op"), tr("ops")),
             counted(moment.graph(0).variables.size(), tr("variable"), tr("variables")),
             counted(moment.graph(0).queues.size(), tr("queue"), tr("queues")));
}

/// Which branch this is, and which iteration of a program that has many.
QString SentenceBar::placeText() const {
    constexpr std::int64_t fewRuns = 10;
    QString text;
    if (const auto& origin = m_workspace.source().origin)
        text = tr("branch %1").arg(origin->number) + " · ";
    if (m_workspace.recording().live().mainRunCount <= fewRuns ||
        m_workspace.moment().state().mainRunCount == 0)
        return text;
    const std::optional<std::int64_t> globalStep = countAtCursor(m_workspace, Counter::GlobalStep);
    return text +
           (globalStep ? "global_step " + countText(*globalStep)
                       : tr("run %1").arg(countText(m_workspace.moment().state().mainRunCount))) +
           " · ";
}

QString SentenceBar::statusText() const {
    if (m_workspace.source().status() == Status::Recorded)
        return tr("recording");
    if (!m_workspace.cursor().isAtEnd())
        return tr("looking back");
    if (m_workspace.source().isOpening())
        return tr("opening");
    if (m_workspace.source().status() == Status::Waiting && m_workspace.moment().state().isByHand &&
        !m_workspace.cursor().canGoOn())
        return m_workspace.moment().state().diagnosis ? tr("blocked") : tr("idle");
    switch (m_workspace.source().status()) {
    case Status::Unopened:
        return tr("no program");
    case Status::Moving:
    case Status::Waiting:
        return m_workspace.cursor().isAnimating()                ? tr("animating")
               : m_workspace.source().status() == Status::Moving ? tr("running")
               : m_workspace.cursor().canGoOn()                  ? tr("paused")
               : m_workspace.moment().state().diagnosis          ? tr("deadlocked")
                                                                 : tr("held up");
    case Status::Ended:
        return tr("ended");
    case Status::Killed:
        return tr("stopped");
    default:
        return tr("crashed");
    }
}

Mark SentenceBar::mark() const {
    const Moment& moment = m_workspace.moment();
    if (moment.state().end || moment.state().error() != nullptr)
        return moment.state().error() != nullptr ? Mark::Failed : Mark::Done;
    if (m_workspace.cursor().hit())
        return Mark::Breakpoint;
    if (moment.state().step == 0 || m_workspace.source().isRunningFree() ||
        m_workspace.cursor().hasKeptStep())
        return Mark::Ready;
    for (const auto* end : moment.happened<RunEnded>())
        if (end->failure)
            return Mark::Failed;
    if (moment.state().lastStep.kind == StepKind::OpBlocked || moment.state().diagnosis)
        return Mark::Blocked;
    for (const auto* change : moment.happened<OpChanged>())
        if (change->state == OpState::Woken)
            return Mark::Woken;
    return moment.state().lastStep.kind == StepKind::OpResumed ? Mark::Woken : Mark::Fired;
}

void SentenceBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_workspace.theme();
    const Mark shown = mark();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toneOf(shown) == Tone::Accent ? theme.surface() : theme.tint(toneOf(shown)));
    painter.drawRoundedRect(rect(), 8, 8);
    theme.paintMark(painter, shown, QPointF(theme.em(1.9), height() / 2.0), theme.textSize * 0.95);
}

} // namespace flowstep
