#pragma once

#include "ui/workspace/workspace.h"

#include <QTreeWidget>

namespace flowstep {

/// A model's totals, inputs, outputs, signatures and layers, with what each layer costs.
class SummaryPane final : public QTreeWidget {
    Q_OBJECT

public:
    explicit SummaryPane(Workspace& workspace);

private:
    void refresh(const Workspace& workspace, Changes changes);
    void addTotals();
    QTreeWidgetItem* addSection(const QString& title);
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QStringList& left,
                            const QStringList& right);
    void addTensor(QTreeWidgetItem* parent, const QString& name, Port port);
    void addSignatures();
    void addLayers(QTreeWidgetItem* parent, int scope);
    void follow(QTreeWidgetItem* item);
    void chooseToRun(const event::Signature& signature);

    Workspace& m_workspace;
    std::shared_ptr<const Hierarchy> m_shown; ///< The window's own, which changes with the graph.
    std::shared_ptr<const Hierarchy> m_layers;
    std::map<QTreeWidgetItem*, NodeId> m_tensors;
    std::map<QTreeWidgetItem*, int> m_boxes;
    std::map<QTreeWidgetItem*, event::Signature> m_signatures;
};

} // namespace flowstep
