#include "ui/story/notice_pane.h"

namespace flowstep {

using Status = Debugger::Status;

namespace {

/// The engine names ops and queues as the graph does. This uses the names on their boxes.
QString inPythonNames(Message message, const std::vector<WaitLink>& chain, const Moment& moment) {
    std::map<std::string, std::string> names;
    for (const WaitLink& link : chain) {
        const NodeRef queue =
            link.queue == noId ? NodeRef() : moment.nodeOf(moment.state().queues.at(link.queue));
        for (const NodeRef node : {link.op, queue})
            if (moment.has(node))
                names[moment.node(node).name] = moment.nameOf(node);
    }
    for (std::string& argument : message.arguments)
        if (const auto found = names.find(argument); found != names.end())
            argument = found->second;
    return richText({message});
}

} // namespace

NoticePane::NoticePane(Workspace& workspace) : LinkedText(workspace), m_workspace(workspace) {
    setAccessibleName(tr("Notice"));
    hide();
    connect(&workspace, &Workspace::changed, this, &NoticePane::refresh);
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
                       .arg(color, QString::number(theme.em(1.2)), shown.title.toHtmlEscaped());
    for (const QString& paragraph : shown.paragraphs)
        html += "<div style='margin-top:5px'>" + paragraph + "</div>";
    display(html);
    fitHeight();
}

void NoticePane::resizeEvent(QResizeEvent* event) {
    LinkedText::resizeEvent(event);
    fitHeight();
}

void NoticePane::fitHeight() {
    setFixedHeight(std::min(qRound(document()->size().height()) + 6, window()->height() * 2 / 5));
}

NoticePane::Notice NoticePane::notice() const {
    const Debugger& debugger = m_workspace.debugger();
    const State& state = m_workspace.moment().state();
    const QString problem = debugger.problem().toHtmlEscaped();
    if (debugger.status() == Status::Unopened && !problem.isEmpty())
        return {Tone::Failed, tr("The program cannot be opened"), {problem}};
    if (!debugger.isAtEnd())
        return {};
    const QString afterwards = tr("You can still step back through what ran. <b>Restart</b> "
                                  "(Ctrl+Shift+F5) begins again.");
    if (debugger.status() == Status::Crashed)
        return {
            Tone::Failed, tr("The process that ran the program crashed"), {problem, afterwards}};
    if (debugger.status() == Status::Killed)
        return {Tone::Muted, tr("You stopped the program"), {afterwards}};
    if (state.end && state.end->error)
        return errorNotice(*state.end->error);
    if (state.diagnosis)
        return hangNotice(*state.diagnosis);
    if (debugger.isSilent())
        return {Tone::Blocked,
                tr("The program has taken no step for a while"),
                {tr("It may be in an endless loop, in a long computation, or waiting for input. "
                    "<b>Stop</b> (Shift+F5) ends it.")}};
    if (state.stop && !state.stop->waits.empty() && debugger.status() == Status::Waiting)
        return {Tone::Muted, tr("Who waits for what"), {chainText(state.stop->waits)}};
    return {};
}

NoticePane::Notice NoticePane::errorNotice(const event::UncaughtError& error) const {
    constexpr qsizetype longestMessage = 2000;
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
    notice.paragraphs << tr("Change the file in your editor, then <b>Restart</b> (Ctrl+Shift+F5).");
    return notice;
}

NoticePane::Notice NoticePane::hangNotice(const Diagnosis& diagnosis) const {
    const auto worded = [&](const Message& message) {
        return inPythonNames(message, diagnosis.chain, m_workspace.moment());
    };
    return {diagnosis.isCertain ? Tone::Failed : Tone::Blocked,
            diagnosis.isCertain ? tr("Deadlock: the program would wait for ever")
                                : tr("The program is probably stuck"),
            {worded(diagnosis.cause), chainText(diagnosis.chain),
             tr("<b>Fix:</b> %1").arg(worded(diagnosis.fix))}};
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
