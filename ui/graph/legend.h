#pragma once

#include "ui/graph/colour_key.h"
#include "ui/layout/outline.h"

#include <QWidget>
#include <set>

namespace flowstep {

class GraphView;
class Workspace;

/// Paints swatches with their names, in as many rows as the width needs. Returns their height.
/// With no painter it only measures.
double paintColourKey(QPainter* painter, const std::vector<ColourKey::Entry>& entries,
                      const QRectF& area, const Theme& theme);
/// Paints a sample of each of those kinds of line with its meaning, as far as one row holds them.
void paintLinkKey(QPainter& painter, const std::set<LinkKind>& kinds, const QRectF& row,
                  const Theme& theme);

/// What each badge of an op, and each kind of edge, means.
std::vector<std::pair<Mark, QString>> markMeanings();
std::vector<std::pair<LinkKind, QString>> linkMeanings();

/// What the kinds of line mean.
class LinkLegend final : public QWidget {
    Q_OBJECT

public:
    explicit LinkLegend(const Workspace& workspace) : m_workspace(workspace) {}

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Workspace& m_workspace;
};

/// What the colours mean. With none it takes no room.
class ColourLegend final : public QWidget {
    Q_OBJECT

public:
    ColourLegend(const Workspace& workspace, const GraphView& view);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }

private:
    void refresh();

    const Workspace& m_workspace;
    const GraphView& m_view;
};

} // namespace flowstep
