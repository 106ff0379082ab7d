#pragma once

#include "ui/control/linked_text.h"

namespace flowstep {

/// Each thread's calls of the user's own code, with their locals. The thread in view comes first.
class StackPane final : public LinkedText {
    Q_OBJECT

public:
    explicit StackPane(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QString stackText(const event::ThreadStack& stack) const;

    Workspace& m_workspace;
};

} // namespace flowstep
