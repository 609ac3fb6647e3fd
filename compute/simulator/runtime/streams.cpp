#include "compute/simulator/runtime/streams.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

namespace gx::sim {
namespace {

void protect(Address begin, Address end, bool on) {
  begin -= begin % getpagesize();
  mprotect(pointer_to(begin), end - begin, on ? PROT_NONE : PROT_READ | PROT_WRITE);
}

template <class Queued>
bool is_within(const Queued& work, const StreamClock& clock) {
  return clock.contains(work.stream) && clock.at(work.stream) >= work.number;
}

std::optional<Finding> race_between(const Streams::Work& earlier, const Streams::Work& later,
                                    DeviceMemory& memory) {
  for (const auto& [later_writes, earlier_writes] : {std::pair(false, true), {true, true}, {true, false}}) {
    const auto address = (later_writes ? later.usage.written : later.usage.read)
                             .overlap(earlier_writes ? earlier.usage.written : earlier.usage.read);
    const Region* region = address ? memory.near(*address) : nullptr;
    if (region == nullptr) continue;
    return Finding{
        Finding::Kind::race,
        Finding::Severity::error,
        later.place,
        earlier.place,
        {},
        fmt::format(
            "{} {} a part of {} that {} on line {} {} in another stream, and nothing makes either wait for "
            "the other. Put both into one stream, or use cudaEventRecord and cudaStreamWaitEvent.",
            later.name, later_writes ? "writes" : "reads", region->title(), earlier.name, earlier.place.line,
            earlier_writes ? "writes" : "reads")};
  }
  return std::nullopt;
}

}  // namespace

CUstream_st* Streams::find(cudaStream_t handle) {
  if (address_of(handle) <= 2) return &all_.front();  // also cudaStreamLegacy and cudaStreamPerThread
  const auto found = std::ranges::find_if(all_, [&](const CUstream_st& each) { return &each == handle; });
  return found == all_.end() || found->is_destroyed ? nullptr : handle;
}

void Streams::join(StreamClock& clock, const StreamClock& other) {
  for (const auto& [stream, number] : other) clock[stream] = std::max(clock[stream], number);
}

/// The default stream and the blocking ones wait for each other.
void Streams::enqueue(CUstream_st& stream) {
  if (&stream == &all_.front()) {
    for (const CUstream_st& other : all_) {
      if (other.is_blocking) join(stream.clock, other.clock);
    }
  } else if (stream.is_blocking) {
    join(stream.clock, all_.front().clock);
  }
  ++stream.clock[&stream];
}

std::optional<Finding> Streams::note_work(const CUstream_st& stream, Work work, DeviceMemory& memory) {
  work.stream = &stream;
  work.number = stream.clock.at(&stream);
  work.usage.read.tidy();
  work.usage.written.tidy();
  std::optional<Finding> race;
  for (const Work& earlier : queued_) {
    if (!race && !is_within(earlier, stream.clock)) race = race_between(earlier, work, memory);
  }
  constexpr std::size_t most_remembered = 256;
  if (queued_.size() == most_remembered) queued_.pop_front();
  queued_.push_back(std::move(work));
  return race;
}

void Streams::note_write(const CUstream_st& stream, Unfinished write) {
  if (!write.written.region->host_can_use()) return;
  write.stream = &stream;
  write.number = stream.clock.at(&stream);
  const auto key = [](const Unfinished& each) {
    return std::tuple(each.stream, each.written.region, each.written.begin, each.written.end);
  };
  std::erase_if(unfinished_, [&](const Unfinished& each) { return key(each) == key(write); });
  constexpr std::size_t most_guarded = 256;  // each costs every call of the runtime two of the system's
  if (unfinished_.size() < most_guarded) unfinished_.push_back(std::move(write));
}

void Streams::wait_for(const StreamClock& clock) {
  const auto is_done = [&](const auto& each) { return is_within(each, clock); };
  std::erase_if(unfinished_, is_done);
  std::erase_if(queued_, is_done);
}

void Streams::guard(bool on, const DeviceMemory& memory) const {
  for (const Unfinished& each : unfinished_) {
    const auto& [region, begin, end] = each.written;
    if (memory.is_reserved(region->address)) protect(region->address + begin, region->address + end, on);
  }
}

std::optional<Streams::Unfinished> Streams::lift_guard(Address address, const DeviceMemory& memory) {
  protect(address, address + 1, false);
  const auto found = std::ranges::find_if(unfinished_, [&](const Unfinished& each) {
    const auto& [region, begin, end] = each.written;
    return address >= region->address + begin && address < region->address + end;
  });
  if (found == unfinished_.end()) return std::nullopt;
  std::optional work = *found;
  guard(false, memory);
  wait_for_all();
  return work;
}

}  // namespace gx::sim
