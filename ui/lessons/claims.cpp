#include "ui/lessons/claims.h"

#include "engine/formats/lesson_cells.h"
#include "engine/recording/narrator.h"
#include "ui/theme/queue_picture.h"

#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>
#include <set>

namespace flowstep {
namespace {

bool isClaimKind(const QString& kind) {
    return QStringLiteral(
               "node scope ran skipped blocked closed hang finding value shape dtype name op after "
               "queue size printed error exit ops variables queues threads")
        .split(' ')
        .contains(kind);
}

std::vector<Claim> linksIn(const QTextDocument& document) {
    std::vector<Claim> links;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
            const QTextFragment link = piece.fragment();
            const QString address = link.charFormat().anchorHref();
            const QString title = link.charFormat().toolTip();
            if (address.contains(':'))
                links.push_back({address.section(':', 0, 0), address.section(':', 1),
                                 title.isEmpty() ? link.text() : title, link.position(),
                                 link.position() + link.length()});
        }
    return links;
}

} // namespace

void readMarkdown(QTextDocument& document, const QString& markdown) {
    document.setMarkdown(markdown,
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
}

std::vector<Claim> claimsIn(const QTextDocument& document) {
    std::vector<Claim> claims = linksIn(document);
    std::erase_if(claims, [](const Claim& link) { return !isClaimKind(link.kind); });
    return claims;
}

std::vector<Claim> unknownClaimsIn(const QString& markdown) {
    QTextDocument document;
    readMarkdown(document, markdown);
    std::vector<Claim> links = linksIn(document);
    std::erase_if(links, [](const Claim& link) {
        return isClaimKind(link.kind) || formats::isLinkScheme(link.kind.toStdString()) ||
               link.subject.startsWith("//") || link.kind.contains('/');
    });
    return links;
}

std::vector<Claim> claimsIn(const QString& markdown) {
    QTextDocument document;
    readMarkdown(document, markdown);
    return claimsIn(document);
}

bool ClaimChecker::confirms(const Claim& claim) const {
    return isSo(claim).value_or(actual(claim).simplified() == claim.stated.simplified());
}

bool ClaimChecker::confirmsAllOf(const QString& markdown) const {
    const std::vector<Claim> claims = claimsIn(markdown);
    return !claims.empty() &&
           std::ranges::all_of(claims, [this](const Claim& claim) { return confirms(claim); });
}

NodeRef ClaimChecker::nodeOf(const Claim& claim) const {
    const State& state = m_moment.state();
    const std::string name = claim.subject.toStdString();
    if (const auto bound = state.names.find(name);
        bound != state.names.end() && bound->second.value.graph == state.graph &&
        bound->second.value.kind <= event::SubjectKind::Queue)
        return {state.graph, bound->second.value.id};
    for (NodeId node = 0; node < m_moment.nodeCount(state.graph) && claim.kind != "scope"; ++node)
        if (m_moment.node({state.graph, node}).name == name)
            return {state.graph, node};
    return {};
}

/// Nothing for a claim that states a value.
std::optional<bool> ClaimChecker::isSo(const Claim& claim) const {
    const State& state = m_moment.state();
    const std::string subject = claim.subject.toStdString();
    if (claim.kind == "hang")
        return state.diagnosis && state.diagnosis->code == subject;
    if (claim.kind == "finding")
        return std::ranges::any_of(
            m_moment.soFar(m_moment.structure().findings),
            [&](const Stamped<Finding>& found) { return found.value.code == subject; });
    if (claim.kind == "scope") {
        for (NodeId node = 0; node < m_moment.nodeCount(state.graph); ++node)
            if (m_moment.node({state.graph, node}).name.starts_with(subject + '/'))
                return true;
        return false;
    }
    const NodeRef ref = nodeOf(claim);
    const bool exists = m_moment.has(ref);
    const RunState& run = m_moment.runOf(mainThreadId);
    const OpStatus* status = exists ? m_moment.statusIn(run, ref.node) : nullptr;
    if (claim.kind == "node")
        return exists;
    if (claim.kind == "after")
        return exists && awaitsAll(ref, claim.stated);
    if (claim.kind == "ran")
        return status != nullptr && status->state == event::OpState::Done;
    if (claim.kind == "skipped")
        return exists && run.id != noId &&
               (status == nullptr || status->state == event::OpState::Dead);
    if (claim.kind == "closed") {
        const QueueState* queue = exists ? m_moment.queue(state.session, ref.node) : nullptr;
        return queue != nullptr && queue->isClosed;
    }
    if (claim.kind != "blocked")
        return std::nullopt;
    return std::ranges::any_of(state.queues, [&](const QueueState& queue) {
        return std::ranges::any_of(queue.waiters, [&](const event::Waiter& waiter) {
            return m_moment.nodeOf(waiter.actor) == ref;
        });
    });
}

QString ClaimChecker::actual(const Claim& claim) const {
    const State& state = m_moment.state();
    if (claim.kind == "printed")
        return printed(claim.subject);
    if (claim.kind == "error")
        return error();
    if (claim.kind == "exit")
        return state.end ? QString::number(state.end->exitStatus) : QString();
    if (claim.kind == "ops")
        return QString::number(m_moment.nodeCount(state.graph));
    if (claim.kind == "variables")
        return QString::number(m_moment.soFar(m_moment.graph(state.graph).variables).size());
    if (claim.kind == "queues")
        return QString::number(m_moment.soFar(m_moment.graph(state.graph).queues).size());
    if (claim.kind == "threads")
        return QString::number(std::ranges::count_if(state.threads, [](const ThreadState& thread) {
            return thread.now.activity != event::Activity::Ended;
        }));
    const NodeRef ref = nodeOf(claim);
    const auto bound = state.names.find(claim.subject.toStdString());
    return m_moment.has(ref)
               ? actualOfNode(claim.kind, ref,
                              bound == state.names.end() ? 0 : bound->second.value.output)
               : QString();
}

QString ClaimChecker::actualOfNode(const QString& kind, NodeRef ref, int output) const {
    const event::NodeAdded& node = m_moment.node(ref);
    const SessionId session = m_moment.state().session;
    if (kind == "name" || kind == "op")
        return qt(kind == "name" ? node.name : node.type);
    if (kind == "after") {
        QStringList names;
        for (const NodeRef awaited : awaitedBy(ref))
            names << qt(m_moment.nameOf(awaited));
        return names.join(", ");
    }
    if (node.queue && (kind == "queue" || kind == "size")) {
        const QueueState* queue = m_moment.queue(session, ref.node);
        return kind == "queue" ? QueuePicture(m_moment, *node.queue, queue).itemsText()
                               : QString::number(queue != nullptr ? queue->items.size() : 0);
    }
    if (output < 0 || output >= node.outputs.size())
        return {};
    if (kind == "shape")
        return qt(toString(node.outputs[output].shape));
    if (kind == "dtype")
        return qt(toString(node.outputs[output].dtype));
    const VariableState* variable = m_moment.variable(session, ref.node);
    const ValueSummary* value =
        variable != nullptr ? &variable->value
                            : m_moment.valueIn(m_moment.runOf(mainThreadId), {ref.node, output});
    return kind == "value" && value != nullptr ? qt(briefText(m_moment.current(*value)))
                                               : QString();
}

/// The control inputs of the op, and of all that it needs.
std::vector<NodeRef> ClaimChecker::awaitedBy(NodeRef ref) const {
    std::set<NodeRef> awaited;
    std::set<NodeId> seen{ref.node};
    for (std::vector pending{ref.node}; !pending.empty();) {
        const event::NodeAdded& node = m_moment.node({ref.graph, pending.back()});
        pending.pop_back();
        std::vector<NodeId> sources = node.controlInputs;
        for (const NodeId control : sources)
            awaited.insert({ref.graph, control});
        for (const Port input : node.inputs)
            sources.push_back(input.node);
        std::ranges::copy_if(sources, std::back_inserter(pending),
                             [&](NodeId source) { return seen.insert(source).second; });
    }
    return {awaited.begin(), awaited.end()};
}

bool ClaimChecker::awaitsAll(NodeRef ref, const QString& names) const {
    const std::vector<NodeRef> awaited = awaitedBy(ref);
    return std::ranges::all_of(names.split(','), [&](const QString& name) {
        return std::ranges::count(awaited, nodeOf({"node", name.trimmed()})) > 0;
    });
}

QString ClaimChecker::objection(const Claim& claim) const {
    constexpr qsizetype longest = 120;
    const QString& name = claim.subject;
    const QMap<QString, QString> ofProgram{{"printed", tr("What was printed")},
                                           {"error", tr("The error")},
                                           {"exit", tr("The exit status")},
                                           {"ops", tr("The number of ops")},
                                           {"variables", tr("The number of variables")},
                                           {"queues", tr("The number of queues")},
                                           {"threads", tr("The number of threads")}};
    if (claim.kind == "hang" || claim.kind == "finding")
        return tr("Flowstep has not reported %1.").arg(name);
    if (!ofProgram.contains(claim.kind) && !m_moment.has(nodeOf(claim)))
        return tr("There is no %1.").arg(name);
    if (claim.kind == "after")
        return tr("No control edge makes %1 wait for %2.").arg(name, claim.stated);
    const QMap<QString, QString> denials{{"ran", tr("%1 did not run.")},
                                         {"skipped", tr("%1 was not left out of a run.")},
                                         {"blocked", tr("%1 is not blocked.")},
                                         {"closed", tr("%1 is not closed.")}};
    if (denials.contains(claim.kind))
        return denials[claim.kind].arg(name);
    const QMap<QString, QString> ofNode{
        {"value", tr("The value of %1")}, {"shape", tr("The shape of %1")},
        {"dtype", tr("The dtype of %1")}, {"name", tr("The name of %1")},
        {"op", tr("The op type of %1")},  {"queue", tr("The content of %1")},
        {"size", tr("The size of %1")}};
    const QString what =
        ofNode.contains(claim.kind) ? ofNode[claim.kind].arg(name) : ofProgram[claim.kind];
    const QString found = actual(claim).left(longest);
    if (claim.kind == "queue" && found.isEmpty())
        return tr("%1 should hold %2, but is empty.").arg(name, claim.stated);
    return found.isEmpty() ? tr("%1 should be %2, but there is none.").arg(what, claim.stated)
                           : tr("%1 should be %2, but is %3.").arg(what, claim.stated, found);
}

/// That line, counted from 1, or else all of them.
QString ClaimChecker::printed(const QString& line) const {
    std::string text;
    for (const auto& [since, piece] : m_moment.structure().printed)
        if (since > m_since && since <= m_moment.state().events &&
            piece.stream == event::Stream::Output)
            text += piece.text;
    return line.isEmpty() ? qt(text).simplified() : qt(text).split('\n').value(line.toInt() - 1);
}

QString ClaimChecker::error() const {
    if (const auto& end = m_moment.state().end; end && end->error)
        return qt(end->error->type);
    const RunState& run = m_moment.runOf(mainThreadId);
    return run.end && run.end->failure ? qt(exceptionName(run.end->failure->code)) : QString();
}

} // namespace flowstep
