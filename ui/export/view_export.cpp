#include "ui/export/view_export.h"

#include "ui/export/dot_text.h"
#include "ui/files/whole_file.h"
#include "ui/graph/legend.h"
#include "ui/workspace/layer_words.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace flowstep {
namespace {

constexpr double margin = 12;

/// The kinds of layer that the scene shows.
std::vector<ColourKey::Entry> keyToLayers(const GraphScene& scene) {
    std::map<int, ColourKey::Entry> families;
    for (const BoxItem* item : scene.boxes())
        if (const int family = item->face().family; family != noId)
            families[family] = {familyText(family), scene.theme().kindColor(family)};
    std::vector<ColourKey::Entry> entries;
    entries.reserve(families.size());
    for (const auto& [family, entry] : families)
        entries.push_back(entry);
    return entries;
}

/// The scene, with a key below it. Colours that the user has chosen always get theirs.
class Sheet {
public:
    Sheet(GraphScene& scene, bool hasLegend)
        : m_scene(scene), m_picture({margin, margin}, scene.extent().size()),
          m_colours(scene.colours().entries()) {
        if (hasLegend && m_colours.empty())
            m_colours = keyToLayers(scene);
        for (const LinkItem* link : scene.links())
            if (hasLegend && link->isVisible())
                m_links.insert(link->kind());
        const double width =
            std::max(m_picture.width(), m_colours.empty() && m_links.empty() ? 0.0 : 480.0);
        m_key = {m_picture.bottomLeft(), QSizeF(width, 0)};
        m_key.setHeight(paintColourKey(nullptr, m_colours, m_key, scene.theme()) +
                        (m_links.empty() ? 0 : linkRow()));
    }

    QSize size() const { return {qRound(m_key.right() + margin), qRound(m_key.bottom() + margin)}; }

    void paint(QPaintDevice& device, double scale) const {
        QPainter painter(&device);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
        painter.scale(scale, scale);
        painter.fillRect(QRect({}, size()), m_scene.theme().surface());
        m_scene.setForFigure(true);
        m_scene.render(&painter, m_picture, m_scene.extent());
        m_scene.setForFigure(false);
        const double top =
            m_key.top() + paintColourKey(&painter, m_colours, m_key, m_scene.theme());
        paintLinkKey(painter, m_links, {m_key.left(), top, m_key.width(), linkRow()},
                     m_scene.theme());
    }

private:
    double linkRow() const { return m_scene.theme().em(1.6); }

    GraphScene& m_scene;
    QRectF m_picture;
    std::vector<ColourKey::Entry> m_colours;
    std::set<LinkKind> m_links;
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

QString exportScene(GraphScene& scene, const QString& path, bool hasLegend) {
    const QString format = QFileInfo(path).suffix().toLower();
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (format == "dot")
        bytes.write(dotText(scene).toUtf8());
    else
        (format == "svg"   ? writeSvg
         : format == "pdf" ? writePdf
                           : writePng)(Sheet(scene, hasLegend), bytes);
    return writeWhole(path, bytes.data());
}

} // namespace flowstep
