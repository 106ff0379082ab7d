#include "ui/findings/finding_view.h"

#include "ui/findings/findings_pane.h"

namespace flowstep {

void showOnGraph(Workspace& workspace, const Finding& finding) {
    const Moment& moment = workspace.moment();
    if (finding.nodes.empty() || !moment.has(finding.nodes.front()))
        return workspace.select(finding.line.isKnown() ? Selection::ofLine(finding.line)
                                                       : Selection());
    const NodeRef subject = finding.nodes.front();
    std::shared_ptr<Highlight> highlight;
    if (finding.path.size() > 1 && moment.has(finding.path.front()) &&
        moment.has(finding.path.back())) {
        const auto link = [&](NodeRef node) {
            return Selection::ofNode(node).link(qt(moment.nameOf(node)));
        };
        highlight = std::make_shared<Highlight>(
            Highlight{.graph = subject.graph,
                      .nodes = NodeSet(moment.nodeCount(subject.graph)),
                      .sentence = FindingsPane::tr("The path of <b>%1</b>, from %2 to %3.")
                                      .arg(qt(finding.code).toHtmlEscaped(),
                                           link(finding.path.front()), link(finding.path.back()))});
        for (const auto* nodes : {&finding.path, &finding.nodes})
            for (const NodeRef node : *nodes)
                if (node.graph == subject.graph && moment.has(node))
                    highlight->nodes[node.node] = true;
    }
    workspace.setViewOption(&ViewOptions::highlight, std::move(highlight));
    workspace.reveal(Selection::ofNode(subject));
}

void goToEvidence(Workspace& workspace, const Finding& finding) {
    StepNumber step = finding.step;
    const Moment then = workspace.recording().momentAt(step);
    const RunState& run = then.runOf(then.state().lastStep.thread);
    if (!finding.nodes.empty() && run.id != noId &&
        then.graphOf(run) == finding.nodes.front().graph)
        if (const OpStatus* status = then.statusIn(run, finding.nodes.front().node);
            status != nullptr && status->state >= event::OpState::Done)
            step = status->changedAt;
    workspace.travelTo(step);
    showOnGraph(workspace, finding);
}

} // namespace flowstep
