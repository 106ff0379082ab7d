#pragma once

#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace flowstep {

struct Outcome {
    int status = -1; ///< Negative if it crashed or did not end.
    QString out;
    QString err;
};

/// An empty folder in which to run the `flowstep` command, as a user would.
class Terminal {
public:
    Terminal();

    /// Gives the file's path. Makes the folders that are missing.
    QString write(const QString& name, const QByteArray& text) const;
    Outcome flowstep(const QStringList& words) const;
    /// Runs the text as program.py.
    Outcome run(const QByteArray& program, const QStringList& words = {}) const;

    /// A command that is to run `flowstep`, whose words follow its own.
    QStringList wrapper;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

private:
    QTemporaryDir m_folder;
};

QByteArray contentsOf(const QString& path);

} // namespace flowstep

#define VERIFY_HAS(text, part) QVERIFY2((text).contains(part), qPrintable(text))
