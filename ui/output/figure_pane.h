#pragma once

#include "ui/control/workspace.h"

#include <QWidget>

class QComboBox;

namespace flowstep {

/// The matplotlib figures drawn up to this step, one at a time.
class FigurePane final : public QWidget {
    Q_OBJECT

public:
    explicit FigurePane(Workspace& workspace);

    const QPixmap& picture() const { return m_picture; }

signals:
    /// There is a figure where there was none.
    void filled();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void showChosen();

    Workspace& m_workspace;
    QComboBox* m_choices;
    EventNumber m_newest = 0;
    QPixmap m_picture;
};

} // namespace flowstep
