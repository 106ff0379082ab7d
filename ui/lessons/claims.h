#pragma once

#include "engine/recording/moment.h"

#include <QString>

class QTextDocument;

namespace flowstep {

/// What a link in a lesson says about the run, such as `[7](value:total)`.
struct Claim {
    QString kind;
    QString subject;
    QString stated; ///< The link's title, or else its text.
    int begin = 0;  ///< Its place in the document.
    int end = 0;
};

/// HTML in it stays text.
void readMarkdown(QTextDocument& document, const QString& markdown);
std::vector<Claim> claimsIn(const QTextDocument& document);
std::vector<Claim> claimsIn(const QString& markdown);

/// Holds claims against a step.
class ClaimChecker {
public:
    /// What was printed counts from after that event.
    ClaimChecker(const Moment& moment, EventNumber since) : m_moment(moment), m_since(since) {}

    bool confirms(const Claim& claim) const;
    bool confirmsAllOf(const QString& markdown) const;
    /// What the run has in the place of the stated value. Empty for a claim that states none.
    QString actual(const Claim& claim) const;
    /// By its Python name, or else by its name in the graph.
    NodeRef nodeOf(const Claim& claim) const;

private:
    std::optional<bool> isSo(const Claim& claim) const;
    QString actualOfNode(const QString& kind, NodeRef ref, int output) const;
    QString printed(const QString& line) const;
    QString error() const;

    const Moment& m_moment;
    EventNumber m_since;
};

} // namespace flowstep
