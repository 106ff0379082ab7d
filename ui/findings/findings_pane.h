#pragma once

#include "ui/widgets/linked_text.h"

namespace flowstep {

/// The mistakes that have come to light by this step.
class FindingsPane final : public LinkedText {
    Q_OBJECT

public:
    explicit FindingsPane(Workspace& workspace);

private:
    void refresh(const Workspace& workspace, Changes changes);

    std::size_t m_count = 0;
};

} // namespace flowstep
