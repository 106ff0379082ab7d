#pragma once

#include "engine/recording/moment.h"

#include <QCoreApplication>

class QTextDocument;

namespace flowstep {

/// What a link in a lesson says about the run, such as `[7](value:total)`.
struct Claim {
    QString kind;
    QString subject;
    QString stated; ///< The link's title, or else its text.
    int begin = 0;  ///< Its place in the document.
    int end = 0;

    QString address() const { return kind + ":" + subject; }
};

/// HTML in it stays text.
void readMarkdown(QTextDocument& document, const QString& markdown);
std::vector<Claim> claimsIn(const QTextDocument& document);
std::vector<Claim> claimsIn(const QString& markdown);
/// The links that are written as claims, but are of no known kind.
std::vector<Claim> unknownClaimsIn(const QString& markdown);

/// Holds claims against a step.
class ClaimChecker {
    Q_DECLARE_TR_FUNCTIONS(ClaimChecker)

public:
    /// What was printed counts from after that event.
    ClaimChecker(const Moment& moment, EventNumber since) : m_moment(moment), m_since(since) {}

    bool confirms(const Claim& claim) const;
    bool confirmsAllOf(const QString& markdown) const;
    /// What the run has in the place of the stated value. Empty for a claim that states none.
    QString actual(const Claim& claim) const;
    /// A sentence on how the run differs from a claim that it does not confirm.
    QString objection(const Claim& claim) const;
    /// By its Python name, or else by its name in the graph.
    NodeRef nodeOf(const Claim& claim) const;

private:
    std::optional<bool> isSo(const Claim& claim) const;
    QString actualOfNode(const QString& kind, NodeRef ref, int output) const;
    std::vector<NodeRef> awaitedBy(NodeRef ref) const;
    bool awaitsAll(NodeRef ref, const QString& names) const;
    QString printed(const QString& line) const;
    QString error() const;

    const Moment& m_moment;
    EventNumber m_since;
};

} // namespace flowstep
