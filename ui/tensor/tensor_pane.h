#pragma once

#include "ui/tensor/tensor_statistics.h"
#include "ui/tensor/value_sources.h"

#include <QThreadPool>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace flowstep {

class TensorPicture;
class TensorTable;

/// One tensor in full. It asks the worker for what the recording does not hold.
class TensorPane final : public QWidget {
    Q_OBJECT

public:
    explicit TensorPane(Workspace& workspace);
    ~TensorPane() override { m_pool.waitForDone(); }

private:
    void arrange();
    void refresh();
    /// Takes up the value of `m_source`. With none, it shows what the summary has.
    void take(const Tensor& whole, const QString& whyPartial);
    void analyse();
    void display();
    void copy() const;
    void save();

    Workspace& m_workspace;
    QComboBox* m_sources;
    QLineEdit* m_index;
    QComboBox* m_kind;
    QCheckBox* m_showsChange;
    QLabel* m_facts;
    QStackedWidget* m_pages;
    TensorTable* m_table;
    TensorPicture* m_picture;

    ValueSource m_source{.address = {.step = noId}};
    Tensor m_previousOfSource; ///< Waits here until the worker has sent the value to go with it.

    bool m_wasLive = false;
    Tensor m_value;
    Tensor m_previous;
    Tensor m_shown; ///< The value, or its change.
    QString m_whyPartial;
    QString m_whyNotShown;
    TensorStatistics m_statistics;
    int m_analyses = 0;
    QThreadPool m_pool{this};
};

} // namespace flowstep
