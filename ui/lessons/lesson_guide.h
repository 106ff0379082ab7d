#pragma once

#include "ui/lessons/claims.h"
#include "ui/lessons/page_steps.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// Keeps the page of a lesson and the step of its run together, whichever of them the user moves.
/// It tells of its changes as `Change::Lesson`.
class LessonGuide final : public QObject {
    Q_OBJECT

public:
    enum class Verdict : std::uint8_t { Open, Solved, Missed, ByOtherMeans };

    explicit LessonGuide(Workspace& workspace);

    /// Whether it has seen the text of this run.
    bool hasRead() const { return m_hasText; }
    bool hasLesson() const { return !m_lesson.pages.empty(); }
    const Lesson& lesson() const { return m_lesson; }
    int pageNumber() const { return m_page; }
    const Page& page() const { return m_lesson.pages.at(m_page); }
    /// Whether the run has come as far as the page tells.
    bool hasArrived() const;
    bool isTravelling() const { return m_goal.has_value(); }
    std::optional<int> guess() const;
    ClaimChecker claimChecker() const;
    Verdict verdict() const;

    /// Runs to the step of this page, or else turns to the next.
    void next();
    void previous();
    void turnTo(int page);
    /// Changes the page, and leaves the run where it is.
    void show(int page);
    /// For the program that has just been loaded, once its text has come.
    void startAt(int page);
    void choose(int choice);
    void restartChallenge();

private:
    void startOver();
    void follow();
    void takeUpText();
    int nearestPage(int page) const;
    void travelTo(int page);
    void travelOn();
    void pointAtNodes();

    Workspace& m_workspace;

    Lesson m_lesson;
    PageSteps m_steps;
    QString m_program;
    std::string m_firstText;
    bool m_hasText = false;
    int m_page = 0;
    std::map<int, int> m_guesses;
    std::optional<int> m_startPage;
    std::optional<int> m_goal; ///< The page to whose step the run is going.
    std::optional<std::size_t> m_knownWhenSent;
};

} // namespace flowstep
