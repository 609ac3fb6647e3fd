#pragma once

#include <mutex>

#include "compute/remote/messages.h"

namespace gx::remote {

/// The arrays that an agent keeps for the other end's views. Any thread may use it.
class Shelf {
 public:
  Index keep(const Array& array, const Envelope& envelope);
  void release(Index number);
  /// Throws for what is not there.
  Fetched fetch(const Fetch& order);

 private:
  std::mutex mutex_;
  std::map<Index, std::pair<Array, Envelope>> kept_;
  Index last_number_ = 0;
};

}  // namespace gx::remote
