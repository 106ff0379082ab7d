#include "ui/findings/findings_pane.h"

#include "ui/findings/finding_view.h"
#include "ui/workspace/wording.h"

#include <QUrl>

namespace flowstep {
namespace {

QString actionLink(const char* action, int finding, const QString& text) {
    return QStringLiteral("<a href='%1:%2'>%3</a>")
        .arg(QLatin1String(action))
        .arg(finding)
        .arg(text);
}

/// A hang is worded as in its notice, and a queue keeps that name afterwards. Other findings may be
/// about the graph's names themselves.
QString worded(const Message& message, const Finding& finding, const Moment& moment) {
    const std::optional<Diagnosis>& hang = moment.state().diagnosis;
    if (hang && hang->code == finding.code)
        return inPythonNames(message, hang->chain, moment);
    std::vector<WaitLink> queues;
    for (const NodeRef op : finding.nodes)
        for (const Port input : moment.node(op).inputs)
            if (const NodeRef source{op.graph, input.node}; moment.node(source).queue)
                queues.push_back({.op = source});
    return inPythonNames(message, queues, moment);
}

QString describeDetails(const Workspace& workspace, const Finding& finding, int place) {
    constexpr int mostNodes = 4;
    const Moment& moment = workspace.moment();
    QString html;
    for (const Message& sentence : finding.evidence)
        html += "<div style='margin-top:3px'>" + worded(sentence, finding, moment) + "</div>";
    QStringList links;
    if (finding.path.size() > 1)
        links << actionLink("path", place, FindingsPane::tr("Show the path"));
    for (const NodeRef node : finding.nodes)
        if (moment.has(node) && links.size() < mostNodes)
            links << Selection::ofNode(node).link(qt(moment.nameOf(node)));
    links.removeDuplicates();
    return html + "<div style='margin-top:3px'>" +
           FindingsPane::tr("<b>Fix:</b> %1").arg(worded(finding.fix, finding, moment)) +
           "</div><div style='margin-top:3px'>" + links.join(" · ") + "</div>";
}

QString describe(const Workspace& workspace, const Finding& finding, int place, bool isOpen) {
    QStringList places;
    if (finding.line.isKnown())
        places << Selection::ofLine(finding.line).link(lineText(workspace.moment(), finding.line));
    if (finding.step > 0 && finding.step >= workspace.recording().firstStep())
        places << actionLink("evidence", place, FindingsPane::tr("its step"));
    const QString more = " " + actionLink("open", place, FindingsPane::tr("More…"));
    return QStringLiteral("<div style='margin-top:%1px'><a name='f%2'></a><b "
                          "style='color:%3'>%4</b> &nbsp;%5</div>")
               .arg(place > 0 ? 9 : 0)
               .arg(place)
               .arg(workspace.theme().color(Tone::Blocked).name(), qt(finding.code).toHtmlEscaped(),
                    places.join(" · ")) +
           "<div>" + worded(finding.why, finding, workspace.moment()) + (isOpen ? "" : more) +
           "</div>" + (isOpen ? describeDetails(workspace, finding, place) : "");
}

/// The finding that explains the exception, or else the one that has traced a NaN.
int causeOfEnd(const event::UncaughtError* error, std::span<const Stamped<Finding>> findings) {
    if (error != nullptr)
        return error->finding;
    const auto traced = std::ranges::find_if(findings, [](const Stamped<Finding>& entry) {
        const std::string& code = entry.value.code;
        return !entry.value.path.empty() &&
               (code == "first_nan" || code == "nan_gradient" || code == "training_diverges");
    });
    return traced != findings.end() ? static_cast<int>(traced - findings.begin()) : noId;
}

} // namespace

std::vector<int> findingsInView(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    std::vector<int> places;
    for (int place = 0; const auto& [since, finding] : moment.structure().findings) {
        if (since <= moment.state().events ||
            (finding.step > 0 && !finding.nodes.empty() && moment.has(finding.nodes.front())))
            places.push_back(place);
        ++place;
    }
    return places;
}

FindingsPane::FindingsPane(Workspace& workspace, std::function<bool()> mayTakeOverGraph)
    : LinkedText(workspace), m_workspace(workspace),
      m_mayTakeOverGraph(std::move(mayTakeOverGraph)) {
    setAccessibleName(tr("Findings"));
    workspace.onFlush(this, Change::Content, &FindingsPane::refresh);
    workspace.afterFlush(this, Change::Run | Change::Cursor, [this](Changes changes) {
        if (changes.testFlag(Change::Run)) {
            m_open = noId;
            m_hasExplainedEnd = !changes.testFlag(Change::Start);
        }
        explainEnd();
    });
    connect(this, &QTextBrowser::anchorClicked, this, &FindingsPane::follow);
}

void FindingsPane::refresh(const Workspace& workspace, Changes changes) {
    if (m_shown != findingsInView(workspace) || changes.testAnyFlags(Change::Run | Change::Theme))
        showFindings();
}

void FindingsPane::showFindings() {
    m_shown = findingsInView(m_workspace);
    QString html;
    for (const int place : m_shown)
        html += describe(m_workspace, m_workspace.moment().structure().findings[place].value, place,
                         place == m_open || m_shown.size() == 1);
    display(html.isEmpty() ? tr("No mistake has been found so far.") : html);
}

void FindingsPane::follow(const QUrl& address) {
    const auto& findings = m_workspace.moment().structure().findings;
    const int place = address.path().toInt();
    if (!QStringList{"open", "path", "evidence"}.contains(address.scheme()) ||
        place >= std::ssize(findings))
        return;
    const Finding finding = findings[place].value;
    if (address.scheme() == "evidence")
        return goToEvidence(m_workspace, finding);
    showOnGraph(m_workspace, finding);
    if (std::exchange(m_open, place) != place) {
        showFindings();
        scrollToAnchor(QStringLiteral("f%1").arg(place));
    }
}

void FindingsPane::explainEnd() {
    const State& state = m_workspace.moment().state();
    if ((!state.end && state.error() == nullptr) || std::exchange(m_hasExplainedEnd, true))
        return;
    const auto& findings = m_workspace.moment().structure().findings;
    m_open = causeOfEnd(state.error(), findings);
    if (m_open == noId)
        return;
    showFindings();
    scrollToAnchor(QStringLiteral("f%1").arg(m_open));
    if (m_mayTakeOverGraph())
        showOnGraph(m_workspace, Finding(findings[m_open].value));
}

} // namespace flowstep
