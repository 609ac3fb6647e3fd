// The functions that the simulator itself provides: printf, assert, the heap, and the compiler's own checks.
#include <fmt/format.h>

#include "compute/simulator/machine/format.h"
#include "compute/simulator/machine/warp.h"

namespace gx::sim {
namespace {

constexpr std::size_t most_printed = 1 << 24;

/// The records that clang's checks hand over start with a file, a line and a column, and go on with types.
constexpr int column_field = 12;
constexpr int type_field = 16;
constexpr int second_field = 24;
constexpr int type_name_field = 5;

/// The "tile[y][x]" that a text starts with.
std::string_view indexed_name(std::string_view text) {
  int depth = 0;
  const auto* end = std::ranges::find_if(text, [&](char letter) {
    const bool is_inside = depth > 0;
    depth += static_cast<int>(letter == '[') - static_cast<int>(letter == ']');
    return !is_inside && depth == 0 && std::isalnum(static_cast<unsigned char>(letter)) == 0 &&
           letter != '_' && letter != '.';
  });
  return {text.begin(), end};
}

}  // namespace

void Warp::builtin(const Instruction& instruction) {
  const Mask lanes = path_->lanes;
  const int first = first_of(lanes);
  const Lanes& argument = value(instruction.from[0]);
  switch (instruction.as<Builtin>()) {
    case Builtin::print:
      return for_lanes(lanes, [&](int lane) {
        Address next = value(instruction.from[1])[lane];
        Word count = 0;
        const auto take = [&](int bytes) {
          ++count;
          next = (next + bytes - 1) / bytes * bytes + bytes;
          return peek(next - bytes, bytes, lane);
        };
        const auto text = [&](Address address) { return text_at(address, lane); };
        if (launch_.printed.size() < most_printed)
          launch_.printed += formatted(text(argument[lane]), {take, text});
        window_[instruction.to[0]][lane] = count;
      });
    case Builtin::failed_assert:
      halt({Finding::Kind::assertion, lanes,
            fmt::format("fails the assertion `{}`.", text_at(argument[first], first))},
           Ending::assertion);
    case Builtin::trap:
      halt({Finding::Kind::crash, lanes,
            "stops the kernel with __trap(), or by coming to the end of a function that lacks its `return`."},
           Ending::trap);
    case Builtin::allocate:
    case Builtin::free:
      return for_lanes(lanes, [&](int lane) { manage_heap(instruction, lane); });
    case Builtin::bad_index:
      return note_bad_index(instruction);
    case Builtin::bad_alignment: {
      std::string type = text_at(peek(argument[first] + type_field, 8, first) + type_name_field, first);
      type = type.substr(0, type.find('\''));
      const Word alignment = Word{1} << peek(argument[first] + second_field, 1, first);
      halt({Finding::Kind::misaligned, lanes,
            fmt::format(
                "uses a `{0}` that starts {1} bytes past a multiple of {2}, where it must start on one. Pad "
                "each row, "
                "or the data before it, to a multiple of {2} bytes, or take the elements one at a time.",
                type.substr(type.starts_with("const ") ? 6 : 0),
                value(instruction.from[1])[first] % alignment, alignment)},
           Ending::misaligned);
    }
  }
}

void Warp::note_bad_index(const Instruction& instruction) {
  const int lane = first_of(path_->lanes);
  const Address record = value(instruction.from[0])[lane];
  const std::string type = text_at(peek(record + type_field, 8, lane) + type_name_field, lane);
  const Word index_type = peek(peek(record + second_field, 8, lane) + 2, 2, lane);
  const int index_bytes = std::clamp((1 << (index_type >> 1 & 7)) / 8, 1, 8);
  const auto index = static_cast<std::int64_t>(
      extended(value(instruction.from[1])[lane], index_bytes, (index_type & 1) != 0));
  const std::int64_t length = std::strtol(type.substr(type.find('[') + 1).c_str(), nullptr, 10);

  const Linkage& linkage = launch_.code.linkage;
  const auto column = static_cast<int>(peek(record + column_field, 4, lane));
  const std::string_view written = indexed_name(linkage.text_at(linkage.places[instruction.place], column));
  const std::string what = written.ends_with(']') ? fmt::format("`{}`", written) : "an array";
  bad_index_ = {place(),
                {.kind = Finding::Kind::out_of_bounds,
                 .lanes = path_->lanes,
                 .text = fmt::format(
                     "uses the index {} in {}, which takes only 0 to {}. Check the index, and whether the "
                     "array was declared large enough.",
                     index, what, length - 1),
                 .subject = std::string(written.substr(0, written.find('[')))}};
}

void Warp::manage_heap(const Instruction& instruction, int lane) {
  Linkage& linkage = launch_.code.linkage;
  const Word argument = value(instruction.from[0])[lane];
  if (instruction.as<Builtin>() == Builtin::allocate) {
    Region* region = linkage.memory.allocate(Region::Kind::heap, argument, linkage.places[place()]);
    if (region != nullptr) launch_.allocated.push_back(region);
    window_[instruction.to[0]][lane] = region == nullptr ? 0 : region->address;
    return;
  }
  if (argument == 0) return;
  Region* region = linkage.memory.near(argument);
  if (region == nullptr || region->address != argument || region->kind != Region::Kind::heap ||
      region->freed) {
    halt({Finding::Kind::use_after_free, only(lane),
          "frees memory that was freed already, or that no kernel's malloc gave."},
         Ending::illegal_address);
  }
  region->freed = linkage.places[place()];
  launch_.freed.push_back(region);
}

std::string Warp::text_at(Address address, int lane) {
  if (address == 0) return "(null)";
  std::string text;
  while (const auto letter = static_cast<char>(peek(address + text.size(), 1, lane))) text += letter;
  return text;
}

}  // namespace gx::sim
