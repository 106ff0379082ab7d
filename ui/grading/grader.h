#pragma once

#include <QStringList>

namespace flowstep {

struct GradeRequest {
    enum class Format : std::uint8_t { Text, Json, Csv };

    QString lesson;
    QStringList submissions; ///< Programs, or recordings of what was done by hand.
    QStringList dataPaths;   ///< Files and folders that each run finds in its own folder.
    QString virtualenv;
    double seconds = 30;
    double patience = 30;
    int mebibytes = 2048;
    Format format = Format::Text;
};

/// `flowstep grade`: runs each submission, and judges it by the challenges of the teacher's lesson.
/// Gives the exit status, which is 0 whatever the marks are.
int grade(const QString& workerExecutable, const GradeRequest& request);

} // namespace flowstep
