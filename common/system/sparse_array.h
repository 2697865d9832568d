// An array that takes memory only for the pages that are in use.
#pragma once

#include <array>
#include <memory>
#include <vector>

namespace rb {

template <class T>
class SparseArray {
public:
    // An element that was never set is T{}.
    const T& get(std::size_t index) const {
        const std::size_t page = index / page_size;
        return page < pages_.size() && pages_[page] ? (*pages_[page])[index % page_size] : unset;
    }

    T& operator[](std::size_t index) {
        const std::size_t page = index / page_size;
        if (page >= pages_.size()) pages_.resize(page + 1);
        if (!pages_[page]) pages_[page] = std::make_unique<Page>();
        return (*pages_[page])[index % page_size];
    }

    bool empty() const { return pages_.empty(); }
    void clear() { pages_.clear(); }

private:
    static constexpr std::size_t page_size = 256;
    using Page = std::array<T, page_size>;

    static constexpr T unset{};
    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace rb
