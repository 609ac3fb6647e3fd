#include "compute/core/buffers.h"

#include <fmt/format.h>

#include <numeric>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/core/timing.h"

namespace gx {
namespace {

void require_room(Index needed, Index available, std::string_view what, std::string_view where,
                  std::string_view advice = {}) {
  if (needed <= available) return;
  throw TooLarge(fmt::format("{} {}, but {} {}{}", what, format_bytes(static_cast<double>(needed)), where,
                             format_bytes(static_cast<double>(available)), advice));
}

Index device_bytes(const std::vector<BufferSpec>& specs) {
  Index bytes = 0;
  for (const BufferSpec& spec : specs) bytes += spec.on_host ? 0 : spec.bytes();
  return bytes;
}

}  // namespace

void require_capacity(const Problem& problem, const DeviceInfo& device, Index free_bytes) {
  const auto specs = problem.buffers();
  // In doubles first, since the product of the largest sizes would overflow.
  for (const BufferSpec& spec : specs) {
    const double bytes =
        std::accumulate(spec.shape.begin(), spec.shape.end(), 1.0 * size_of(spec.type), std::multiplies<>());
    if (bytes > 0x1p56)
      throw TooLarge(fmt::format("one buffer needs {:.1e} bytes, which no device has", bytes));
  }
  require_room(device_bytes(specs), free_bytes, "the buffers need", device.id.text() + " has room for");
  Index host_bytes = problem.reference_bytes();
  for (const BufferSpec& spec : specs) {
    if (spec.type == ElementType::f64 && !device.has_doubles) {
      throw Unsupported(device.title() + " has no double precision; choose type=f32", "type");
    }
    if (!spec.on_host) {
      require_room(spec.bytes(), device.largest_buffer_bytes, "one buffer needs",
                   device.id.text() + " allows");
    }
    host_bytes +=
        spec.bytes() * ((spec.on_host || device.shares_host_memory ? 2 : 1) + (spec.updated ? 1 : 0));
  }
  require_room(host_bytes, available_host_memory(), "the run and its check need", "the host has only");
}

const Buffer& Buffers::scratch(Index bytes) {
  if (scratch_used_ < scratch_.size() && scratch_[scratch_used_].buffer().bytes() != bytes)
    drop_unused_scratch();
  if (scratch_used_ == scratch_.size()) {
    const DeviceInfo& info = device_->info();
    constexpr std::string_view advice = "; choose a smaller size or another kernel";
    const Index total = device_bytes(specs_) + scratch_bytes() + bytes;
    require_room(total, info.memory_bytes, "this kernel needs", info.id.text() + " has", advice);
    if (info.shares_host_memory)
      require_room(bytes, available_host_memory(), "its scratch needs", "the host has only", advice);
    scratch_.emplace_back(*device_, bytes, declared_.size() + scratch_.size());
  }
  return scratch_[scratch_used_++].buffer();
}

void Buffers::drop_unused_scratch() {
  while (scratch_.size() > scratch_used_) scratch_.pop_back();
}

void Buffers::allocate(Device& device, const std::vector<BufferSpec>& specs) {
  const auto same = [](const BufferSpec& a, const BufferSpec& b) {
    return a.bytes() == b.bytes() && a.on_host == b.on_host;
  };
  if (&device != device_ || !std::ranges::equal(specs, specs_, same)) {
    Buffer flusher = &device == device_ ? std::move(cache_flusher_) : Buffer();
    release();
    for (const BufferSpec& spec : specs) {
      declared_.push_back(spec.on_host ? GuardedBuffer(allocate_on_host(spec.bytes()))
                                       : GuardedBuffer(device, spec.bytes(), declared_.size()));
    }
    cache_flusher_ = std::move(flusher);
  }
  device_ = &device;
  specs_ = specs;
  scratch_used_ = 0;
}

double Buffers::copying_ms(const std::function<void(std::size_t)>& copy) const {
  const double link_before = device_->link_ms();
  const Stopwatch stopwatch;
  for (std::size_t i = 0; i < specs_.size(); ++i) copy(i);
  return stopwatch.elapsed_ms() - (device_->link_ms() - link_before);
}

double Buffers::upload(const Arrays& inputs) {
  return copying_ms([&](std::size_t i) {
    if (inputs[i].size() == 0) return;
    if (specs_[i].on_host) {
      copy_on_host((*this)[i].as(), inputs[i].data(), inputs[i].bytes());
    } else {
      device_->upload((*this)[i], inputs[i].data(), inputs[i].bytes());
    }
  });
}

void Buffers::poison(const Arrays& inputs) {
  constexpr std::uint8_t nan = 0xFF;
  constexpr std::uint8_t junk = 0xA5;  // as an integer, 0xFF would be -1, a likely answer
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    if (!specs_[i].is_output() || specs_[i].bytes() == 0) continue;
    const std::uint8_t byte = is_float(specs_[i].type) ? nan : junk;
    if (specs_[i].updated) {
      device_->upload((*this)[i], inputs[i].data(), inputs[i].bytes());
    } else if (specs_[i].on_host) {
      fill_on_host((*this)[i], byte);
    } else {
      device_->fill((*this)[i], byte);
    }
  }
  drop_unused_scratch();
  for (const GuardedBuffer& scratch : scratch_) {
    if (scratch.buffer().bytes() > 0) device_->fill(scratch.buffer(), nan);
  }
  device_->synchronize();
}

double Buffers::download(Arrays& arrays) {
  return copying_ms([&](std::size_t i) {
    if (!specs_[i].is_output() || arrays[i].size() == 0) return;
    if (specs_[i].on_host) {
      copy_on_host(arrays[i].writable(), (*this)[i].as(), arrays[i].bytes());
    } else {
      device_->download(arrays[i].writable(), (*this)[i], arrays[i].bytes());
    }
  });
}

std::string Buffers::damage(const Arrays& inputs, const std::stop_token& stop) {
  std::vector<std::string> found;
  const auto inspect_zones = [&](const GuardedBuffer& buffer, std::string_view name) {
    if (const std::string place = buffer.mend_zones(*device_); !place.empty())
      found.push_back(fmt::format("wrote {} of {}", place, name));
  };
  for (std::size_t i = 0; i < specs_.size(); ++i)
    inspect_zones(declared_[i], specs_[i].is_output() ? "an output" : "an input");
  for (const GuardedBuffer& scratch : scratch_) inspect_zones(scratch, "its working memory");
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    if (specs_[i].is_output() || specs_[i].on_host) continue;
    if (const auto byte = declared_[i].first_change(*device_, inputs[i], stop))
      found.push_back(fmt::format("changed element {} of an input", *byte / size_of(specs_[i].type)));
  }
  return found.empty() ? "" : "the kernel " + listed(found, "and");
}

void Buffers::flush_cache() {
  if (cache_flusher_.bytes() == 0) cache_flusher_ = device_->allocate(device_->info().cache_flush_bytes);
  device_->fill(cache_flusher_, 0);
}

void Buffers::release() { *this = Buffers(); }

Index Buffers::scratch_bytes() const {
  Index bytes = 0;
  for (std::size_t i = 0; i < scratch_used_; ++i) bytes += scratch_[i].buffer().bytes();
  return bytes;
}

}  // namespace gx
