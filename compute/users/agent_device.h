// A device in a child process, together with a user's kernel. Whatever that does, it costs only this object.
#pragma once

#include "compute/programs/link.h"
#include "compute/programs/reports.h"
#include "compute/users/builds.h"

namespace gx {

/// Once the user's code has failed, it does nothing more, and every download is junk.
class AgentDevice : public Device {
 public:
  /// `source` holds the time limit of one call. Throws RefusedCode, DeviceError or Stopped.
  AgentDevice(DeviceInfo info, Program source, std::shared_ptr<const Build> build, Onlooker onlooker,
              bool keeps_data_on_device = false);

  Buffer allocate(Index bytes) override;
  Buffer part(const Buffer& whole, Index offset, Index bytes) override;
  void upload(const Buffer& target, const void* source, Index bytes) override;
  void download(void* target, const Buffer& source, Index bytes) override;
  void fill(const Buffer& target, std::uint8_t byte) override;
  double time(const std::function<void()>& enqueue) override;
  void stall(double milliseconds) override { stall_ms_ = milliseconds; }
  std::optional<double> clock_share() override;
  Simulation simulate(const std::function<void()>& enqueue, const Onlooker& onlooker) override;
  [[nodiscard]] double link_ms() const override { return link_ms_; }

  void call_solve(const Call& call, const Buffers& buffers);

  /// How the user's code failed, if it did.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// By the first call.
  [[nodiscard]] const std::string& printed() const { return seen_.output; }

 private:
  LinkAnswer exchange(const LinkCommand& command, std::span<const std::byte> sent = {},
                      std::span<std::byte> wanted = {});
  void take_failure(LinkAnswer::Status status, const std::string& message);
  void take_end(const ChildEnd& end);
  void hear(int descriptor, std::string_view text);

  Program source_;
  std::shared_ptr<const Build> build_;
  Onlooker onlooker_;
  ProgramRun seen_;
  Reports reports_{source_, onlooker_, seen_};
  std::optional<Child> child_;
  std::string fault_;
  int calls_ = 0;
  double called_ms_ = 0;
  double stall_ms_ = 0;
  double link_ms_ = 0;
};

}  // namespace gx
