#include "compute/remote/codec.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

#include "compute/io/replay_bytes.h"
#include "compute/remote/fields.h"

namespace gx {
namespace {

using Saver = cereal::BinaryOutputArchive;
using Loader = cereal::BinaryInputArchive;

/// A second round trip would take longer than sending this much does. An array with an envelope is the one
/// that a picture is of, so it may be larger.
constexpr Index largest_whole_bytes = 64 << 10;
constexpr Index largest_pictured_bytes = 192 << 10;
constexpr Index head_bytes = 4 << 10;

struct MessageSaver : Saver {
  MessageSaver(std::ostream& stream, remote::Keeper keep) : Saver(stream), keep(std::move(keep)) {}
  remote::Keeper keep;
};

struct MessageLoader : Loader {
  MessageLoader(std::istream& stream, remote::FarArrayMaker make_far)
      : Loader(stream), bytes(stream.rdbuf()), make_far(std::move(make_far)) {}
  std::streambuf* bytes;
  remote::FarArrayMaker make_far;
};

void require(bool is_sound, const char* fault) {
  if (!is_sound) throw std::out_of_range(fault);
}

/// The first bytes of all the elements, then the second bytes, and so on. Those compress far better.
Array transposed_bytes(const std::byte* bytes, Index rows, Index columns) {
  Array matrix(ElementType::u8, {rows, columns});
  std::copy_n(bytes, matrix.bytes(), matrix.writable());
  return matrix.transposed();
}

/// Or a wrong length would have us allocate far more than has come.
void require_room(Loader& archive, std::uint64_t bytes) {
  require(
      std::cmp_less_equal(bytes, std::max<Index>(0, dynamic_cast<MessageLoader&>(archive).bytes->in_avail())),
      "a length runs past its end");
}

}  // namespace

// NOLINTBEGIN(misc-use-anonymous-namespace): cereal looks for these in their arguments' own namespaces
template <class Type>
concept Name = std::same_as<Type, DeviceId> || std::same_as<Type, KernelChoice>;

static void save(Saver& archive, const Name auto& name) { archive(name.text()); }

static void load(Loader& archive, Name auto& name) {
  std::string text;
  archive(text);
  name = text;
}

static void save(Saver& archive, const Array& array) {
  const Array planes = transposed_bytes(array.data(), array.size(), size_of(array.type()));
  archive(array.type(), array.shape(), cereal::binary_data(planes.data(), planes.bytes()));
}

static void load_shape(Loader& archive, Shape& shape) {
  archive(shape);
  double count = 1;
  for (const Index side : shape) count *= side < 0 ? HUGE_VAL : static_cast<double>(std::max<Index>(side, 1));
  require(count < 0x1p48, "an array has an impossible shape");
}

static void load(Loader& archive, Array& array) {
  ElementType type{};
  Shape shape;
  archive(type);
  load_shape(archive, shape);
  require_room(archive, element_count(shape) * size_of(type));
  array = Array(type, shape);
  archive(cereal::binary_data(array.writable(), array.bytes()));
  std::copy_n(transposed_bytes(array.data(), size_of(type), array.size()).data(), array.bytes(),
              array.writable());
}

/// A large one stays behind.
static void save_viewed(Saver& archive, const Array& array, const Envelope& envelope) {
  const bool has_envelope = envelope.array().size() > 0;
  const bool stays = array.bytes() > (has_envelope ? largest_pictured_bytes : largest_whole_bytes);
  archive(has_envelope, stays);
  if (!stays) return archive(array), void();
  archive(array.shape(), dynamic_cast<MessageSaver&>(archive).keep(array, envelope),
          array.part(0, head_bytes / size_of(array.type())),
          has_envelope ? std::optional(envelope.extent(0, array.size())) : std::nullopt);
}

static void load_viewed(Loader& archive, Array& array, Envelope& envelope) {
  bool has_envelope = false;
  bool stays = false;
  archive(has_envelope, stays);
  if (stays) {
    Shape shape;
    remote::ArrayStub stub;
    load_shape(archive, shape);
    archive(stub.number, stub.head, stub.extent);
    array = dynamic_cast<MessageLoader&>(archive).make_far(shape, stub);
  } else {
    archive(array);
  }
  if (has_envelope) envelope = Envelope(array, {});
}

static void save(Saver& archive, const Drift& drift) {
  save_viewed(archive, drift.errors, drift.envelope);
  archive(drift.changed_in_rerun);
}

static void load(Loader& archive, Drift& drift) {
  load_viewed(archive, drift.errors, drift.envelope);
  archive(drift.changed_in_rerun);
}

static void serialize_plain_part(auto& archive, auto& result) {
  auto& [record, setup, arrays, envelopes, trace, simulation, printed, timeline, ladder, extras, drift,
         variants, complete] = result;
  archive(record, trace, simulation, printed, timeline, ladder, extras, drift);
}

static void save(Saver& archive, const Result& result) {
  serialize_plain_part(archive, result);
  archive(cereal::make_size_tag(cereal::size_type{result.arrays.size()}));
  for (std::size_t i = 0; i < result.arrays.size(); ++i)
    save_viewed(archive, result.arrays[i], i < result.envelopes.size() ? result.envelopes[i] : Envelope());
}

static void load(Loader& archive, Result& result) {
  serialize_plain_part(archive, result);
  cereal::size_type count = 0;
  archive(cereal::make_size_tag(count));
  while (count-- > 0) load_viewed(archive, result.arrays.emplace_back(), result.envelopes.emplace_back());
}

static void save(Saver& archive, const Replay& replay) {
  archive(bytes_of(replay));
  for (const Replay::Memory& memory : replay.memories) archive(memory.slot);
}

static void load(Loader& archive, Replay& replay) {
  std::string bytes;
  archive(bytes);
  replay = replay_from(bytes);
  for (Replay::Memory& memory : replay.memories) archive(memory.slot);
}

}  // namespace gx

// Cereal calls these after it has read a value, and before it uses it.
namespace cereal {

template <class Size>
static void epilogue(BinaryInputArchive& archive, const SizeTag<Size>& tag) {
  gx::require_room(archive, tag.size);
}

template <class Enum>
  requires std::is_enum_v<Enum>
static void epilogue(BinaryInputArchive& /*archive*/, const Enum& value) {
  gx::require(value <= last_of(value), "a choice is not one of those that there are");
}

}  // namespace cereal
// NOLINTEND(misc-use-anonymous-namespace)

namespace gx::remote {
namespace {

std::string bytes_of(const auto& message, const Keeper& keep) {
  std::ostringstream stream;
  MessageSaver(stream, keep)(message);
  return std::move(stream).str();
}

template <class Message>
Message message_of(std::string bytes, const FarArrayMaker& make_far) {
  std::istringstream stream(std::move(bytes));
  Message message;
  MessageLoader(stream, make_far)(message);
  require(stream.peek() == EOF, "something follows its end");
  return message;
}

}  // namespace

std::string encode(const Order& order) { return bytes_of(order, {}); }

std::string encode(const Answer& answer, const Keeper& keep) { return bytes_of(answer, keep); }

Order decode_order(std::string bytes) { return message_of<Order>(std::move(bytes), {}); }

Answer decode_answer(std::string bytes, const FarArrayMaker& make_far) {
  return message_of<Answer>(std::move(bytes), make_far);
}

}  // namespace gx::remote
