#include "compute/remote/channel.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>
#include <zstd.h>

#include <csignal>
#include <cstring>

#include "compute/io/text/numbers.h"

namespace gx::remote {
namespace {

/// A length and its complement, so that stray text is not taken for a long message.
using Header = std::array<std::uint64_t, 2>;

/// It ends in a newline, since Slurm holds output back until one comes.
std::string frame_of(const std::string& message) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(sizeof(Header) + ZSTD_compressBound(message.size()), '\0');
  const std::size_t length = ZSTD_compress2(context.get(), &frame[sizeof(Header)],
                                            frame.size() - sizeof(Header), message.data(), message.size());
  const Header header{length, ~length};
  std::memcpy(frame.data(), header.data(), sizeof header);
  frame.resize(sizeof header + length);
  frame += '\n';
  return frame;
}

/// Piece by piece, since the length that it claims may be what is damaged.
std::string decompressed(std::string_view packed) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  std::string message;
  std::string piece(ZSTD_DStreamOutSize(), '\0');
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  for (std::size_t left = 1; left > 0;) {
    ZSTD_outBuffer output{piece.data(), piece.size(), 0};
    left = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(left) != 0 || (left > 0 && output.pos == 0 && input.pos == input.size))
      throw std::runtime_error("a message came damaged");
    message.append(piece, 0, output.pos);
  }
  return message;
}

}  // namespace

// It is read once, since a driver may change the environment while a link's threads run.
double silence_limit_s() {
  static const double limit = [] {
    const char* text = std::getenv(silence_variable);
    const double seconds = parse_real(text == nullptr ? "" : text).value_or(0);
    return seconds > 0 ? std::min(seconds, 86400.0) : 30;
  }();
  return limit;
}

Channel::Channel(int input, int output)
    : input_(input), output_(output), writer_([this](const std::stop_token& stop) { keep_writing(stop); }) {}

void Channel::send(std::string message) {
  const std::scoped_lock lock(mutex_);
  outbox_.push_back(std::move(message));
  wake_.notify_one();
}

void Channel::keep_writing(const std::stop_token& stop) {
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
  const std::chrono::duration<double> beat(silence_limit_s() / 10);
  while (!stop.stop_requested()) {
    std::string message;
    if (std::unique_lock lock(mutex_); wake_.wait_for(lock, stop, beat, [&] { return !outbox_.empty(); })) {
      message = std::move(outbox_.front());
      outbox_.pop_front();
    }
    const std::string frame = frame_of(message);
    for (std::string_view rest = frame; !rest.empty();) {
      const ssize_t written = write(output_, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) return;
      rest.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }
}

std::optional<std::string> Channel::read_exactly(std::uint64_t count) const {
  std::string bytes;
  while (bytes.size() < count) {
    pollfd wait{input_, POLLIN};
    const int ready = poll(&wait, 1, static_cast<int>(1000 * silence_limit_s()));
    if (ready == 0) throw std::runtime_error(fmt::format("nothing has come for {:g} s", silence_limit_s()));
    if (ready < 0) continue;
    std::array<char, 1 << 16> piece;
    const ssize_t got =
        read(input_, piece.data(), std::min<std::uint64_t>(piece.size(), count - bytes.size()));
    if (got == 0 || (got < 0 && errno != EINTR)) return std::nullopt;
    bytes.append(piece.data(), std::max<ssize_t>(got, 0));
  }
  return bytes;
}

std::optional<std::string> Channel::receive() {
  while (const auto start = read_exactly(sizeof(Header))) {
    Header header{};
    std::memcpy(header.data(), start->data(), sizeof header);
    if (header[0] != ~header[1]) throw std::runtime_error("something came that is not a message");
    const auto packed = read_exactly(header[0] + 1);
    if (!packed) break;
    if (std::string message = decompressed(*packed); !message.empty()) return message;
  }
  return std::nullopt;
}

}  // namespace gx::remote
