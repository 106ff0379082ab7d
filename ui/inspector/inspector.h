#pragma once

#include "ui/widgets/linked_text.h"

namespace flowstep {

/// All about the selection, or else about the op of this step.
class Inspector final : public LinkedText {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

private:
    void refresh(const Workspace& workspace);
};

} // namespace flowstep
