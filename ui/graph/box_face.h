#pragma once

#include "engine/recording/layer_facts.h"
#include "ui/graph/colour_key.h"
#include "ui/layout/outline.h"

namespace flowstep {

/// What a box says whatever runs, and the room that it needs. So firing an op moves nothing.
struct BoxFace {
    QString title;    ///< Its Python names, or else its label.
    QString subtitle; ///< What it is.
    QSizeF size;
    std::vector<ColourKey::Share> shares;
    // Only a layer has these.
    QString detail; ///< Its shape and its parameters.
    QString repeats;
    int family = noId; ///< Of its kind.
};

BoxFace faceOf(const Moment& moment, const Outline& outline, const Box& box, const Theme& theme);
BoxFace faceOfLayer(const Moment& moment, const Outline& outline, const Box& box,
                    const LayerFacts& layer, const Theme& theme);

/// The scene is drawn at one text size, and the view scales it.
inline Theme sceneTheme(const Theme& theme) {
    return {theme.isDark, 16, theme.isHighContrast};
}
inline QFont titleFont(const Theme& theme) {
    return theme.font(1.06, QFont::DemiBold);
}
inline QFont subtitleFont(const Theme& theme) {
    return theme.font(0.88);
}

inline QFont variableFont(const Theme& theme) {
    return theme.codeFont(1, QFont::Bold);
}
inline QFont badgeFont(const Theme& theme) {
    return theme.codeFont(0.88, QFont::Bold);
}

} // namespace flowstep
