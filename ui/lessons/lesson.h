#pragma once

#include "engine/protocol/breakpoint.h"

#include <QCoreApplication>

#include <optional>

namespace flowstep {

enum class Role : std::uint8_t { Tell, Predict, Try, Challenge };

struct Page {
    Role role = Role::Tell;
    QString text;        ///< Markdown. For a prediction, the question.
    QStringList choices; ///< Each has a claim that says whether it is right.
    QString answer;
    /// It is about the step before the program reaches this line, or ends. 0 if it runs no code.
    int limitLine = 0;
    int line = 0;                    ///< Of its own marker.
    std::optional<Breakpoint> until; ///< Or about this, if that comes sooner.
    QString means;                   ///< Of a challenge: "edit", "schedule" or "hand".
    std::optional<int> startPage;    ///< A challenge begins where that page ends.
    QString problem;                 ///< A setting that makes no sense.

    /// It stays in view wherever the user takes the run.
    bool isExercise() const { return role == Role::Try || role == Role::Challenge; }
};

/// The pages of a program with Markdown cells. Another program has none.
struct Lesson {
    Lesson() = default;
    /// A page that the language lacks comes as it was first written.
    explicit Lesson(std::string_view program, const QString& language = windowLanguage());

    /// As in a cell's `lang`.
    static QString windowLanguage();
    QString title() const;
    /// The first paragraph.
    QString summary() const;

    std::vector<Page> pages;
    std::vector<int> codeLines;
    /// From first to last, those of the Markdown and of the markers.
    std::vector<std::pair<int, int>> textLines;

    Q_DECLARE_TR_FUNCTIONS(Lesson)
};

/// The names of the files of the lessons that come with Flowstep, in order.
QStringList builtInLessons();
QByteArray builtInLesson(const QString& name);

} // namespace flowstep
