// Blocks, and groups of lanes within a warp.
#pragma once

#define GX_LACKING(what) __attribute__((unavailable("The simulator lacks " what)))

namespace cooperative_groups {

/// Any group: the whole block, or these lanes of a warp.
class thread_group {
 public:
  GX_DEVICE thread_group(unsigned lanes, unsigned size, unsigned rank)
      : __lanes(lanes), __size(size), __rank(rank) {}
  GX_DEVICE unsigned size() const { return __size; }
  GX_DEVICE unsigned num_threads() const { return __size; }
  GX_DEVICE unsigned thread_rank() const { return __rank; }
  GX_DEVICE void sync() const { __lanes == 0 ? __syncthreads() : __syncwarp(__lanes); }

  unsigned __lanes, __size, __rank;
};

class thread_block {
 public:
  GX_DEVICE static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  GX_DEVICE static unsigned num_threads() { return size(); }
  GX_DEVICE static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  GX_DEVICE static dim3 thread_index() { return threadIdx; }
  GX_DEVICE static dim3 group_index() { return blockIdx; }
  GX_DEVICE static dim3 group_dim() { return blockDim; }
  GX_DEVICE static dim3 dim_threads() { return blockDim; }
  GX_DEVICE static void sync() { __syncthreads(); }
  GX_DEVICE operator thread_group() const { return {0, size(), thread_rank()}; }
};
GX_DEVICE thread_block this_thread_block() { return {}; }

class grid_group {
 public:
  GX_DEVICE static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  GX_DEVICE static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  GX_DEVICE static unsigned long long size() { return num_blocks() * thread_block::size(); }
  GX_DEVICE static unsigned long long num_threads() { return size(); }
  GX_DEVICE static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __device__ static void sync() GX_LACKING("barriers for the whole grid");
};
GX_DEVICE grid_group this_grid() { return {}; }

GX_DEVICE unsigned __lane() { return thread_block::thread_rank() % 32; }

/// What tiles and coalesced groups share. A `Group` says which lane has each rank.
template <class Group>
class __lane_group : public thread_group {
 public:
  using thread_group::thread_group;
  GX_DEVICE void sync() const { __syncwarp(__lanes); }

  template <class T>
  GX_DEVICE T shfl(T value, unsigned rank) const {
    const int lane = static_cast<const Group*>(this)->__lane_of(rank % __size);
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (unsigned& word : words) word = __shfl_sync(__lanes, word, lane);
    __builtin_memcpy(&value, words, sizeof value);
    return value;
  }
  template <class T>
  GX_DEVICE T shfl_down(T value, unsigned by) const {
    return shfl(value, __rank + by < __size ? __rank + by : __rank);
  }
  template <class T>
  GX_DEVICE T shfl_up(T value, unsigned by) const {
    return shfl(value, by <= __rank ? __rank - by : __rank);
  }
  template <class T>
  GX_DEVICE T shfl_xor(T value, unsigned bits) const {
    return shfl(value, (__rank ^ bits) < __size ? __rank ^ bits : __rank);
  }

  GX_DEVICE int any(int vote) const { return __any_sync(__lanes, vote); }
  GX_DEVICE int all(int vote) const { return __all_sync(__lanes, vote); }
  GX_DEVICE unsigned ballot(int vote) const {
    return static_cast<const Group*>(this)->__ranks_of(__ballot_sync(__lanes, vote));
  }
  template <class T>
  GX_DEVICE unsigned match_any(T value) const {
    return static_cast<const Group*>(this)->__ranks_of(__match_any_sync(__lanes, value));
  }
};

template <unsigned tile_size, class Parent = void>
class thread_block_tile : public __lane_group<thread_block_tile<tile_size>> {
  static_assert(tile_size <= 32, "The simulator lacks tiles of more than 32 threads");
  static_assert((tile_size & (tile_size - 1)) == 0, "A tile's size is a power of two");

 public:
  GX_DEVICE thread_block_tile(unsigned parent_size, unsigned parent_rank)
      : __lane_group<thread_block_tile>(~0U >> (32 - tile_size) << (__lane() & ~(tile_size - 1)), tile_size,
                                        parent_rank % tile_size),
        __parent_size(parent_size),
        __parent_rank(parent_rank) {}
  GX_DEVICE static constexpr unsigned size() { return tile_size; }
  GX_DEVICE static constexpr unsigned num_threads() { return tile_size; }
  GX_DEVICE unsigned meta_group_rank() const { return __parent_rank / tile_size; }
  GX_DEVICE unsigned meta_group_size() const { return (__parent_size + tile_size - 1) / tile_size; }

  GX_DEVICE int __lane_of(unsigned rank) const { return __lane() - this->__rank + rank; }
  GX_DEVICE unsigned __ranks_of(unsigned lanes) const { return lanes >> __lane_of(0); }

 private:
  unsigned __parent_size, __parent_rank;
};

class coalesced_group : public __lane_group<coalesced_group> {
 public:
  GX_DEVICE explicit coalesced_group(unsigned lanes)
      : __lane_group(lanes, __popc(lanes), __popc(lanes & ((1U << __lane()) - 1))) {}

  GX_DEVICE int __lane_of(unsigned rank) const {
    unsigned lanes = __lanes;
    for (unsigned i = 0; i < __size; ++i) lanes &= lanes - (i < rank);
    return __ffs(lanes) - 1;
  }
  GX_DEVICE unsigned __ranks_of(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rank = 0; rank < __size; ++rank) ranks |= (lanes >> __lane_of(rank) & 1) << rank;
    return ranks;
  }
};
GX_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned tile_size, class Parent>
GX_DEVICE thread_block_tile<tile_size> tiled_partition(const Parent& parent) {
  return {parent.size(), parent.thread_rank()};
}
GX_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return {~0U >> (32 - size) << (__lane() & ~(size - 1)), size, parent.thread_rank() % size};
}
template <class Label>
GX_DEVICE coalesced_group labeled_partition(const thread_group& parent, Label label) {
  return coalesced_group(__match_any_sync(parent.__lanes, label));
}
GX_DEVICE coalesced_group binary_partition(const thread_group& parent, bool side) {
  return labeled_partition(parent, side);
}

template <class Group>
GX_DEVICE void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

#undef GX_LACKING
