// Who last used each cell of a region. A cell is as small as the region's narrowest access.
#pragma once

#include <memory>

#include "compute/simulator/observers/ordering.h"

namespace gx::sim {

class History {
 public:
  /// Two readers are enough: the latest, and the one that is least likely to be waited for. So for atomics.
  enum Layer : std::uint8_t { writer, reader, far_reader, updater, far_updater, layers };

  /// Comes before an access of that size. Returns how many cells it covers.
  int prepare_for(int bytes) {
    const int shift = std::countr_zero(static_cast<unsigned>(bytes));
    if (shift < shift_) refine(shift);
    return bytes >> shift_;
  }
  [[nodiscard]] std::size_t cell_at(std::int64_t offset) const { return offset >> shift_; }

  [[nodiscard]] const Touch& get(Layer layer, std::size_t cell) const {
    static constexpr Touch nobody;
    const Pages& pages = pages_[layer];
    return cell / page_cells < pages.size() && pages[cell / page_cells]
               ? (*pages[cell / page_cells])[cell % page_cells]
               : nobody;
  }

  void set(Layer layer, std::size_t cell, const Touch& touch) {
    Pages& pages = pages_[layer];
    if (cell / page_cells >= pages.size()) pages.resize(cell / page_cells + 1);
    auto& page = pages[cell / page_cells];
    if (!page) page = std::make_unique<Page>(), bytes_ += sizeof(Page);
    (*page)[cell % page_cells] = touch;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  static constexpr std::size_t page_cells = 256;
  using Page = std::array<Touch, page_cells>;
  using Pages = std::vector<std::unique_ptr<Page>>;

  void refine(int shift) {
    const History coarse = std::exchange(*this, {});
    shift_ = shift;
    for (const Layer layer : {writer, reader, far_reader, updater, far_updater}) {
      const int split = coarse.shift_ - shift;
      for (std::size_t cell = 0; cell < coarse.pages_[layer].size() * page_cells << split; ++cell) {
        if (const Touch& touch = coarse.get(layer, cell >> split); touch.time != 0) set(layer, cell, touch);
      }
    }
  }

  int shift_ = 5;
  std::array<Pages, layers> pages_;
  std::size_t bytes_ = 0;
};

}  // namespace gx::sim
