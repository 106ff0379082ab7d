#include "ui/window/start_page.h"

#include "ui/lessons/lesson.h"
#include "ui/window/program_chooser.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace flowstep {
namespace {

// In ems.
constexpr double sideWidth = 13;
constexpr double leastCardWidth = 17;

class Card final : public QPushButton {
public:
    Card(int number, const Lesson& lesson, const QString& picture, const QString& progress,
         const Theme& theme) {
        setObjectName("card");
        setAutoDefault(true);
        setCursor(Qt::PointingHandCursor);
        setAccessibleName(lesson.title());
        setAccessibleDescription((lesson.summary() + " " + progress).trimmed());
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(QMargins(1, 1, 1, 1) * theme.em(0.7));
        column->setSpacing(theme.em(0.25));
        auto* title = new QLabel(QStringLiteral("<span style='color:%1'>%2</span>&nbsp; %3")
                                     .arg(theme.color(Tone::Accent).name(), QString::number(number),
                                          lesson.title().toHtmlEscaped()));
        title->setFont(theme.font(1.08, QFont::DemiBold));
        auto* summary = new QLabel(lesson.summary());
        summary->setObjectName("note");
        auto* graph = new QLabel;
        QPixmap pixmap = QPixmap(picture).scaled(
            QSize(theme.em(leastCardWidth - 2.5), theme.em(5.5)) * devicePixelRatioF(),
            Qt::KeepAspectRatio, Qt::SmoothTransformation);
        pixmap.setDevicePixelRatio(devicePixelRatioF());
        graph->setPixmap(pixmap);
        graph->setAlignment(Qt::AlignCenter);
        graph->setFixedHeight(theme.em(5.8));
        graph->setStyleSheet("background: white; border-radius: 6px");
        auto* reached = new QLabel(progress, this);
        reached->setFont(theme.font(1, QFont::DemiBold));
        reached->setStyleSheet("color: " + theme.color(Tone::Done).name());
        reached->setHidden(progress.isEmpty());
        for (QLabel* label : {graph, title, summary, reached}) {
            label->setWordWrap(true);
            label->setAttribute(Qt::WA_TransparentForMouseEvents);
            column->addWidget(label);
        }
        column->addStretch();
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
    int heightForWidth(int width) const override { return layout()->totalHeightForWidth(width); }
};

QLabel* heading(const QString& text, const Theme& theme, double scale) {
    auto* label = new QLabel(text);
    label->setFont(theme.font(scale, QFont::DemiBold));
    return label;
}

} // namespace

StartPage::StartPage(Workspace& workspace, ProgramChooser& chooser, LessonProgress progress)
    : m_workspace(workspace), m_chooser(chooser), m_progress(progress) {
    setAccessibleName(tr("Start page"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    workspace.onFlush(this, Change::Theme, &StartPage::rebuild);
}

int StartPage::fittingColumns() const {
    const Theme& theme = m_workspace.theme();
    return std::clamp((width() - theme.em(sideWidth + 5)) / theme.em(leastCardWidth), 1, 4);
}

void StartPage::rebuild() {
    if (!isVisible())
        return;
    const Theme& theme = m_workspace.theme();
    m_columns = fittingColumns();
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins(theme.em(1.5), theme.em(0.8), theme.em(1.5), theme.em(0.8));
    row->setSpacing(theme.em(1.5));
    row->addWidget(makeSide());
    auto* gallery = new QGridLayout;
    row->addLayout(gallery, 1);
    gallery->setSpacing(theme.em(0.6));
    gallery->addWidget(heading(tr("Lessons"), theme, 1.3), 0, 0);
    const QStringList names = builtInLessons();
    for (int index = 0; index < names.size(); ++index) {
        const Lesson lesson(builtInLesson(names[index]).toStdString());
        auto* card =
            new Card(index + 1, lesson, ":/lessons/pictures/" + names[index].chopped(2) + "png",
                     m_progress.textOf(index, static_cast<int>(lesson.pages.size())), theme);
        connect(
            card, &QPushButton::clicked, this, [=, this] { m_chooser.openLesson(index); },
            Qt::QueuedConnection);
        gallery->addWidget(card, 1 + index / m_columns, index % m_columns);
        gallery->setColumnStretch(index % m_columns, 1);
    }
    gallery->setRowStretch(gallery->rowCount(), 1);
    setWidget(page);
    page->findChild<QPushButton*>("card")->setFocus();
}

QWidget* StartPage::makeSide() {
    constexpr qsizetype mostRecent = 8;
    const Theme& theme = m_workspace.theme();
    auto* side = new QWidget;
    side->setFixedWidth(theme.em(sideWidth));
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(theme.em(0.4));
    const auto add = [&](const QString& text, const char* style, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(style);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, act, Qt::QueuedConnection);
        column->addWidget(button);
        return button;
    };
    column->addWidget(heading("Flowstep", theme, 1.9));
    auto* motto = new QLabel(tr("See a TensorFlow 1 program run, one op at a time."));
    motto->setObjectName("note");
    motto->setWordWrap(true);
    column->addWidget(motto);
    column->addSpacing(theme.em(0.6));
    add(tr("New graph"), "entry", [this] { m_chooser.newGraph(); })->setIcon(theme.icon("build"));
    add(tr("New program"), "entry", [this] {
        m_chooser.newProgram();
    })->setIcon(theme.icon("line"));
    add(tr("Open a file…"), "entry", [this] {
        m_chooser.askForFile();
    })->setIcon(theme.icon("open"));
    if (!m_workspace.launch().program.isEmpty())
        add(tr("Go back (Esc)"), "entry", [this] {
            m_workspace.setMode(m_workspace.workMode());
        })->setIcon(theme.icon("back"));
    auto* pasting =
        new QLabel(tr("Or copy a listing from a tutorial, and paste it here with Ctrl+V."));
    pasting->setObjectName("note");
    pasting->setWordWrap(true);
    column->addWidget(pasting);
    column->addSpacing(theme.em(0.8));
    const QStringList recent = m_chooser.recentFiles().mid(0, mostRecent);
    if (!recent.isEmpty())
        column->addWidget(heading(tr("Recent files"), theme, 1.08));
    for (const QString& path : recent) {
        QString name = QFontMetrics(theme.font())
                           .elidedText(printable(QFileInfo(path).fileName()), Qt::ElideMiddle,
                                       theme.em(sideWidth - 1.5));
        add(name.replace('&', "&&"), "entry", [=, this] {
            m_chooser.openInPlace(path);
        })->setToolTip("<p>" + path.toHtmlEscaped());
    }
    column->addStretch();
    return side;
}

void StartPage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    rebuild();
}

void StartPage::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    // Not at once: a change of style resizes this while Qt walks a list of all widgets.
    if (const int columns = fittingColumns(); std::exchange(m_columns, columns) != columns)
        QMetaObject::invokeMethod(this, &StartPage::rebuild, Qt::QueuedConnection);
}

bool StartPage::event(QEvent* event) {
    const bool isKey =
        event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return QScrollArea::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress && !m_workspace.launch().program.isEmpty())
        m_workspace.setMode(m_workspace.workMode());
    return true;
}

} // namespace flowstep
