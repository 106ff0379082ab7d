#pragma once

#include "ui/graph/graph_view.h"

#include <QLabel>

namespace flowstep {

/// The boxes round the selection, or with none round the middle of the view. Each is a link.
class Breadcrumbs final : public QLabel {
    Q_OBJECT

public:
    Breadcrumbs(Workspace& workspace, GraphView& view);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    const BoxItem* innermost() const;
    void follow(const QString& address);

    Workspace& m_workspace;
    GraphView& m_view;
};

} // namespace flowstep
