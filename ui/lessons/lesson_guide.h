#pragma once

#include "ui/lessons/challenge.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/lessons/page_steps.h"
#include "ui/workspace/workspace.h"

namespace flowstep {

/// Those that the page's claims are about.
std::vector<NodeRef> nodesOfPage(const Page& page, const ClaimChecker& checker,
                                 const Moment& moment);

/// Keeps the page of a lesson and the step of its run together, whichever of them the user moves.
/// It tells of its changes as `Change::Lesson`.
class LessonGuide final : public QObject {
    Q_OBJECT

public:
    /// How far the user has come.
    struct Place {
        int page = 0;
        std::map<int, int> guesses;
    };

    LessonGuide(Workspace& workspace, LessonProgress progress);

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
    /// For a prediction that has arrived. An edit for a later challenge does not change the answer.
    bool isRight(int choice) const;
    Judgement judgement() const { return judge(page(), m_workspace.moment(), m_firstText); }
    bool showsHint() const { return m_hintedPage == m_page; }
    /// The program before any attempt at a challenge.
    const std::string& firstText() const { return m_firstText; }
    bool isEdited() const;
    /// Its place among the lessons that come with Flowstep, or -1.
    int builtInIndex() const { return m_builtInIndex; }
    Place place() const { return {m_page, m_guesses}; }

    /// Runs to the step of this page, or else turns to the next.
    void next();
    void previous();
    void turnTo(int page);
    /// Changes the page, and leaves the run where it is.
    void show(int page);
    /// For the program that has just been loaded, once its text has come.
    void startAt(Place place);
    void choose(int choice);
    void restartChallenge();
    void showHint();

signals:
    void builtInWanted(int index);

private:
    void startOver();
    void follow();
    void takeUpText();
    int nearestPage(int page) const;
    void travelTo(int page);
    void travelOn();
    void pointAtNodes();
    void noteAnswer();

    Workspace& m_workspace;
    LessonProgress m_progress;

    Lesson m_lesson;
    PageSteps m_steps;
    QString m_program;
    std::string m_firstText;
    bool m_hasText = false;
    int m_page = 0;
    std::map<int, int> m_guesses;
    std::map<int, std::set<int>> m_rightChoices; ///< As the first text has had them.
    int m_hintedPage = -1;
    int m_builtInIndex = -1;
    std::optional<int> m_startPage;
    std::optional<int> m_goal; ///< The page to whose step the run is going.
    std::optional<std::size_t> m_knownWhenSent;
};

} // namespace flowstep
