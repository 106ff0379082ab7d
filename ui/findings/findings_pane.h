#pragma once

#include "ui/widgets/linked_text.h"

namespace flowstep {

/// The mistakes that have come to light. One of them is open, with its evidence and its fix.
class FindingsPane final : public LinkedText {
    Q_OBJECT

public:
    /// When the program fails, the graph shows why if `mayTakeOverGraph` says so.
    FindingsPane(Workspace& workspace, std::function<bool()> mayTakeOverGraph);

private:
    void refresh(const Workspace& workspace, Changes changes);
    void showFindings();
    void follow(const QUrl& address);
    void explainEnd();

    Workspace& m_workspace;
    std::function<bool()> m_mayTakeOverGraph;
    std::vector<int> m_shown;
    int m_open = noId;
    bool m_hasExplainedEnd = false;
};

/// The places of those that have come to light by the step in view. One that links to an earlier
/// step stays when the cursor goes there, for as long as its op is in the graph.
std::vector<int> findingsInView(const Workspace& workspace);

} // namespace flowstep
