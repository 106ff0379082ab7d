#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace flowstep {

/// A value that its copies share, until one of them is edited.
template <class T>
class Shared {
public:
    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }
    T& edit() {
        if (m_value.use_count() > 1)
            m_value = std::make_shared<T>(*m_value);
        return *m_value;
    }

private:
    std::shared_ptr<T> m_value = std::make_shared<T>();
};

/// A list that shares its elements with its copies, block by block. So a copy is quick however
/// long it is, and takes memory only for the blocks that change afterwards.
template <class T>
class SharedList {
public:
    struct Iterator {
        // NOLINTBEGIN(readability-identifier-naming)
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        // NOLINTEND(readability-identifier-naming)

        const SharedList* list = nullptr;
        std::size_t index = 0;

        const T& operator*() const { return (*list)[index]; }
        Iterator& operator++() { return ++index, *this; }
        Iterator operator++(int) { return {list, index++}; }
        bool operator==(const Iterator&) const = default;
    };

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, m_size}; }
    const T& operator[](std::size_t index) const {
        index += m_dropped;
        return (*m_blocks[index / blockLength])[index % blockLength];
    }
    T& edit(std::size_t index) {
        index += m_dropped;
        return m_blocks[index / blockLength].edit()[index % blockLength];
    }

    /// Makes it so many elements that have their default.
    void reset(std::size_t size) {
        m_dropped = 0;
        m_size = size;
        m_blocks.resize((size + blockLength - 1) / blockLength);
        for (Block& block : m_blocks) {
            block.edit().assign(std::min(size, blockLength), T());
            size -= block->size();
        }
    }
    /// It moves the elements on the shorter side.
    void insert(std::size_t index, T value) {
        if (index < m_size / 2) {
            growAtFront();
            for (std::size_t place = 0; place < index; ++place)
                edit(place) = std::move(edit(place + 1));
        } else {
            growAtBack();
            for (std::size_t place = m_size - 1; place > index; --place)
                edit(place) = std::move(edit(place - 1));
        }
        edit(index) = std::move(value);
    }
    /// Likewise.
    T take(std::size_t index) {
        T taken = std::move(edit(index));
        if (index < m_size / 2) {
            for (; index > 0; --index)
                edit(index) = std::move(edit(index - 1));
            shrinkAtFront();
        } else {
            for (; index + 1 < m_size; ++index)
                edit(index) = std::move(edit(index + 1));
            shrinkAtBack();
        }
        return taken;
    }

    std::size_t blockCount() const { return m_blocks.size(); }
    /// How many elements it does not share with the other.
    std::size_t countBeyond(const SharedList& other) const {
        std::vector<const void*> shared;
        shared.reserve(other.m_blocks.size());
        for (const Block& block : other.m_blocks)
            shared.push_back(&*block);
        std::sort(shared.begin(), shared.end());
        std::size_t count = 0;
        for (const Block& block : m_blocks)
            if (!std::binary_search(shared.begin(), shared.end(), &*block,
                                    std::less<const void*>()))
                count += block->size();
        return count;
    }

private:
    using Block = Shared<std::vector<T>>;
    static constexpr std::size_t blockLength = 64;

    void growAtFront() {
        if (m_dropped == 0) {
            m_blocks.emplace(m_blocks.begin())->edit().resize(blockLength);
            m_dropped = blockLength;
        }
        --m_dropped;
        ++m_size;
    }
    void growAtBack() {
        if ((m_dropped + m_size++) % blockLength == 0)
            m_blocks.emplace_back();
        m_blocks.back().edit().emplace_back();
    }
    void shrinkAtFront() {
        --m_size;
        if (++m_dropped == blockLength) {
            m_blocks.erase(m_blocks.begin());
            m_dropped = 0;
        }
    }
    void shrinkAtBack() {
        m_blocks.back().edit().pop_back();
        if ((m_dropped + --m_size) % blockLength == 0)
            m_blocks.pop_back();
    }

    std::vector<Block> m_blocks;
    std::size_t m_dropped = 0; ///< The places at the start of the first block that are not in use.
    std::size_t m_size = 0;
};

/// Likewise, in the order of its keys. It is quickest if they come in that order.
template <class Key, class T>
class SharedMap {
public:
    using Entry = std::pair<Key, Shared<T>>;

    std::size_t size() const { return m_entries.size(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    /// Null if there is none.
    const T* find(Key key) const {
        const std::size_t place = placeOf(key);
        return isAt(place, key) ? &*m_entries[place].second : nullptr;
    }
    /// Adds it if there is none.
    T& edit(Key key) {
        const std::size_t place = placeOf(key);
        if (!isAt(place, key))
            m_entries.insert(place, {key, {}});
        return m_entries.edit(place).second.edit();
    }
    /// There must be one.
    Shared<T> take(Key key) { return m_entries.take(placeOf(key)).second; }

    std::size_t countBeyond(const SharedMap& other) const {
        return m_entries.countBeyond(other.m_entries);
    }

private:
    std::size_t placeOf(Key key) const {
        std::size_t low = 0;
        for (std::size_t high = size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (m_entries[middle].first < key)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }
    bool isAt(std::size_t place, Key key) const {
        return place < size() && m_entries[place].first == key;
    }

    SharedList<Entry> m_entries;
};

} // namespace flowstep
