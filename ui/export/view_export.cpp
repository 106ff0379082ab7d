#include "ui/export/view_export.h"

#include "ui/export/dot_text.h"
#include "ui/files/whole_file.h"
#include "ui/graph/legend.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace flowstep {
namespace {

constexpr double margin = 12;

/// The scene, with the key to its colours below it.
class Sheet {
public:
    explicit Sheet(GraphScene& scene)
        : m_scene(scene), m_picture({margin, margin}, scene.extent().size()) {
        const double width =
            std::max(m_picture.width(), scene.colours().entries().empty() ? 0.0 : 480.0);
        m_key = {m_picture.bottomLeft(), QSizeF(width, 0)};
        m_key.setHeight(paintColourKey(nullptr, scene.colours(), m_key, scene.theme()));
    }

    QSize size() const { return {qRound(m_key.right() + margin), qRound(m_key.bottom() + margin)}; }

    void paint(QPaintDevice& device, double scale) const {
        QPainter painter(&device);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
        painter.scale(scale, scale);
        painter.fillRect(QRect({}, size()), m_scene.theme().surface());
        m_scene.render(&painter, m_picture, m_scene.extent());
        paintColourKey(&painter, m_scene.colours(), m_key, m_scene.theme());
    }

private:
    GraphScene& m_scene;
    QRectF m_picture;
    QRectF m_key;
};

void writeSvg(const Sheet& page, QIODevice& out) {
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setSize(page.size());
    svg.setViewBox(QRect({}, page.size()));
    svg.setTitle("Flowstep");
    svg.setDescription({});
    page.paint(svg, 1);
}

void writePdf(const Sheet& page, QIODevice& out) {
    // Readers refuse a page of over 200 inches. Past that, more units go into each inch.
    constexpr double mostInches = 199;
    QPdfWriter pdf(&out);
    pdf.setResolution(std::max(
        96, qRound(std::ceil(std::max(page.size().width(), page.size().height()) / mostInches))));
    pdf.setPageSize(QPageSize(QSizeF(page.size()) / pdf.resolution(), QPageSize::Inch, {},
                              QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setCreator("Flowstep");
    page.paint(pdf, 1);
}

void writePng(const Sheet& page, QIODevice& out) {
    constexpr double mostPixels = 32e6;
    constexpr double longestSide = 30'000;
    const QSizeF size = page.size();
    const double scale = std::min({2.0, std::sqrt(mostPixels / size.width() / size.height()),
                                   longestSide / std::max(size.width(), size.height())});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    page.paint(image, scale);
    image.save(&out, "PNG");
}

} // namespace

bool isPictureName(const QString& path) {
    return QStringList{"svg", "png", "pdf", "dot"}.contains(QFileInfo(path).suffix().toLower());
}

QString exportScene(GraphScene& scene, const QString& path) {
    const QString format = QFileInfo(path).suffix().toLower();
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (format == "dot")
        bytes.write(dotText(scene).toUtf8());
    else
        (format == "svg" ? writeSvg : format == "pdf" ? writePdf : writePng)(Sheet(scene), bytes);
    return writeWhole(path, bytes.data());
}

} // namespace flowstep
