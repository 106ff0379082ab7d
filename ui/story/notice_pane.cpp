#include "ui/story/notice_pane.h"

#include "ui/source/environments.h"
#include "ui/source/live_run.h"
#include "ui/workspace/wording.h"
#include <QRegularExpression>

namespace flowstep {

using Status = RunSource::Status;

NoticePane::NoticePane(Workspace& workspace)
    : LinkedText(workspace), m_workspace(workspace), m_remedies(new RemedyBar(workspace, this)) {
    setAccessibleName(tr("Notice"));
    setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    hide();
    workspace.onFlush(this, Change::Run,
                      [this] { m_hasHiddenFileNotice = m_hasHiddenThinning = false; });
    workspace.onFlush(this, Change::Content, &NoticePane::refresh);

    connect(this, &QTextBrowser::anchorClicked, this, &NoticePane::follow);
}

void NoticePane::follow(const QUrl& address) {
    m_hasHiddenFileNotice |= address.scheme() == "hide";
    m_hasHiddenThinning |= address.scheme() == "thinning";
    if (address.scheme() == "python")
        emit m_workspace.pythonChosen(address.path());
    if (address.scheme() == "replay" && m_workspace.replay() != nullptr)
        m_workspace.showRun(*m_workspace.replay());
    refresh();
}

void NoticePane::refresh() {
    const Notice shown = notice();
    setVisible(!shown.title.isEmpty());
    if (shown.title.isEmpty())
        return display({});
    const Theme& theme = m_workspace.theme();
    const QString color = theme.color(shown.tone).name();
    const QString style =
        QStringLiteral("QTextBrowser { background: %1; border-top: 3px solid %2; }")
            .arg(theme.tint(shown.tone, 0.08).name(), color);
    if (styleSheet() != style)
        setStyleSheet(style);
    QString html = QStringLiteral("<div style='color:%1; font-size:%2px; font-weight:600'>%3</div>")
                       .arg(color, QString::number(theme.em(theme.isPresenting ? 1 : 1.2)),
                            shown.title.toHtmlEscaped());
    for (const QString& paragraph : shown.paragraphs)
        html += QStringLiteral("<div style='margin-top:5px; font-size:%1px'>")
                    .arg(theme.em(theme.isPresenting ? 0.85 : 1)) +
                paragraph + "</div>";
    display(html);
    m_remedies->offer(shown.remedies);
    fitHeight();
}

void NoticePane::resizeEvent(QResizeEvent* event) {
    LinkedText::resizeEvent(event);
    fitHeight();
}

void NoticePane::fitHeight() {
    // The buttons stay in view when the text scrolls.
    const int bar = m_remedies->isHidden() ? 0 : m_remedies->sizeHint().height();
    if (viewportMargins().bottom() != bar)
        setViewportMargins(0, 0, 0, bar);
    setFixedHeight(
        std::min(qRound(document()->size().height()) + 6 + bar, window()->height() * 2 / 5));
    m_remedies->setGeometry(0, height() - bar, viewport()->width(), bar);
}

NoticePane::Notice NoticePane::notice() const {
    if (const LiveRun* replay = m_workspace.replay())
        return replayNotice(*replay);
    const Notice ofRun = runNotice();
    return ofRun.title.isEmpty() && !m_hasHiddenThinning ? thinningNotice() : ofRun;
}

NoticePane::Notice NoticePane::replayNotice(const LiveRun& replay) const {
    const QString reached = countText(replay.recording().lastStep());
    const QString link = " <a href='replay:'>" + tr("Look at the replay") + "</a>";
    if (replay.isReplaying())
        return {Tone::Muted,
                tr("The program is running again"),
                {tr("It is at step %1 of %2. Until it has caught up you see the old run, and "
                    "<b>F6</b> gives up.")
                     .arg(reached, countText(replay.origin->step)) +
                 link}};
    const SourceLine line = replay.recording().live().lastStep.line;
    const QString cause =
        replay.status() == Status::Crashed
            ? replay.problem().toHtmlEscaped()
            : tr("At step %1%2 it did something else. The program depends on something that is not "
                 "recorded, such as a checkpoint that the first run has written. Put such files "
                 "back as they were, and try again.")
                  .arg(reached, line.isKnown() ? " (" +
                                                     Selection::ofLine(line).link(
                                                         lineText(m_workspace.moment(), line)) +
                                                     ")"
                                               : QString());
    return {Tone::Blocked,
            tr("The replay has gone another way"),
            {cause, tr("What you asked for was not done. This is still the old run, with all its "
                       "steps and values.") +
                        link}};
}

/// That the budget is used up is no news, but a full disk is.
NoticePane::Notice NoticePane::thinningNotice() const {
    const Recording& recording = m_workspace.recording();
    const auto& thinning = recording.structure().thinning;
    const std::string& failure =
        thinning && !thinning->failure.empty() ? thinning->failure : recording.chunks().failure();
    if (failure.empty() || m_workspace.source().status() == Status::Recorded)
        return {};
    return {Tone::Blocked,
            tr("There is no room on the disk for the whole history"),
            {tr("%1. The program is not held up, but its oldest values and steps are dropped.")
                 .arg(qt(failure).remove(QRegularExpression(R"(\.$)")).toHtmlEscaped()) +
             " &nbsp;<a href='thinning:'>" + tr("Hide this") + "</a>"}};
}

NoticePane::Notice NoticePane::runNotice() const {
    const State& state = m_workspace.moment().state();
    const LiveRun* live = m_workspace.liveRun();
    const QString problem = m_workspace.source().problem().toHtmlEscaped();
    if (m_workspace.source().status() == Status::Unopened && !problem.isEmpty())
        return {Tone::Failed, tr("The file cannot be opened"), {problem}};
    if (m_workspace.source().status() == Status::Recorded && !problem.isEmpty() &&
        (state.step == 0 || m_workspace.cursor().isAtEnd()))
        return {Tone::Blocked,
                tr("The recording ends early"),
                {problem + " " +
                 tr("It is shown up to its last whole step, %1.")
                     .arg(countText(m_workspace.recording().lastStep()))}};
    if (!m_workspace.cursor().isAtEnd())
        return {};
    if (live != nullptr && live->departedAt() == state.step)
        return {Tone::Blocked,
                tr("The replay has gone another way"),
                {tr("The program depends on something that is not recorded, such as a file that "
                    "has changed. "
                    "It has stopped where it went astray, and what you asked for was not done.")}};
    if (state.stop && state.stop->reason == event::StopReason::Frozen)
        return {Tone::Blocked,
                tr("Only frozen threads could move"),
                {tr("Select one, and thaw it (Z) or step it (T).")}};
    const QString afterwards = tr("You can still step back through what ran. <b>Restart</b> "
                                  "(Ctrl+Shift+F5) begins again.");
    if (m_workspace.source().status() == Status::Crashed)
        return {
            Tone::Failed, tr("The process that ran the program crashed"), {problem, afterwards}};
    if (m_workspace.source().status() == Status::Killed)
        return {Tone::Muted,
                m_workspace.source().isGraphFile() ? tr("You stopped the session")
                                                   : tr("You stopped the program"),
                {afterwards}};
    if (const auto& file = m_workspace.moment().structure().graphFile; file && state.step == 0)
        return m_hasHiddenFileNotice ? Notice() : fileNotice(*file);
    if (state.error() != nullptr) {
        Notice failure = errorNotice(*state.error());
        if (m_workspace.launch().python.isEmpty() &&
            state.error()->message.find(" --python ") != std::string::npos)
            failure.paragraphs.last() = offerOfPythons();
        return failure;
    }
    if (state.diagnosis)
        return hangNotice(*state.diagnosis);
    if (Notice failure = failureNotice(); !failure.title.isEmpty())
        return failure;
    if (live != nullptr && live->isSilent() && !state.isByHand)
        return silenceNotice(*live);
    if (state.stop && !state.stop->waits.empty() &&
        m_workspace.source().status() == Status::Waiting)
        return {Tone::Muted, tr("Who waits for what"), {chainText(state.stop->waits)}};
    return {};
}

QString NoticePane::offerOfPythons() const {
    QStringList links;
    for (const QString& python : findTensorFlowPythons(m_workspace.launch().program))
        links << QStringLiteral("<a href='python:%1'>%2</a>")
                     .arg(QString::fromLatin1(QUrl::toPercentEncoding(python, "/")),
                          python.toHtmlEscaped());
    return links.isEmpty()
               ? tr("If you have a Python with TensorFlow, choose it under File > Program Options.")
               : tr("Run it with the TensorFlow of %1.").arg(links.join(", "));
}

NoticePane::Notice NoticePane::fileNotice(const event::GraphOpened& file) const {
    constexpr std::size_t mostFaults = 5;
    constexpr std::size_t mostTypes = 20;
    const Moment& moment = m_workspace.moment();
    Notice notice{Tone::Blocked};
    for (const auto* sentences : {&file.faults, &file.warnings})
        for (const std::string& fault :
             std::span(*sentences).first(std::min(sentences->size(), mostFaults)))
            notice.paragraphs << qt(fault).left(1000).toHtmlEscaped();
    if (file.faults.size() > mostFaults)
        notice.paragraphs
            << tr("There are %1 more faults.").arg(countText(file.faults.size() - mostFaults));
    if (moment.nodeCount(0) == 0)
        return {Tone::Failed, tr("The file cannot be opened"), notice.paragraphs};

    std::map<std::string, std::vector<NodeId>> byType;
    for (const NodeId node : moment.graph(0).obstacles)
        byType[moment.node({0, node}).type].push_back(node);
    QStringList types;
    for (const auto& [type, nodes] : byType)
        if (types.size() < mostTypes)
            types << Selection::ofNode({0, nodes[0]}).link(qt(type)) +
                         (nodes.size() > 1 ? " ×" + countText(nodes.size()) : "");
    if (byType.size() > mostTypes)
        types << tr("and %1 more types").arg(byType.size() - mostTypes);
    if (!types.isEmpty())
        notice.paragraphs
            << tr("%1: drawn, but not run. Feed what they give, or accept zeros in the Run pane.")
                   .arg(types.join(", "));
    if (notice.paragraphs.isEmpty())
        return {};
    notice.paragraphs.last() += " &nbsp;<a href='hide:'>" + tr("Hide this") + "</a>";
    if (!file.faults.empty())
        return {Tone::Failed, tr("The file is faulty, and shown as far as it can be"),
                notice.paragraphs};
    notice.title = types.isEmpty() ? tr("The file is damaged, but its graph is whole")
                                   : tr("Flowstep cannot run some of these ops");
    return notice;
}

/// With no program to raise an exception in, what an order fails with is told here.
NoticePane::Notice NoticePane::failureNotice() const {
    const Moment& moment = m_workspace.moment();
    if (!moment.isHand(moment.state().lastStep.thread) || m_workspace.source().isRunningFree())
        return {};
    for (const auto* remark : moment.happened<event::Remarked>())
        if (remark->isRefusal)
            return {Tone::Failed,
                    tr("That cannot be done"),
                    {plainText(remark->message).toHtmlEscaped()}};
    const RunState& run = moment.runOf(moment.state().lastStep.thread);
    if (!moment.state().lastStep.endsRun || !run.end || !run.end->failure ||
        run.id != moment.state().lastStep.run)
        return {};
    const event::RunFailure& failure = *run.end->failure;
    Notice notice{Tone::Failed,
                  qt(exceptionName(failure.code)),
                  {qt(failure.message).left(2000).toHtmlEscaped()}};
    if (const NodeRef op{moment.graphOf(run), failure.node}; moment.has(op))
        notice.paragraphs
            << tr("It failed at %1.").arg(Selection::ofNode(op).link(qt(moment.nameOf(op))));
    if (failure.code == ErrorCode::Unimplemented)
        notice.paragraphs.last() +=
            " " + tr("Feed what it gives (E), or accept <b>zeros</b> in the Run pane.");
    else if (failure.code == ErrorCode::FailedPrecondition)
        notice.paragraphs.last() +=
            " " +
            tr("<b>Initialize</b> or <b>Restore</b> in the Run pane gives variables their values.");
    return notice;
}

/// The variable that an error says exists already.
NodeRef NoticePane::firstCreation(const event::UncaughtError& error) const {
    const QString name = QRegularExpression(R"(^Variable (\S+) already exists)")
                             .match(qt(error.message))
                             .captured(1);
    return {m_workspace.graph(),
            m_workspace.index().find(m_workspace.moment(), name.toStdString())};
}

NoticePane::Notice NoticePane::errorNotice(const event::UncaughtError& error) const {
    constexpr qsizetype longestMessage = 2000;
    constexpr std::size_t shortMessage = 60;
    const Moment& moment = m_workspace.moment();
    Notice notice{Tone::Failed, qt(error.type)};
    if (!error.message.empty())
        notice.paragraphs
            << qt(error.message).left(longestMessage).toHtmlEscaped().replace('\n', "<br>");
    if (error.line.isKnown())
        notice.paragraphs << Selection::ofLine(error.line).link(lineText(moment, error.line)) +
                                 ": &nbsp;<code>" +
                                 qt(moment.sourceText(error.line)).left(200).toHtmlEscaped() +
                                 "</code>";
    if (const NodeRef first = firstCreation(error); moment.node(first).line.isKnown())
        notice.paragraphs
            << tr("%1 was first made on %2: &nbsp;<code>%3</code>")
                   .arg(Selection::ofNode(first).link(qt(moment.node(first).name)),
                        Selection::ofLine(moment.node(first).line)
                            .link(lineText(moment, moment.node(first).line)),
                        qt(moment.sourceText(moment.node(first).line)).left(200).toHtmlEscaped());
    if (error.finding != noId) {
        const Finding& cause = moment.structure().findings.at(error.finding).value;
        const QString why = richText({cause.why});
        // Only a long message is worth keeping behind the cause.
        notice.paragraphs.insert(
            int{!error.message.empty() && error.message.size() < shortMessage},
            cause.line.isKnown() && cause.line != error.line
                ? tr("%1 That comes from %2.")
                      .arg(why, Selection::ofLine(cause.line).link(lineText(moment, cause.line)))
                : why);
    }
    notice.paragraphs << tr("Change the program, then <b>Restart</b> (Ctrl+Shift+F5).");
    return notice;
}

NoticePane::Notice NoticePane::hangNotice(const Diagnosis& diagnosis) const {
    const auto worded = [&](const Message& message) {
        return inPythonNames(message, diagnosis.chain, m_workspace.moment());
    };
    const State& state = m_workspace.moment().state();
    if (diagnosis.isProgress)
        return {
            Tone::Muted,
            tr("The program waits, but work goes on"),
            {worded(diagnosis.cause), chainText(diagnosis.chain), chainText(diagnosis.helpers)}};
    Notice notice{Tone::Blocked, {}, {worded(diagnosis.cause), chainText(diagnosis.chain)}};
    if (m_workspace.source().hasWorker())
        notice.remedies = RemedyBar::remediesFor(diagnosis, state);
    for (const auto* remark : m_workspace.moment().happened<event::Remarked>())
        if (remark->isRefusal)
            notice.paragraphs.prepend("<b>" + plainText(remark->message).toHtmlEscaped() + "</b>");
    if (!diagnosis.helpers.empty())
        notice.paragraphs << chainText(diagnosis.helpers);
    if (state.isByHand) {
        notice.title = tr("The run is blocked");
        if (diagnosis.code != "runners_not_started")
            notice.paragraphs << tr("It stays so while you start another, such as a run of the op "
                                    "that it waits for.");
        return notice;
    }
    notice.tone = diagnosis.isCertain ? Tone::Failed : Tone::Blocked;
    notice.title = diagnosis.isCertain ? tr("Deadlock: the program would wait for ever")
                                       : tr("The program is probably stuck");
    // Before the chain, which may be too long for the pane.
    notice.paragraphs.insert(notice.paragraphs.indexOf(worded(diagnosis.cause)) + 1,
                             tr("<b>Fix:</b> %1").arg(worded(diagnosis.fix)));
    return notice;
}

NoticePane::Notice NoticePane::silenceNotice(const LiveRun& live) const {
    const Moment& moment = m_workspace.moment();
    const auto& threads = moment.state().threads;
    const bool isBusy = std::ranges::any_of(threads, [&](const ThreadState& thread) {
        const event::Activity activity = thread.now.activity;
        return activity == event::Activity::Ready || activity == event::Activity::Outside ||
               (activity == event::Activity::InRun && moment.waitsOf(thread.now.thread).empty());
    });
    const ThreadId sleeper = live.sleeper();
    if (isBusy || sleeper == noId || sleeper >= std::ssize(threads) ||
        !threads[sleeper].now.deadline)
        return {Tone::Blocked,
                tr("The program has taken no step for a while"),
                {tr("It may be in an endless loop, in a long computation, or waiting for input. "
                    "<b>Stop</b> (Shift+F5) ends it.")}};
    const event::ThreadChanged& wait = threads[sleeper].now;
    const double seconds =
        static_cast<double>(*wait.deadline - moment.state().lastStep.clock) / 1e6;
    QString text =
        (wait.activity == event::Activity::Sleeping ? tr("%1 sleeps for %2 s.")
                                                    : tr("%1 waits, and gives up after %2 s."))
            .arg(qt(moment.threadLabel(sleeper)).toHtmlEscaped(),
                 countText(qRound64(std::max(seconds, 0.0))));
    if (wait.line.isKnown())
        text += " (" + Selection::ofLine(wait.line).link(lineText(moment, wait.line)) + ")";
    return {Tone::Muted,
            tr("All threads are waiting"),
            {text, tr("You can skip the rest, unless a child process is running.")},
            {RemedyBar::Remedy::Skip}};
}

QString NoticePane::chainText(const std::vector<WaitLink>& chain) const {
    const Moment& moment = m_workspace.moment();
    QStringList lines;
    for (const WaitLink& link : chain) {
        QStringList places;
        for (const auto& [line, wording] : {std::pair(link.threadLine, tr("waits at %1")),
                                            {link.opLine, tr("op from %1")},
                                            {link.queueLine, tr("queue from %1")}})
            if (line.isKnown())
                places << wording.arg(Selection::ofLine(line).link(lineText(moment, line)));
        lines << inPythonNames(link.sentence, chain, moment) +
                     (places.isEmpty() ? QString() : " (" + places.join(", ") + ")");
    }
    return lines.join("<br>");
}

} // namespace flowstep
