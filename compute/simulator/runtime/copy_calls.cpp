// Copies and memsets, and all that can be wrong with their pointers and sizes.
#include <fmt/format.h>

#include <cstring>

#include "compute/core/text.h"
#include "compute/simulator/runtime/runtime.h"

using namespace gx;
using namespace gx::sim;

namespace {

using Kind = Finding::Kind;
enum class Wanted : std::uint8_t { host, device, either };

/// One side of a transfer. The host's own memory has no region.
struct End {
  Region* region = nullptr;
  std::int64_t offset = 0;
  std::byte* data = nullptr;
  std::size_t pitch = 0;
};

struct Mistake {
  Kind kind;
  std::string text;
  cudaError_t status = cudaErrorInvalidValue;
  /// Set if it is misused.
  const Region* region = nullptr;
};

std::string bytes_text(std::size_t bytes) { return counted(static_cast<double>(bytes), "byte"); }

/// `deed` is "writes" or "reads". Throws Mistake.
End host_end(const gxTransfer::Side& side, std::size_t extent, Wanted wanted, const char* deed) {
  const char* role = deed[0] == 'w' ? "destination" : "source";
  if (side.pointer == nullptr)
    throw Mistake{Kind::invalid_call,
                  fmt::format("has a null pointer as its {}. Check that it was allocated.", role)};
  if (wanted == Wanted::device) {
    throw Mistake{
        Kind::host_pointer,
        fmt::format("needs its {} on the device, but that pointer is the host's. The destination comes "
                    "first, the direction must match the two pointers, and a device's pointer takes no &.",
                    role)};
  }
  const std::size_t room = std::min(side.room, host().room_behind(side.pointer).value_or(SIZE_MAX));
  if (extent > room) {
    throw Mistake{
        Kind::out_of_bounds,
        fmt::format(
            "{} {} of the host's memory, where there are only {}. Check the size against both arrays.", deed,
            bytes_text(extent), format_count(static_cast<double>(room)))};
  }
  return {.data = static_cast<std::byte*>(pointer_to(address_of(side.pointer))), .pitch = side.pitch};
}

/// Throws Mistake.
End end_of(Runtime& runtime, const gxTransfer& transfer, const gxTransfer::Side& side, Wanted wanted,
           const char* deed) {
  if (transfer.height > 1 && side.pitch < transfer.width)
    throw Mistake{Kind::invalid_call, "has a pitch that is less than its width. Both are in bytes.",
                  cudaErrorInvalidPitchValue};
  const std::size_t extent = (transfer.height - 1) * side.pitch + transfer.width;
  Region* region =
      side.is_symbol ? runtime.variable(side.pointer) : runtime.memory.near(address_of(side.pointer));
  if (region == nullptr && side.is_symbol)
    throw Mistake{Kind::invalid_call,
                  "needs a __device__ or __constant__ variable itself, with no & and no quotes.",
                  cudaErrorInvalidSymbol};
  if (region == nullptr && runtime.variable(side.pointer) != nullptr && wanted != Wanted::host)
    throw Mistake{Kind::host_pointer,
                  "is given a __device__ or __constant__ variable, whose address the host lacks. Use "
                  "cudaMemcpyToSymbol or cudaMemcpyFromSymbol."};
  if (region == nullptr && runtime.memory.is_reserved(address_of(side.pointer)))
    throw Mistake{Kind::out_of_bounds, fmt::format("{} far outside every allocation.", deed)};
  if (region == nullptr) return host_end(side, extent, wanted, deed);

  if (region->freed) throw Mistake{.kind = Kind::use_after_free, .text = deed, .region = region};
  if (wanted == Wanted::host && !region->host_can_use()) {
    throw Mistake{Kind::host_pointer, fmt::format("needs its {} on the host, but that pointer is the "
                                                  "device's. The destination comes first, and the "
                                                  "direction must match the two pointers.",
                                                  deed[0] == 'w' ? "destination" : "source")};
  }
  const Address start = side.is_symbol ? region->address + side.offset : address_of(side.pointer);
  const auto offset = static_cast<std::int64_t>(start - region->address);
  if (extent > DeviceMemory::capacity || !region->holds(start, static_cast<std::int64_t>(extent))) {
    throw Mistake{Kind::out_of_bounds,
                  fmt::format("{} {}{} of {}, which has only {}. Check the size against both arrays.", deed,
                              bytes_text(extent), offset == 0 ? "" : fmt::format(" from byte {}", offset),
                              region->title(), format_count(static_cast<double>(region->bytes))),
                  cudaErrorInvalidValue, region};
  }
  return {region, offset, region->data + offset, side.pitch};
}

/// By 8 bytes, which passes over a struct's padding.
std::size_t unwritten_bytes(const End& end, std::int64_t row_start, std::int64_t width) {
  std::size_t bytes = 0;
  for (std::int64_t done = 0; end.region != nullptr && done < width; done += 8) {
    const std::int64_t piece = std::min<std::int64_t>(8, width - done);
    bytes += end.region->written.has_any(end.offset + row_start + done, piece) ? 0 : piece;
  }
  return bytes;
}

/// Returns how many of the bytes had never been written. On the device, they stay so in the copy.
std::size_t copy_row(const End& to, const End& from, std::size_t row, std::int64_t width) {
  const auto to_start = static_cast<std::int64_t>(row * to.pitch);
  const auto from_start = static_cast<std::int64_t>(row * from.pitch);
  std::memmove(to.data + to_start, from.data + from_start, width);
  const std::size_t unwritten = unwritten_bytes(from, from_start, width);
  if (to.region == nullptr || to.region->host_can_use()) return unwritten;
  if (unwritten == 0) to.region->written.insert(to.offset + to_start, width);
  for (std::int64_t i = 0; unwritten > 0 && i < width; ++i) {
    if (from.region->written.has_any(from.offset + from_start + i, 1))
      to.region->written.insert(to.offset + to_start + i, 1);
  }
  return 0;
}

void add_rows(Ranges& ranges, const End& end, const gxTransfer& transfer) {
  for (std::size_t row = 0; end.region != nullptr && row < transfer.height; ++row)
    ranges.add(end.region->address + end.offset + row * end.pitch, static_cast<std::int64_t>(transfer.width));
}

cudaError_t refuse(Runtime& runtime, const gxTransfer& transfer, const Mistake& mistake) {
  // What it failed to write is not a second bug.
  for (const auto& side : {transfer.to, transfer.from}) {
    if (Region* region = runtime.memory.near(address_of(side.pointer)))
      region->written.reset(region->bytes, true);
  }
  const std::string text = fmt::format("{} {}", transfer.call, mistake.text);
  if (mistake.region == nullptr) return runtime.refuse(mistake.status, mistake.kind, text);
  if (mistake.region->freed) return runtime.refuse_freed(*mistake.region, text);
  runtime.report(
      {mistake.kind, Finding::Severity::error, host().caller(), mistake.region->origin(), {}, text});
  return mistake.status;
}

/// `move` notes what it read. It returns the end that it wrote, and whether the host waits for it.
cudaError_t transferring(const gxTransfer& transfer,
                         const std::function<std::pair<End, bool>(Runtime&, Usage&)>& move) {
  return Runtime::call([&](Runtime& runtime) {
    try {
      CUstream_st* stream = runtime.streams.find(transfer.stream);
      if (stream == nullptr)
        throw Mistake{Kind::invalid_call, "is given a stream that was destroyed, or never created.",
                      cudaErrorInvalidResourceHandle};
      if (runtime.failure != cudaSuccess) return transfer.waits ? runtime.wait() : cudaSuccess;
      if (transfer.width == 0 || transfer.height == 0) return cudaSuccess;
      Usage usage;
      const auto [to, waits] = move(runtime, usage);
      add_rows(usage.written, to, transfer);
      const Place caller = host().caller();
      runtime.enqueue(*stream, {transfer.call, caller, std::move(usage)});
      if (waits) return runtime.wait(stream->clock);
      const auto end =
          static_cast<std::int64_t>(to.offset + (transfer.height - 1) * to.pitch + transfer.width);
      runtime.streams.note_write(*stream, {{to.region, to.offset, end}, transfer.call, caller});
      return cudaSuccess;
    } catch (const Mistake& mistake) {
      return refuse(runtime, transfer, mistake);
    }
  });
}

}  // namespace

