#include "compute/simulator/observers/counter.h"

#include <span>

namespace gx::sim {
namespace {

constexpr int sector_bytes = 32;
constexpr int banks = 32;

/// The different addresses of an access, in order.
std::span<const Address> distinct(const Access& access, Lanes& room) {
  auto* end = room.begin();
  for_lanes(access.lanes, [&](int lane) { *end++ = access.addresses[lane]; });
  if (!std::is_sorted(room.begin(), end)) std::sort(room.begin(), end);
  return {room.begin(), std::unique(room.begin(), end)};
}

std::int64_t sectors_of(std::span<const Address> addresses) {
  std::int64_t sectors = 1;
  for (std::size_t i = 1; i < addresses.size(); ++i)
    sectors += addresses[i] / sector_bytes == addresses[i - 1] / sector_bytes ? 0 : 1;
  return sectors;
}

/// What it takes, and the least that so many words could.
std::pair<int, int> wavefronts_of(std::span<const Address> addresses, int bytes) {
  std::array<int, banks> words_in{};
  int words = 0;
  Address previous = 0;
  for (const Address address : addresses) {
    for (Address word = address / 4; word <= (address + bytes - 1) / 4; ++word) {
      if (std::exchange(previous, word) != word) ++words_in.at(word % banks), ++words;
    }
  }
  return {std::ranges::max(words_in), (words + banks - 1) / banks};
}

}  // namespace

int counted_bytes(const Access& access) {
  const Piece piece = access.instruction.piece;
  const Address place = piece == Piece::lower ? 0 : 8;
  if (piece == Piece::whole ||
      lanes_where(access.lanes, [&](int lane) { return access.addresses[lane] % 16 != place; }) != 0)
    return access.instruction.bytes();
  return piece == Piece::lower ? 16 : 0;
}

void Counter::executes(const Warp& warp, const Instruction& instruction, Mask lanes) {
  Counts& counts = counts_[instruction.place == 0 ? warp.place() : instruction.place];
  const int busy = std::popcount(lanes);
  ++counts.warp_instructions;
  counts.idle_lanes += warp_size - busy;
  counts.flops += instruction.arithmetic.flops * busy;
}

void Counter::accessed(const Warp& warp, const Access& access) {
  Counts& counts = counts_[warp.place()];
  if (access.instruction.op == Op::atomic) return count_atomics(warp, access, counts);
  const int bytes = counted_bytes(access);
  if (bytes == 0 || access.region.kind == Region::Kind::constant) return;
  const bool loads = access.instruction.op == Op::load;
  Lanes room;
  const std::span addresses = distinct(access, room);
  if (access.region.kind == Region::Kind::shared) {
    const auto [wavefronts, fewest] = wavefronts_of(addresses, bytes);
    (loads ? counts.shared_load_wavefronts : counts.shared_store_wavefronts) += wavefronts;
    counts.bank_conflicts += wavefronts - fewest;
  } else {
    ++(loads ? counts.global_load_requests : counts.global_store_requests);
    (loads ? counts.global_load_sectors : counts.global_store_sectors) += sectors_of(addresses);
    (loads ? counts.fewest_global_load_sectors : counts.fewest_global_store_sectors) +=
        (std::ssize(addresses) * bytes + sector_bytes - 1) / sector_bytes;
  }
}

void Counter::count_atomics(const Warp& warp, const Access& access, Counts& counts) {
  counts.atomics += std::popcount(access.lanes);
  for_lanes(access.lanes, [&](int lane) {
    const ThreadId me = warp.thread(lane);
    const ThreadId before =
        std::exchange(atomic_users_.try_emplace(access.addresses[lane], me).first->second, me);
    const bool is_another =
        before.block == me.block ? before.thread != me.thread : access.region.kind != Region::Kind::shared;
    counts.contended_atomics += is_another ? 1 : 0;
  });
}

void Counter::add_to(SimulatedLaunch& launch) const {
  for (PlaceId place = 0; place < counts_.size(); ++place) {
    launch.total += counts_[place];
    if (place != 0 && counts_[place].warp_instructions > 0) launch.lines[places_[place]] = counts_[place];
  }
}

}  // namespace gx::sim
