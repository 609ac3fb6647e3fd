#include "compute/simulator/observers/names.h"

#include <fmt/format.h>

#include <cstring>

#include "compute/core/text.h"

namespace gx::sim {
namespace {

using Kind = ptx::Type::Kind;

/// A pointer's elements as an array. Where their type is not known, each is as large as the access.
struct Elements {
  Elements(const Named& named, int access_bytes) : scalar{Kind::scalar, access_bytes} {
    const bool is_known = named.type != nullptr && named.type->bytes > 0;
    whole = is_known && !named.is_pointer
                ? *named.type
                : ptx::Type{Kind::array, named.bytes, is_known ? named.type : &scalar};
  }
  Elements(const Elements&) = delete;
  Elements& operator=(const Elements&) = delete;
  ~Elements() = default;

  ptx::Type scalar;
  ptx::Type whole;
};

}  // namespace

std::string Named::title() const {
  if (!name.empty()) return "`" + name + "`";
  return allocated_on > 0 ? fmt::format("the allocation of line {}", allocated_on) : "an array";
}

std::string Named::element(Address at, int access_bytes) const {
  const std::string path = ptx::path_within(Elements(*this, access_bytes).whole, at - address, access_bytes);
  return name.empty() ? fmt::format("element {} of {}", path, title()) : fmt::format("`{}{}`", name, path);
}

std::string Named::size(int access_bytes) const {
  const Elements elements(*this, access_bytes);
  if (elements.whole.kind != Kind::array) return counted(static_cast<double>(bytes), "byte");
  const ptx::Type& element = *elements.whole.inner;
  const std::int64_t count = bytes / std::max<std::int64_t>(element.bytes, 1);
  return counted(static_cast<double>(count), element.kind == Kind::array ? "row" : "element");
}

std::optional<ptx::Extent> Named::piece_that_must_be_set(Address at) const {
  if (at < address) return ptx::Extent{static_cast<std::int64_t>(at - address), 1};
  return ptx::piece_that_must_be_set(Elements(*this, 1).whole, at - address);
}

Names::Names(const Function& kernel, const Arguments& arguments) {
  if (kernel.named_parameters.size() != arguments.size()) return;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    find_pointers(std::string(kernel.named_parameters[i].name), *kernel.named_parameters[i].type,
                  arguments[i]);
}

void Names::find_pointers(const std::string& name, const ptx::Type& type, std::span<const std::byte> bytes) {
  if (std::ssize(bytes) < type.bytes) return;
  if (type.kind == Kind::pointer) {
    Named& pointer = pointers_.emplace_back(Named{name, type.inner, true});
    std::memcpy(&pointer.address, bytes.data(), sizeof pointer.address);
  }
  for (const ptx::Type::Member& member : type.members) {
    if (member.offset <= std::ssize(bytes))
      find_pointers(member.name.empty() ? name : fmt::format("{}.{}", name, member.name), *member.type,
                    bytes.subspan(member.offset));
  }
}

Named Names::of(const Region& region, Address at) const {
  Named named{region.name, region.type, false, region.address, region.bytes, region.allocated.line};
  if (!region.name.empty()) return named;
  // Of several pointers into one allocation, the last that does not lie beyond the address.
  const Named* best = nullptr;
  for (const Named& pointer : pointers_) {
    if (region.holds(pointer.address, 0) && (best == nullptr || at - pointer.address < at - best->address))
      best = &pointer;
  }
  if (best != nullptr)
    named = {best->name,
             best->type,
             true,
             best->address,
             static_cast<std::int64_t>(region.address + region.bytes - best->address),
             named.allocated_on};
  return named;
}

std::optional<Named> Names::nearest(Address at) const {
  const auto distance = [at](const Named& pointer) {
    return std::min(at - pointer.address, pointer.address - at);
  };
  const auto found = std::ranges::min_element(pointers_, {}, distance);
  return found != pointers_.end() && distance(*found) < DeviceMemory::margin ? std::optional(*found)
                                                                             : std::nullopt;
}

}  // namespace gx::sim
