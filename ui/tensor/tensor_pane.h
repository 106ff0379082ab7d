#pragma once

#include "ui/tensor/tensor_view.h"
#include "ui/tensor/value_loader.h"
#include "ui/tensor/value_sources.h"

#include <QTimer>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;
class QToolButton;

namespace flowstep {

/// One tensor in full, alone or against one that is pinned.
class TensorPane final : public QWidget {
    Q_OBJECT
public:
    explicit TensorPane(Workspace& workspace);

    /// Whether it still waits for what it is to show.
    bool isBusy() const { return m_loader->isBusy(); }

private:
    struct Pinned {
        QString label;
        Tensor tensor;
        TensorStatistics statistics;
    };

    void setUpControls();
    void arrange();
    void refresh();
    void load();
    void take(LoadedValue value);
    void showKind();
    void display();
    void displayPinned(TensorDisplay& shown);
    QString factsText() const;
    void pin(bool isPinned);
    void jumpTo(std::optional<std::int64_t> offset);

    Workspace& m_workspace;
    ValueLoader* m_loader;
    QComboBox* m_sources;
    QSpinBox* m_item;
    QToolButton* m_pin;
    QToolButton* m_copy;
    QToolButton* m_save;
    QLineEdit* m_index;
    QComboBox* m_kind;
    QCheckBox* m_showsChange;
    QLabel* m_facts;
    QToolButton* m_toNan;
    QToolButton* m_toLeast;
    QToolButton* m_toMost;
    QWidget* m_pinRow;
    QLabel* m_pinLabel;
    QComboBox* m_comparison;
    TensorView* m_view;
    TensorView* m_pinnedView;
    QTimer m_patience{this};

    QString m_picked; ///< The label of the source that the user has picked from the list.
    ValueSource m_source;
    StepNumber m_sourceStep = noId; ///< Where the cursor was when that came into view.
    LoadedValue m_value;
    TensorLayout m_layout;
    bool m_hasOwnIndex = false; ///< The user has chosen the slice.
    std::optional<std::int64_t> m_marked;
    std::optional<Pinned> m_pinned;
};

} // namespace flowstep
