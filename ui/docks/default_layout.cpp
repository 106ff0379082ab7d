#include "ui/docks/default_layout.h"

#include <QDockWidget>
#include <QMainWindow>

#include <array>

namespace flowstep {
namespace {

constexpr std::array sideSlots{Slot::LeftUpper, Slot::LeftLower, Slot::RightUpper,
                               Slot::RightLower};

/// In hundredths of the window's size.
struct Shares {
    int leftWidth;
    int rightWidth;
    std::array<int, sideSlots.size()> heights;
};

Shares sharesOf(Arrangement arrangement) {
    switch (arrangement) {
    case Arrangement::Program:
        return {33, 23, {66, 17, 61, 22}};
    case Arrangement::Graph:
        return {20, 21, {44, 39, 44, 39}};
    case Arrangement::Lesson:
        return {36, 22, {50, 35, 58, 27}};
    case Arrangement::Presenting:
        return {36, 20, {60, 25, 58, 27}};
    default:
        return {25, 22, {52, 33, 62, 23}};
    }
}

Qt::DockWidgetArea areaOf(Slot slot) {
    return slot == Slot::Bottom      ? Qt::BottomDockWidgetArea
           : slot <= Slot::LeftLower ? Qt::LeftDockWidgetArea
                                     : Qt::RightDockWidgetArea;
}

} // namespace

QDockWidget* frontOf(std::span<const Dock> docks, Slot slot, Arrangement arrangement) {
    QDockWidget* front = nullptr;
    for (const Dock& dock : docks)
        if (const Place place = dock.pane.placeIn(arrangement);
            place.slot == slot && (front == nullptr || place.tab == Tab::Front))
            front = dock.widget;
    return front;
}

int widthOf(Slot slot, Arrangement arrangement, const QMainWindow& window) {
    const Shares shares = sharesOf(arrangement);
    return window.width() *
           (areaOf(slot) == Qt::LeftDockWidgetArea ? shares.leftWidth : shares.rightWidth) / 100;
}

void layOutDocks(QMainWindow& window, std::span<const Dock> docks, Arrangement arrangement,
                 int bottomHeight) {
    for (const Dock& dock : docks) {
        dock.widget->setFloating(false);
        window.removeDockWidget(dock.widget);
    }
    const auto addFront = [&](Slot slot) {
        QDockWidget* front = frontOf(docks, slot, arrangement);
        window.addDockWidget(areaOf(slot), front);
        front->show();
        return front;
    };
    window.resizeDocks({addFront(Slot::Bottom)}, {bottomHeight}, Qt::Vertical);
    QList<QDockWidget*> fronts;
    QList<int> widths;
    QList<int> heights;
    for (const Slot slot : sideSlots) {
        if (frontOf(docks, slot, arrangement) == nullptr)
            continue;
        fronts << addFront(slot);
        widths << widthOf(slot, arrangement, window);
        heights << window.height() * sharesOf(arrangement).heights[static_cast<int>(slot)] / 100;
    }

    for (const Dock& dock : docks) {
        const Place place = dock.pane.placeIn(arrangement);
        if (QDockWidget* front = frontOf(docks, place.slot, arrangement); front != dock.widget)
            window.tabifyDockWidget(front, dock.widget);
        dock.widget->setVisible(isForAudience(arrangement) ? place.tab == Tab::Front
                                                           : place.tab != Tab::Closed);
    }
    for (QDockWidget* front : fronts)
        front->raise();
    window.resizeDocks(fronts, widths, Qt::Horizontal);
    window.resizeDocks(fronts, heights, Qt::Vertical);
}

} // namespace flowstep
