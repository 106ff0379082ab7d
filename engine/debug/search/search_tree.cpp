#include "engine/debug/search/search_tree.h"

#include <algorithm>

namespace flowstep::search {

/// The part of a trial that no earlier one shares.
struct SearchTree::Path {
    std::shared_ptr<Path> parent;
    int first = 0;  ///< The place of its first point.
    int branch = 0; ///< The id of the move before that.
    std::vector<int> ids;
    std::vector<Point> points;
};

const std::shared_ptr<SearchTree::Path>& SearchTree::ownerOf(const std::shared_ptr<Path>& path,
                                                             int place) {
    const std::shared_ptr<Path>* owner = &path;
    while (place < (*owner)->first)
        owner = &(*owner)->parent;
    return *owner;
}

SearchTree::Job SearchTree::takeJob() {
    const Wanted wanted = std::move(m_wanted.back());
    m_wanted.pop_back();
    Job job{.path = wanted.path};
    if (wanted.path == nullptr)
        return job;
    job.assignment.sleepers = wanted.path->points[wanted.place - wanted.path->first].sleepers;
    std::vector<int>& opening = job.assignment.opening;
    opening.resize(wanted.place + 1);
    opening.back() = wanted.id;
    int end = wanted.place;
    for (const Path* path = wanted.path.get(); path != nullptr; path = path->parent.get()) {
        std::copy_n(path->ids.begin(), end - path->first, opening.begin() + path->first);
        end = path->first - 1;
        if (end >= 0)
            opening[end] = path->branch;
    }
    return job;
}

void SearchTree::report(const Job& job, const Trial& trial) {
    m_isExact &= trial.isExact;
    const std::vector<int>& opening = job.assignment.opening;
    const auto first = static_cast<int>(opening.size());
    if (std::ssize(trial.moves) < std::max(first, 1))
        return;
    const auto sleeperAt = [&](int place) {
        return Sleeper{trial.moves[place].id,
                       std::make_shared<Footprint>(trial.moves[place].footprint)};
    };
    const auto path = std::make_shared<Path>(Path{job.path, first});
    std::vector<Sleeper> sleepers = job.assignment.sleepers;
    if (job.path != nullptr) {
        path->branch = opening.back();
        job.path->points[first - 1 - job.path->first].sleepers.push_back(sleeperAt(first - 1));
        wakeSleepers(sleepers, trial.moves[first - 1].footprint);
    }
    int last = noId;
    for (const Race& race : trial.races)
        last = std::max(last, race.at);
    for (int place = first; place <= last; ++place) {
        path->ids.push_back(trial.moves[place].id);
        path->points.push_back({sleepers});
        path->points.back().sleepers.push_back(sleeperAt(place));
        wakeSleepers(sleepers, trial.moves[place].footprint);
    }
    for (const Race& race : trial.races)
        want(ownerOf(path, race.at), race);
}

void SearchTree::want(const std::shared_ptr<Path>& path, const Race& race) {
    Point& point = path->points[race.at - path->first];
    for (const int id : race.openers)
        if (std::ranges::count(point.wanted, id) +
                std::ranges::count(point.sleepers, id, &Sleeper::id) >
            0)
            return;
    point.wanted.push_back(race.openers.front());
    m_wanted.push_back({path, race.at, race.openers.front()});
}

} // namespace flowstep::search
