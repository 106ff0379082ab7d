#include "ui/explore/graph_questions.h"

#include "engine/recording/graph_queries.h"
#include "ui/workspace/wording.h"

#include <algorithm>

namespace flowstep {
namespace {

QString linkTo(const Workspace& workspace, NodeId node) {
    const NodeRef ref{workspace.graph(), node};
    return Selection::ofNode(ref).link(qt(workspace.moment().nameOf(ref)));
}

QString subjectOf(const Workspace& workspace, const std::vector<NodeId>& nodes) {
    if (nodes.size() == 1)
        return linkTo(workspace, nodes[0]);
    return workspace.selection().kind == Selection::Kind::Scope
               ? "<b>" + qt(workspace.selection().scope).toHtmlEscaped() + "</b>"
               : Workspace::tr("these %1 ops").arg(countText(nodes.size()));
}

/// `wording` has blanks for the subject, the count of the nodes, and that of the graph's.
Highlight counted(const Workspace& workspace, const std::vector<NodeId>& subject, NodeSet nodes,
                  const QString& wording, bool isolates) {
    const QString sentence =
        wording.arg(subjectOf(workspace, subject), countText(std::ranges::count(nodes, true)),
                    countText(nodes.size()));
    return {workspace.graph(), std::move(nodes), isolates, sentence};
}

/// Items flow through a queue, though no edge leads from its enqueues to its dequeues.
NodeSet tracedThroughQueues(const Workspace& workspace, std::vector<NodeId> starts,
                            bool isUpstream) {
    const Moment& moment = workspace.moment();
    std::vector<QueueUsers> queues;
    for (const auto& [since, queue] : moment.soFar(moment.graph(workspace.graph()).queues)) {
        QueueUsers& users =
            queues.emplace_back(usersOfQueue(moment, workspace.index(), queue.node));
        users.consumers.push_back(queue.node);
    }
    for (;;) {
        NodeSet nodes = isUpstream ? Needs(moment, workspace.graph(), starts).nodes()
                                   : downstreamOf(workspace.index(), starts);
        const auto crossed = std::erase_if(queues, [&](const QueueUsers& users) {
            const auto& nearEnd = isUpstream ? users.consumers : users.producers;
            const bool isReached =
                std::ranges::any_of(nearEnd, [&](NodeId op) -> bool { return nodes[op]; });
            if (isReached)
                std::ranges::copy(isUpstream ? users.producers : users.consumers,
                                  std::back_inserter(starts));
            return isReached;
        });
        if (crossed == 0)
            return nodes;
    }
}

std::vector<NodeId> chainInRun(const Workspace& workspace, NodeId node) {
    const Moment& moment = workspace.moment();
    const RunState& run = moment.runOf(workspace.thread());
    if (moment.graphOf(run) != workspace.graph() || !moment.statusIn(run, node))
        return {};
    const event::PlanMade& plan = moment.structure().plans[run.plan];
    std::vector<NodeId> wanted = plan.targets;
    for (const Port& fetch : plan.fetches)
        wanted.push_back(fetch.node);
    return Needs(moment, plan.graph, wanted, plan.feeds).chainTo(node);
}

QString chainText(const Workspace& workspace, const std::vector<NodeId>& chain) {
    constexpr std::size_t shownAtEachEnd = 3;
    QString text = Workspace::tr("The run asks for %1").arg(linkTo(workspace, chain[0]));
    for (std::size_t place = 1; place < chain.size(); ++place) {
        const std::size_t skipped = chain.size() - std::min(chain.size(), 2 * shownAtEachEnd);
        if (place == shownAtEachEnd && skipped > 1) {
            place += skipped;
            text += Workspace::tr(", which through %1 more ops needs %2")
                        .arg(countText(skipped), linkTo(workspace, chain[place]));
            continue;
        }
        const auto& inputs = workspace.moment().node({workspace.graph(), chain[place - 1]}).inputs;
        const bool isData = std::ranges::count(inputs, chain[place], &Port::node) > 0;
        text += (isData ? Workspace::tr(", which takes %1") : Workspace::tr(", which waits for %1"))
                    .arg(linkTo(workspace, chain[place]));
    }
    return text + ".";
}

} // namespace

Highlight traceUpstream(const Workspace& workspace) {
    const std::vector<NodeId> nodes = workspace.selectedNodes();
    return counted(workspace, nodes, tracedThroughQueues(workspace, nodes, true),
                   Workspace::tr("Upstream from %1: %2 of %3 ops."), false);
}

Highlight traceDownstream(const Workspace& workspace) {
    const std::vector<NodeId> nodes = workspace.selectedNodes();
    return counted(workspace, nodes, tracedThroughQueues(workspace, nodes, false),
                   Workspace::tr("Downstream from %1: %2 of %3 ops."), false);
}

Highlight whatWouldRun(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    std::vector<NodeId> nodes = workspace.selectedNodes();
    if (nodes.empty())
        nodes = workspace.runSetup().fetchedNodes(moment, workspace.index());
    const Needs needs(moment, workspace.graph(), nodes,
                      workspace.runSetup().chosenFeeds(moment, workspace.index()));
    return counted(workspace, nodes, needs.nodes(),
                   Workspace::tr("A fetch of %1 would run %2 of %3 ops."), true);
}

Highlight whyItRuns(const Workspace& workspace) {
    const Moment& moment = workspace.moment();
    const GraphId graph = workspace.graph();
    const NodeId node = workspace.selectedNodes().back();
    const std::vector<NodeId> fetches =
        workspace.runSetup().fetchedNodes(moment, workspace.index());
    std::vector<NodeId> chain = chainInRun(workspace, node);
    if (chain.empty())
        chain = Needs(moment, graph, fetches,
                      workspace.runSetup().chosenFeeds(moment, workspace.index()))
                    .chainTo(node);
    if (chain.empty()) {
        const bool hasRun = !fetches.empty() || moment.runOf(workspace.thread()).id != noId;
        return {.graph = graph,
                .sentence = (hasRun ? Workspace::tr("%1 does not run: no fetch needs it.")
                                    : Workspace::tr("Nothing is fetched yet, so %1 does not run."))
                                .arg(linkTo(workspace, node))};
    }
    NodeSet nodes(moment.nodeCount(graph));
    for (const NodeId link : chain)
        nodes[link] = true;
    return {graph, std::move(nodes), true, chainText(workspace, chain)};
}

} // namespace flowstep
