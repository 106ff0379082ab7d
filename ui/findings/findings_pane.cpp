#include "ui/findings/findings_pane.h"

#include "ui/workspace/wording.h"

namespace flowstep {
namespace {

QString describe(const Workspace& workspace, const Finding& finding) {
    constexpr int mostNodes = 4;
    const Moment& moment = workspace.moment();
    QStringList places;
    if (finding.line.isKnown())
        places << Selection::ofLine(finding.line).link(lineText(moment, finding.line));
    for (const NodeRef node : finding.nodes)
        if (moment.has(node) && places.size() <= mostNodes)
            places << Selection::ofNode(node).link(qt(moment.node(node).name));
    places.removeDuplicates();
    return QStringLiteral("<div><b style='color:%1'>%2</b> &nbsp;%3</div><div>%4</div>"
                          "<div style='margin-bottom:10px'>%5</div>")
        .arg(workspace.theme().color(Tone::Blocked).name(), qt(finding.code).toHtmlEscaped(),
             places.join(" · "), richText({finding.why}),
             FindingsPane::tr("<b>Fix:</b> %1").arg(richText({finding.fix})));
}

} // namespace

FindingsPane::FindingsPane(Workspace& workspace) : LinkedText(workspace) {
    setAccessibleName(tr("Findings"));
    workspace.onFlush(this, Change::Content, &FindingsPane::refresh);
}

void FindingsPane::refresh(const Workspace& workspace, Changes changes) {
    const auto findings = workspace.moment().soFar(workspace.moment().structure().findings);
    if (std::exchange(m_count, findings.size()) == findings.size() &&
        !changes.testAnyFlags(Change::Run | Change::Theme))
        return;
    QString html;
    for (const auto& [since, finding] : findings)
        html += describe(workspace, finding);
    display(html.isEmpty() ? tr("No mistake has been found so far.") : html);
}

} // namespace flowstep
