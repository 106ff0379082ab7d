#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QLabel;

namespace flowstep {

/// Tells in words what the step did, and where in the recording it is.
class SentenceBar final : public QWidget {
    Q_OBJECT

public:
    explicit SentenceBar(Workspace& workspace);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void applyTheme();
    void placeLabels();
    void refresh();
    QString sentence() const;
    QString stepSentence() const;
    QString stopSentence(const event::Stopped& stop) const;
    QString fileSentence() const;
    QString placeText() const;
    QString statusText() const;
    Mark mark() const;

    const Workspace& m_workspace;
    QLabel* m_sentence;
    QLabel* m_position;
    int m_placeWidth = 0; ///< The widest so far, so that the sentence keeps its place.
};

} // namespace flowstep
