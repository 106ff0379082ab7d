#pragma once

#include "ui/timeline/timeline.h"

#include <QScrollArea>

namespace flowstep {

/// The timeline, with a scroll bar once it has more lanes than the pane has room for.
class TimelinePane final : public QScrollArea {
public:
    explicit TimelinePane(Workspace& workspace) {
        setWidget(new Timeline(workspace));
        setWidgetResizable(true);
        setFocusPolicy(Qt::NoFocus);
        setMinimumHeight(30);
    }

    QSize sizeHint() const override { return {width(), widget()->minimumHeight()}; }
};

} // namespace flowstep