cudaError_t gxCopy(const gxTransfer& transfer) {
  return transferring(transfer, [&](Runtime& runtime, Usage& usage) {
    const auto kind = static_cast<unsigned>(transfer.kind);
    if (kind > cudaMemcpyDefault)
      throw Mistake{Kind::invalid_call, "is given no direction that CUDA knows.",
                    cudaErrorInvalidMemcpyDirection};
    const auto wanted = [&](unsigned bit) {
      return kind == cudaMemcpyDefault ? Wanted::either : (kind & bit) != 0 ? Wanted::device : Wanted::host;
    };
    const End to = end_of(runtime, transfer, transfer.to, wanted(1), "writes");
    const End from = end_of(runtime, transfer, transfer.from, wanted(2), "reads");
    if (from.region != nullptr && (to.region == nullptr || to.region->host_can_use()))
      runtime.note_data_for_host(host().caller());
    add_rows(usage.read, from, transfer);
    std::size_t unwritten = 0;
    for (std::size_t row = 0; row < transfer.height; ++row)
      unwritten += copy_row(to, from, row, static_cast<std::int64_t>(transfer.width));
    if (unwritten > 0 && !runtime.has_errors) {
      runtime.refuse(cudaSuccess, Kind::uninitialised,
                     fmt::format("{} brings back {}, of which about {} were never written. If you use them, "
                                 "check that the launch has a thread for every element.",
                                 transfer.call, bytes_text(transfer.width * transfer.height),
                                 format_count(static_cast<double>(unwritten))),
                     Finding::Severity::warning);
    }
    return std::pair(
        to, transfer.waits ||
                to.region == nullptr);  // memory that is not pinned is never written behind the host's back
  });
}

cudaError_t gxFill(const gxTransfer& transfer, int byte) {
  return transferring(transfer, [&](Runtime& runtime, Usage&) {
    const End to = end_of(runtime, transfer, transfer.to, Wanted::device, "writes");
    for (std::size_t row = 0; row < transfer.height; ++row) {
      std::memset(to.data + row * to.pitch, byte, transfer.width);
      to.region->written.insert(static_cast<std::int64_t>(to.offset + row * to.pitch),
                                static_cast<std::int64_t>(transfer.width));
    }
    return std::pair(to, transfer.waits && to.region->host_can_use());
  });
}
