// Loads, stores and atomics.
#include <fmt/format.h>

#include <cstring>

#include "compute/simulator/machine/warp.h"
#include "compute/simulator/memory/addresses.h"

namespace gx::sim {
namespace {

/// Calls `work` with a number type of that width.
template <class Work>
void with_width(int bytes, const Work& work) {
  switch (bytes) {
    case 1:
      return work(std::uint8_t{});
    case 2:
      return work(std::uint16_t{});
    case 4:
      return work(std::uint32_t{});
    default:
      return work(std::uint64_t{});
  }
}

}  // namespace

void Warp::access(const Instruction& instruction) {
  Mask lanes = path_->lanes;
  if (bad_index_) {
    if (bad_index_->first == place() && (bad_index_->second.lanes & lanes) != 0) report(bad_index_->second);
    bad_index_.reset();
  }
  const Lanes& base = value(instruction.base);
  Lanes addresses;
  for_lanes(all_lanes, [&](int lane) { addresses[lane] = base[lane] + instruction.offset; });
  if (launch_.loop_watch.is_watching()) launch_.loop_watch.note(addresses, lanes);

  const int bytes = instruction.bytes();
  while (lanes != 0) {
    const int first = first_of(lanes);
    const Address address = addresses[first];
    Mask served = only(first);
    if (LocalAddress::is(address)) {
      served = lanes_where(lanes, [&](int lane) { return addresses[lane] == address; });
      access_local(instruction, address, served);
    } else if (Region* region = region_near(address);
               region == nullptr || region->freed || !region->holds(address, bytes)) {
      stray({instruction, first, address, region});
    } else {
      served = lanes_where(lanes, [&](int lane) { return region->holds(addresses[lane], bytes); });
      access_region({instruction, *region, served, addresses});
    }
    lanes &= ~served;
  }
}

void Warp::access_region(Access access) {
  const Instruction& instruction = access.instruction;
  const Address spare_bits = instruction.bytes() - 1;
  if (const Mask odd =
          lanes_where(access.lanes, [&](int lane) { return (access.addresses[lane] & spare_bits) != 0; })) {
    launch_.observer.misaligned(
        *this, {instruction, first_of(odd), access.addresses[first_of(odd)], &access.region});
    throw EarlyEnd{Ending::misaligned};
  }
  if (instruction.op == Op::load) read(access);
  access.unchanged = instruction.op == Op::load ? access.lanes : write(access);
  if (access.unchanged != access.lanes) {
    ++launch_.changes;
    polls_ = 0;
  } else if (instruction.is_volatile && instruction.op != Op::store) {
    ++polls_;
    polled_ = place();
  }
  launch_.observer.accessed(*this, access);
}

void Warp::read(const Access& access) {
  const Instruction& instruction = access.instruction;
  with_width(instruction.width, [&]<class Bits>(Bits) {
    for (unsigned i = 0; i < instruction.count; ++i) {
      Lanes& to = window_[instruction.to.at(i)];
      for_lanes(access.lanes, [&](int lane) {
        Bits bits = 0;
        std::memcpy(&bits, access.region.data + access.offset(lane) + i * sizeof bits, sizeof bits);
        to[lane] = instruction.is_signed ? word_of(static_cast<std::make_signed_t<Bits>>(bits)) : bits;
      });
    }
  });
}

/// A store or an atomic, one lane after another. Returns those that changed nothing.
Mask Warp::write(const Access& access) {
  const Instruction& instruction = access.instruction;
  Region& region = access.region;
  if (region.kind == Region::Kind::constant) {
    halt({Finding::Kind::crash, access.lanes,
          fmt::format("writes to `{}`, which is constant. Declare it __device__ if kernels are to change it.",
                      region.name)},
         Ending::illegal_address);
  }
  if (region.kind != Region::Kind::shared) {
    Journal::Entry& entry = launch_.journal.entry(region);
    for_lanes(access.lanes, [&](int lane) { entry.keep(region, access.offset(lane), instruction.bytes()); });
  }
  Mask unchanged = access.lanes;
  Lanes old;
  Lanes updated;
  const Sources terms{&old, &value(instruction.from[1]), &value(instruction.from[2])};
  with_width(instruction.width, [&]<class Bits>(Bits) {
    for (unsigned i = 0; i < instruction.count; ++i) {
      const Lanes& from = instruction.op == Op::atomic ? updated : value(instruction.from.at(i));
      for_lanes(access.lanes, [&](int lane) {
        std::byte* const cell = region.data + access.offset(lane) + i * sizeof(Bits);
        Bits before = 0;
        std::memcpy(&before, cell, sizeof before);
        if (instruction.op == Op::atomic) {
          old[lane] = extended(before, sizeof before, instruction.is_signed);
          instruction.arithmetic.run(updated, terms, only(lane));
          window_[instruction.to[0]][lane] = old[lane];
        }
        const auto after = static_cast<Bits>(from[lane]);
        std::memcpy(cell, &after, sizeof after);
        if (after != before) unchanged &= ~only(lane);
      });
    }
  });
  return unchanged;
}

/// `offset` is within the frame.
void Warp::access_frame(const Instruction& instruction, std::uint32_t frame, std::uint32_t object,
                        std::int64_t offset, Mask lanes) {
  const bool stores = instruction.op == Op::store || instruction.op == Op::store_frame;
  for (unsigned i = 0; i < instruction.count; ++i) {
    const std::int64_t at = frame + offset + i * instruction.width;
    if (stores) {
      frames_.store(at, instruction.width, value(instruction.from[i]), lanes);
      if (launch_.tells_assignments) {
        const Object& local = launch_.code.objects[object];
        launch_.observer.assigned(*this, lanes, local, at - frame - local.offset, instruction.width,
                                  value(instruction.from[i]));
      }
    } else {
      frames_.load(at, instruction.width, instruction.is_signed, window_[instruction.to[i]], lanes);
    }
  }
  if (stores || object == Code::no_object) return;
  Mask unset = lanes & ~frames_.written(frame + offset, instruction.bytes());
  const Object& variable = launch_.code.objects[object];
  if (unset == 0 || variable.type == nullptr) return;
  const auto piece = ptx::piece_that_must_be_set(*variable.type, offset - variable.offset);
  if (piece) unset &= ~frames_.written(frame + variable.offset + piece->offset, piece->bytes);
  if (piece && unset != 0)
    launch_.observer.read_unset(*this, unset, variable, offset - variable.offset, instruction.bytes());
}

void Warp::access_local(const Instruction& instruction, Address address, Mask lanes) {
  if (instruction.op == Op::atomic) {
    halt({Finding::Kind::crash, lanes,
          "uses an atomic on a local variable, which no other thread can see. Atomics work on shared and "
          "global memory."},
         Ending::illegal_address);
  }
  const std::vector<Object>& objects = launch_.code.objects;
  const std::uint32_t id = LocalAddress::object(address);
  const Object* object = id < objects.size() ? &objects[id] : nullptr;
  const std::int64_t end = LocalAddress::offset(address) + instruction.bytes();
  if (object != nullptr && end >= instruction.bytes() && end <= object->bytes &&
      LocalAddress::frame(address) + object->offset + end <= frames_.bytes()) {
    access_frame(instruction, LocalAddress::frame(address), id,
                 object->offset + LocalAddress::offset(address), lanes);
  } else {
    for_lanes(lanes, [&](int lane) { stray({instruction, lane, address, nullptr, object}); });
  }
}

void Warp::stray(const Stray& stray) {
  launch_.observer.strayed(*this, stray);
  const Region* region = stray.region;
  const bool is_close =
      region != nullptr && stray.address - region->address + DeviceMemory::margin <=
                               static_cast<Address>(region->bytes + 2 * DeviceMemory::margin);
  if (!is_close && stray.local == nullptr) throw EarlyEnd{Ending::illegal_address};
  if (stray.instruction.op == Op::store) return;
  for (unsigned i = 0; i < stray.instruction.count; ++i) window_[stray.instruction.to.at(i)][stray.lane] = 0;
}

Region* Warp::region_near(Address address) {
  if (!SharedAddress::is(address)) return launch_.code.linkage.memory.near(address);
  const std::uint32_t id = SharedAddress::object(address);
  if (id >= launch_.code.objects.size()) return nullptr;
  const auto [found, is_new] = block_.shared.try_emplace(id);
  Region& region = found->second;
  if (is_new) {
    const Object& object = launch_.code.objects[id];
    const std::int64_t bytes = id == Code::dynamic_shared ? launch_.shape.dynamic_shared_bytes : object.bytes;
    region = {.kind = Region::Kind::shared,
              .address = SharedAddress::of(id),
              .bytes = bytes,
              .name = object.name,
              .type = object.type};
    region.make_storage();
    region.forget(launch_.junk);
  }
  return &region;
}

Word Warp::peek(Address address, int bytes, int lane) {
  Lanes words{};
  if (LocalAddress::is(address) && LocalAddress::object(address) < launch_.code.objects.size()) {
    const std::int64_t at = LocalAddress::frame(address) +
                            launch_.code.objects[LocalAddress::object(address)].offset +
                            LocalAddress::offset(address);
    if (at >= 0 && at + bytes <= frames_.bytes()) frames_.load(at, bytes, false, words, only(lane));
  } else if (const Region* region = region_near(address);
             region != nullptr && !region->freed && region->holds(address, bytes)) {
    std::memcpy(&words[lane], region->data + (address - region->address), bytes);
  }
  return words[lane];
}

}  // namespace gx::sim
