#include "engine/tensor/philox.h"

namespace flowstep {
namespace {

constexpr std::uint32_t low(std::uint64_t value) {
    return static_cast<std::uint32_t>(value);
}
constexpr std::uint32_t high(std::uint64_t value) {
    return low(value >> 32);
}

} // namespace

Philox::Block Philox::block(std::uint64_t index) const {
    Block counter{low(index), high(index), low(m_seed2), high(m_seed2)};
    std::uint32_t key0 = low(m_seed);
    std::uint32_t key1 = high(m_seed);
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t p = std::uint64_t{0xD2511F53} * counter[0];
        const std::uint64_t q = std::uint64_t{0xCD9E8D57} * counter[2];
        counter = {high(q) ^ counter[1] ^ key0, low(q), high(p) ^ counter[3] ^ key1, low(p)};
        key0 += 0x9E3779B9;
        key1 += 0xBB67AE85;
    }
    return counter;
}

std::uint32_t Philox::nextWord() {
    if (m_wordsUsed == m_words.size()) {
        m_words = block(m_nextBlock++);
        m_wordsUsed = 0;
    }
    return m_words[m_wordsUsed++];
}

Philox Philox::reserve(std::uint64_t blocks) {
    m_wordsUsed = m_words.size();
    Philox reserved = *this;
    m_nextBlock += blocks;
    return reserved;
}

} // namespace flowstep
