#include "ui/lessons/claims.h"

#include "engine/recording/narrator.h"
#include "ui/theme/queue_picture.h"

#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>

namespace flowstep {
namespace {

bool isClaimKind(const QString& kind) {
    return QStringLiteral(
               "node scope ran skipped blocked closed hang finding value shape dtype name op after "
               "queue size printed error exit ops variables queues threads")
        .split(' ')
        .contains(kind);
}

} // namespace

void readMarkdown(QTextDocument& document, const QString& markdown) {
    document.setMarkdown(markdown,
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
}

std::vector<Claim> claimsIn(const QTextDocument& document) {
    std::vector<Claim> claims;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
            const QTextFragment link = piece.fragment();
            const QString address = link.charFormat().anchorHref();
            const QString title = link.charFormat().toolTip();
            if (isClaimKind(address.section(':', 0, 0)) && address.contains(':'))
                claims.push_back({address.section(':', 0, 0), address.section(':', 1),
                                  title.isEmpty() ? link.text() : title, link.position(),
                                  link.position() + link.length()});
        }
    return claims;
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
        for (const NodeId awaited : node.controlInputs)
            names << qt(m_moment.nameOf({ref.graph, awaited}));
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
