// Watches the unoptimised code for bugs, and explains them.
#pragma once

#include "compute/simulator/memory/usage.h"
#include "compute/simulator/observers/races.h"

namespace gx::sim {

class Checker : public Observer {
 public:
  /// `usage` may be null.
  Checker(const Function& kernel, const Shape& shape, const Arguments& arguments, Linkage& linkage,
          Usage* usage)
      : linkage_(linkage),
        names_(kernel, arguments),
        suspects_(shape),
        races_(shape, linkage.places, names_, suspects_),
        usage_(usage) {}

  void executes(const Warp& warp, const Instruction& instruction, Mask lanes) override;
  void accessed(const Warp& warp, const Access& access) override;
  void strayed(const Warp& warp, const Stray& stray) override;
  void misaligned(const Warp& warp, const Stray& stray) override;
  void read_unset(const Warp& warp, Mask lanes, const Object& local, std::int64_t offset, int bytes) override;
  void faulted(const Warp& warp, const Fault& fault) override;

  void block_started(const Warp& warp) override { races_.ordering.block_started(warp); }
  void block_synchronised(const Warp& warp) override { races_.ordering.block_synchronised(warp); }
  void lanes_synchronised(const Warp& warp, Mask lanes) override {
    races_.ordering.lanes_synchronised(warp, lanes);
  }
  void fenced(const Warp& warp) override { races_.ordering.fenced(warp); }
  void polls(PlaceId place) override { races_.polls(place); }

  /// Of shared or local memory.
  [[nodiscard]] bool has_unset_reads() const { return has_unset_reads_; }
  void excuse_unset_reads();
  /// Once the launch has ended.
  std::vector<Finding> conclude(const std::string& kernel);

 private:
  void check_written(const Warp& warp, const Access& access);
  [[nodiscard]] Explanation explain_overrun(const Stray& stray) const;
  [[nodiscard]] Explanation explain_wild(const Stray& stray, Finding::Kind kind) const;

  Linkage& linkage_;
  Names names_;
  Suspects suspects_;
  Races races_;
  std::set<Region*> read_unwritten_;
  bool has_unset_reads_ = false;
  Usage* usage_;
};

}  // namespace gx::sim
