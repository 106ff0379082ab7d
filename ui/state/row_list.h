#pragma once

#include "ui/state/row.h"

#include <QWidget>

namespace flowstep {

/// A heading and its rows, as tall as they need. With no rows it takes no room.
class RowList final : public QWidget {
    Q_OBJECT

public:
    using Source = std::vector<Row> (*)(const Workspace&);
    using Updater = std::function<void(const Workspace&, Changes, std::vector<Row>&)>;

    RowList(Workspace& workspace, const QString& heading, Source source);
    RowList(Workspace& workspace, const QString& heading, Updater update);

    const std::vector<Row>& rows() const { return m_rows; }
    QRect areaOf(std::size_t row) const;
    /// Where a click goes to one of the row's origins.
    QRectF originArea(std::size_t row, int origin) const;

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh(const Workspace& workspace, Changes changes);
    std::optional<std::pair<StepNumber, ThreadId>> originAt(QPointF point) const;
    QString tipAt(QPointF point) const;
    void layOutRows();
    QStringList linesBelow(const Row& row) const;
    bool hasRoomForNote(const Row& row) const;
    double textRoomOf(const Row& row) const;
    int heightOf(const Row& row) const;
    void paintRow(QPainter& painter, const Row& row, QRectF area) const;
    void paintFirstLine(QPainter& painter, const Row& row, QRectF line) const;

    Workspace& m_workspace;
    Updater m_update;
    std::vector<Row> m_rows;
    std::vector<int> m_tops; ///< Of each row, then the bottom of the last.
};

} // namespace flowstep
