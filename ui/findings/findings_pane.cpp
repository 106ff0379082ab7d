#include "ui/findings/findings_pane.h"

namespace flowstep {

FindingsPane::FindingsPane(Workspace& workspace) : LinkedText(workspace), m_workspace(workspace) {
    setAccessibleName(tr("Findings"));
    connect(&workspace, &Workspace::changed, this, &FindingsPane::refresh);
    connect(&workspace, &Workspace::themeChanged, this, [this] { m_count = noId; });
}

void FindingsPane::refresh() {
    const auto findings = m_workspace.moment().soFar(m_workspace.moment().structure().findings);
    if (std::exchange(m_count, static_cast<int>(findings.size())) == findings.size())
        return;
    QString html;
    for (const auto& [since, finding] : findings)
        html += describe(finding);
    display(html.isEmpty() ? tr("No mistake has been found so far.") : html);
    emit countChanged(m_count);
}

QString FindingsPane::describe(const Finding& finding) const {
    constexpr int mostNodes = 4;
    const Moment& moment = m_workspace.moment();
    QStringList places;
    if (finding.line.isKnown())
        places << Selection::ofLine(finding.line).link(lineText(moment, finding.line));
    for (const NodeRef node : finding.nodes)
        if (moment.has(node) && places.size() <= mostNodes)
            places << Selection::ofNode(node).link(qt(moment.node(node).name));
    places.removeDuplicates();
    return QStringLiteral("<div><b style='color:%1'>%2</b> &nbsp;%3</div><div>%4</div>"
                          "<div style='margin-bottom:10px'>%5</div>")
        .arg(m_workspace.theme().color(Tone::Blocked).name(), qt(finding.code).toHtmlEscaped(),
             places.join(" · "), richText({finding.why}),
             tr("<b>Fix:</b> %1").arg(richText({finding.fix})));
}

} // namespace flowstep
