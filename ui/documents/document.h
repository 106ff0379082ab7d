#pragma once

#include <QObject>

namespace flowstep {

/// Something that the user edits, and the file that it is kept in.
class Document : public QObject {
    Q_OBJECT

public:
    /// An untitled one has a path too, in a temporary folder.
    Document(QString path, bool isUntitled);

    const QString& path() const { return m_path; }
    bool isUntitled() const { return m_isUntitled; }
    virtual bool isModified() const = 0;
    /// For a file dialog.
    virtual QString filter() const = 0;

    // These give the reason why they failed, or nothing.
    /// Takes up what the file holds now. That can be undone.
    QString load();
    /// Replaces the file whole, or not at all.
    QString saveAs(const QString& path);

    /// Whether another program has written the file since it was loaded, saved or overlooked.
    bool hasChangedOnDisk() const;
    void overlookDisk();

    /// All of it as UTF-8, for a worker to run or for after a crash.
    virtual QByteArray snapshot() const = 0;
    /// As an edit. Throws on what is no snapshot.
    virtual void restore(const QByteArray& snapshot) = 0;

signals:
    void changed();
    /// A field that is being typed in must hand over its text now.
    void typingMustEnd();

protected:
    // These throw, naming the cause.
    virtual QByteArray encoded() const = 0;
    virtual void decode(const QByteArray& bytes) = 0;
    virtual void markSaved() = 0;

private:
    QString m_path;
    bool m_isUntitled;
    QByteArray m_onDisk;
};

} // namespace flowstep
