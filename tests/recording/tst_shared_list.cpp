#include "engine/recording/shared_list.h"

#include <QRandomGenerator>
#include <QTest>

#include <map>

using namespace flowstep;

namespace {

std::vector<int> elementsOf(const SharedList<int>& list) {
    std::vector<int> elements;
    std::ranges::copy(list, std::back_inserter(elements));
    return elements;
}

} // namespace

class TestSharedList : public QObject {
    Q_OBJECT

private slots:
    void itActsAsAVectorAndNoCopySeesALaterChange() {
        QRandomGenerator random(0);
        SharedList<int> list;
        std::vector<int> plain;
        std::vector<std::pair<SharedList<int>, std::vector<int>>> copies;
        for (int change = 0; change < 6000; ++change) {
            const int size = static_cast<int>(plain.size());
            const bool grows = size == 0 || random.bounded(10) < (change / 700 % 2 == 0 ? 8 : 2);
            const int last = grows ? size : size - 1;
            const int place = std::array{0, last, random.bounded(last + 1)}[random.bounded(3)];
            if (change % 2500 == 2499) {
                list.reset(change % 200);
                plain.assign(change % 200, 0);
            } else if (grows) {
                list.insert(place, change);
                plain.insert(plain.begin() + place, change);
            } else if (random.bounded(4) == 0) {
                list.edit(place) = plain[place] = change;
            } else {
                QCOMPARE(list.take(place), plain[place]);
                plain.erase(plain.begin() + place);
            }
            if (change % 37 == 0)
                copies.emplace_back(list, plain);
        }
        for (const auto& [copy, expected] : copies)
            QCOMPARE(elementsOf(copy), expected);
    }

    void aCopyOwnsOnlyWhatHasChanged() {
        SharedList<int> list;
        list.reset(100'000);
        const SharedList<int> before = list;
        QCOMPARE(list.countBeyond(before), 0);
        list.insert(list.size() - 1, list.take(0));
        QVERIFY(list.countBeyond(before) > 0 && list.countBeyond(before) < 200);
        QCOMPARE(before.countBeyond({}), 100'000);
    }

    void aMapKeepsItsKeysInOrder() {
        QRandomGenerator random(0);
        SharedMap<int, int> map;
        std::map<int, int> plain;
        for (int change = 0; change < 3000; ++change) {
            const int key = random.bounded(400);
            const SharedMap<int, int> before = map;
            const int old = plain.contains(key) ? plain[key] : -1;
            if (old >= 0 && random.bounded(3) == 0)
                QCOMPARE(*map.take(key), plain.extract(key).mapped());
            else
                map.edit(key) = plain[key] = change;
            QCOMPARE(before.find(key) != nullptr ? *before.find(key) : -1, old);
        }
        QVERIFY(std::ranges::equal(map, plain, [](const auto& entry, const auto& expected) {
            return entry.first == expected.first && *entry.second == expected.second;
        }));
    }
};

QTEST_APPLESS_MAIN(TestSharedList)
#include "tst_shared_list.moc"
