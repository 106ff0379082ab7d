#pragma once

#include "engine/graph/dataset_services.h"
#include "engine/protocol/ids.h"

#include <map>

namespace flowstep {

class Session;

/// Lends threads to the datasets of one session, and records what their stages hold.
class SessionDatasets final : public DatasetServices {
public:
    explicit SessionDatasets(Session& session) : m_session(session) {}

    std::unique_ptr<DataThread> startThread(std::function<void()> work) override;
    std::unique_ptr<StageReporter> reporterFor(const Node& stage, QueueLayout layout) override;
    bool isDirected() const override;

private:
    Session& m_session;
    /// By stage: the ids of the passes that are over, which later ones take up.
    std::map<NodeId, std::shared_ptr<std::vector<QueueId>>> m_spareIds;
};

} // namespace flowstep
