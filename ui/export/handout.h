#pragma once

#include "ui/export/handout_picture.h"
#include "ui/lessons/lesson.h"
#include "ui/state/row.h"

#include <QJsonArray>

namespace flowstep {

inline constexpr StepNumber mostHandoutSteps = 5000;

/// A web page that steps through runs of one program, and needs nothing but itself. It moves the
/// workspace's cursor, and draws with the view.
class Handout final : public QObject {
    Q_OBJECT

public:
    struct Link {
        QString text;
        QString address;
    };

    /// To hear of a recording's bookmarks, it must be there before that is loaded.
    Handout(Workspace& workspace, GraphView& view);

    /// The run that the workspace has, from that step on. The lesson is about the first run.
    void addRun(StepNumber first);
    bool hasScheduleChallenge() const;
    /// Runs the program under each.
    void addSchedules(const QStringList& schedules);
    QByteArray page(const QList<Link>& links = {}) const;

private:
    std::vector<StepNumber> stepsToShow(StepNumber first) const;
    QJsonObject stepAtCursor(int picture);
    int listOf(const std::vector<Row>& rows);
    int sentenceAtCursor();
    QJsonArray files() const;

    Workspace& m_workspace;
    GraphView& m_view;
    SharedPieces m_shared;
    QHash<QString, int> m_sentences;
    Lesson m_lesson;
    std::string m_text;
    QString m_title;
    QJsonArray m_files;
    QJsonArray m_pages;
    QJsonArray m_bookmarks;
    QJsonArray m_runs;
};

/// Those that `flowstep explore` finds for the workspace's program, one for each outcome.
QStringList schedulesOf(const Workspace& workspace);

/// Fills in a page of `resources/handout`, whose policy then lets only that script run.
QByteArray webPage(const QString& name, const QJsonObject& data);

} // namespace flowstep
