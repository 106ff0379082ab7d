#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QPushButton;

namespace flowstep {

/// The buttons that end the present hang or wait, and let the program go on.
class RemedyBar final : public QWidget {
    Q_OBJECT

public:
    enum class Remedy : std::uint8_t { StartRunners, RequestStop, Enqueue, Dequeue, Close, Skip };
    using Remedies = std::vector<Remedy>;

    RemedyBar(Workspace& workspace, QWidget* parent);

    static Remedies remediesFor(const Diagnosis& diagnosis, const State& state);
    /// With none it is hidden.
    void offer(const Remedies& remedies);

private:
    void choose(Remedy remedy);
    void apply(Remedy remedy);

    Workspace& m_workspace;
    std::map<Remedy, QPushButton*> m_buttons;
};

} // namespace flowstep
