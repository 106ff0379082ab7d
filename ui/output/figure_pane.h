#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QComboBox;

namespace flowstep {

/// The matplotlib figures drawn up to this step, one at a time.
class FigurePane final : public QWidget {
    Q_OBJECT

public:
    explicit FigurePane(const Workspace& workspace);

    const QPixmap& picture() const { return m_picture; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh(const Workspace& workspace, Changes changes);
    void showChosen();

    const Workspace& m_workspace;
    QComboBox* m_choices;
    EventNumber m_newest = 0;
    QPixmap m_picture;
};

} // namespace flowstep
