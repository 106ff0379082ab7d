#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

#include <functional>

namespace flowstep {

/// The fetches that the user has chosen, and a field for each feed that they need.
class SetupForm final : public QWidget {
    Q_OBJECT

public:
    explicit SetupForm(Workspace& workspace);

private:
    /// All that the rows depend on. The values are not part of it, so typing rebuilds nothing.
    struct Version {
        std::vector<std::string> fetches;
        std::set<RunSetup::TensorName> fed;
        GraphId graph = noId;
        EventNumber changedAt = 0;
        Theme theme;
        bool operator==(const Version&) const = default;
    };

    void refresh();
    void addLabel(const QString& text, const char* style);
    /// With no `drop` it cannot be taken off the list.
    void addName(NodeRef node, const QString& text, const std::function<void(RunSetup&)>& drop);
    void addFeed(Port port);

    Workspace& m_workspace;
    std::optional<Version> m_version;
    QWidget* m_rows = nullptr;
};

} // namespace flowstep
