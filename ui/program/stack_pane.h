#pragma once

#include "ui/widgets/linked_text.h"

namespace flowstep {

/// Each thread's calls of the user's own code, with their locals. The thread in view comes first.
class StackPane final : public LinkedText {
    Q_OBJECT

public:
    explicit StackPane(Workspace& workspace);

private:
    void refresh(const Workspace& workspace);
};

} // namespace flowstep
