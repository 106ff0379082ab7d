#pragma once

#include "ui/training/chart_grid.h"
#include "ui/training/log_folder.h"

#include <set>

class QComboBox;
class QLabel;
class QScrollArea;
class QToolButton;

namespace flowstep {

/// How the training goes: its curves, and the controls that choose among them.
class TrainingPane final : public QWidget {
    Q_OBJECT

public:
    explicit TrainingPane(Workspace& workspace);

    /// Shows the summaries in that folder, as one more topic.
    void openLog(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool showsLog() const;
    Topic topic() const;
    void showTopic();
    void refreshControls();

    Workspace& m_workspace;
    ChartGrid* m_grid;
    QScrollArea* m_scroll;
    QComboBox* m_topics;
    QToolButton* m_logarithmic;
    QToolButton* m_colours;
    QToolButton* m_wholeSpan;
    QToolButton* m_save;
    QLabel* m_damage;
    /// Gradients and updates differ by powers of ten from one layer to the next.
    std::set<Topic> m_logarithmicTopics{Topic::Gradients, Topic::Updates};
    std::unique_ptr<LogFolder> m_log;
};

} // namespace flowstep
