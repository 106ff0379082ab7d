#pragma once

#include "engine/sketch/kinds.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace flowstep {

/// Every type of block, to search and to pick or drag: the teaching set, then all ops by family.
class Palette final : public QWidget {
    Q_OBJECT

public:
    Palette(const Workspace& workspace, const sketch::Kinds& kinds);

    void beginSearch();

signals:
    void picked(const std::string& type);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void addHeading(const QString& text);
    void addEntry(const OpType& kind);
    void pick();

    const Workspace& m_workspace;
    const sketch::Kinds& m_kinds;
    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_explanation;
};

} // namespace flowstep
