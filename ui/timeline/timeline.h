#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

#include <array>

namespace flowstep {

/// A lane for each thread, and a plot for each queue, loss and scalar variable, over the steps. A
/// click or a drag moves the cursor, and Ctrl with the wheel zooms.
class Timeline final : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Workspace& workspace);

    double xOf(StepNumber step) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Track {
        QString label;
        QRectF area; ///< Right of its label.
        Selection target;
        const History::Lane* lane = nullptr;
        const History::Series* series = nullptr;
        const Curve* loss = nullptr;
    };

    /// All that decides the picture, in whole pixels.
    struct Look {
        QStringList labels;
        std::size_t points = 0;
        Selection selection;
        Theme theme;
        std::array<qint64, 4> places{};
        bool operator==(const Look&) const = default;
    };

    void refresh();
    /// They point into the recording, so they must not outlast the event at hand.
    std::vector<Track> tracks() const;
    double labelWidth() const { return m_workspace.theme().em(8); }
    double stepAt(double x) const;
    void paintLane(QPainter& painter, const Track& track) const;
    /// Each entry of the series has a step and a value.
    void paintSeries(QPainter& painter, const Track& track, const auto& series) const;
    void paintHandOvers(QPainter& painter, const std::vector<Track>& tracks) const;

    Workspace& m_workspace;
    double m_first = 0; ///< The steps in sight.
    double m_span = 1;
    bool m_isZoomed = false;
    Look m_look;
};

} // namespace flowstep
