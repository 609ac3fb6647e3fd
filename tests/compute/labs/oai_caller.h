// Loads and calls an LDPC library as OpenAirInterface v2.1.0 does. Each parameter is put at its offset among
// junk, so nothing here depends on the library's own idea of the layout.
#pragma once

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace gx::test {

using Bytes = std::vector<std::uint8_t>;
using Llrs = std::vector<std::int8_t>;

/// CRC24B. It is zero for bytes that end in their own.
inline std::uint32_t crc_of(const std::uint8_t* bytes, std::size_t count) {
  static const auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      entries[byte] = byte << 24;
      for (int i = 0; i < 8; ++i) entries[byte] = entries[byte] << 1 ^ (entries[byte] >> 31) * 0x80006300;
    }
    return entries;
  }();
  std::uint32_t crc = 0;
  for (std::size_t i = 0; i < count; ++i) crc = crc << 8 ^ table[crc >> 24 ^ bytes[i]];
  return crc >> 8;
}

struct OaiCode {
  int bg = 1;
  int zc = 384;
  /// OpenAirInterface's name for a rate, and the columns that it stands for.
  int rate = 13;
  int columns = 68;

  [[nodiscard]] int message_bits() const { return (bg == 1 ? 22 : 10) * zc; }
  [[nodiscard]] int codeword_bits() const { return (bg == 1 ? 66 : 50) * zc; }

  /// Its whole bytes end in a CRC, if there are enough of them.
  Bytes random_message(std::mt19937& random) const {
    const int whole = message_bits() / 8;
    Bytes message((message_bits() + 7) / 8);
    std::generate_n(message.begin(), whole, std::ref(random));
    if (whole <= 3) return message;
    const std::uint32_t crc = crc_of(message.data(), whole - 3);
    for (int i = 0; i < 3; ++i) message[whole - 1 - i] = crc >> 8 * i;
    return message;
  }

  /// Through noise, at ldpctest's scale.
  Llrs received(const Bytes& codeword, double ebn0, std::mt19937& random) const {
    const double code_rate = 1.0 * message_bits() / ((columns - 2) * zc);
    const double signal = std::sqrt(2 * code_rate * std::pow(10, ebn0 / 10));
    std::normal_distribution<double> noise;
    Llrs llrs(static_cast<std::size_t>(columns * zc));
    for (int i = 2 * zc; i < columns * zc; ++i) {
      const double value = (codeword[i - 2 * zc] != 0 ? -signal : signal) + noise(random);
      llrs[i] = static_cast<std::int8_t>(std::clamp(std::floor(16 * value), -128.0, 127.0));
    }
    return llrs;
  }
};

struct OaiDecoding {
  int iterations = 5;
  bool checks_crc = true;
  int output_mode = 0;
};

/// An unlocked mutex, and then whether a segment has failed.
struct OaiAbort {
  alignas(8) std::array<std::uint8_t, 40> mutex{};
  bool failed = false;
};

class OaiLibrary {
 public:
  explicit OaiLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL)) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());
    find(init, "LDPCinit");
    find(shutdown, "LDPCshutdown");
    find(encoder_, "LDPCencoder");
    find(decoder_, "LDPCdecoder");
  }

  int encode(const OaiCode& code, int bits, std::uint8_t** input, std::uint8_t** output, unsigned call,
             unsigned segments) const {
    Parameters parameters;
    parameters.put(0, segments).put(4, call).put(8, std::uint8_t{0}).put(16, std::array<void*, 4>{});
    parameters.put(52, code.bg == 1 ? 22 : 10).put(56, code.zc).put<std::uint8_t>(72, code.bg).put(88, bits);
    return encoder_(input, output, &parameters);
  }

  [[nodiscard]] Bytes codeword_of(const OaiCode& code, Bytes message) const {
    Bytes codeword(code.codeword_bits());
    std::array pointers{message.data(), codeword.data()};
    if (encode(code, code.message_bits(), pointers.data(), &pointers[1], 0, 1) != 0) codeword.clear();
    return codeword;
  }

  int decode(const OaiCode& code, OaiDecoding how, const std::int8_t* llrs, std::uint8_t* output,
             OaiAbort& abort) const {
    constexpr int crc24b = 1;
    const auto check_crc = +[](std::uint8_t* bytes, std::uint32_t bits, std::uint8_t type) {
      return type == crc24b && crc_of(bytes, bits / 8) == 0 ? 1 : 0;
    };
    Parameters parameters;
    parameters.put<std::uint8_t>(0, code.bg).put<std::uint16_t>(2, code.zc).put<std::uint8_t>(4, code.rate);
    parameters.put<std::uint8_t>(10, how.iterations).put(12, code.message_bits() / 8 * 8);
    parameters.put(16, how.output_mode).put(20, crc24b).put(24, how.checks_crc ? check_crc : nullptr);
    static std::array<std::uint64_t, 512> profiler{};
    return decoder_(&parameters, 0, 0, 0, llrs, output, profiler.data(), &abort);
  }

  std::int32_t (*init)() = nullptr;
  std::int32_t (*shutdown)() = nullptr;

 private:
  struct Parameters {
    Parameters() { bytes.fill(0xA5); }
    template <class T>
    Parameters& put(int offset, T value) {
      std::memcpy(&bytes[offset], static_cast<const void*>(&value), sizeof value);
      return *this;
    }
    alignas(8) std::array<std::uint8_t, 112> bytes{};
  };

  template <class Function>
  void find(Function& function, const std::string& name) const {
    function = reinterpret_cast<Function>(dlsym(handle_, name.c_str()));
    if (function == nullptr) throw std::runtime_error("the library has no " + name);
  }

  void* handle_;
  std::int32_t (*encoder_)(std::uint8_t**, std::uint8_t**, void*) = nullptr;
  std::int32_t (*decoder_)(void*, std::uint8_t, std::uint8_t, std::uint8_t, const std::int8_t*, std::uint8_t*,
                           void*, void*) = nullptr;
};

}  // namespace gx::test
