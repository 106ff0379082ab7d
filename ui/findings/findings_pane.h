#pragma once

#include "ui/control/linked_text.h"

namespace flowstep {

/// The mistakes that have come to light by this step.
class FindingsPane final : public LinkedText {
    Q_OBJECT

public:
    explicit FindingsPane(Workspace& workspace);

signals:
    void countChanged(int count);

private:
    void refresh();
    QString describe(const Finding& finding) const;

    Workspace& m_workspace;
    int m_count = noId;
};

} // namespace flowstep
