// The elements of an array that has stayed on another machine.
#pragma once

#include <functional>
#include <set>

#include "compute/core/envelope.h"

namespace gx {

/// What has been fetched is kept. Any thread may call it, and a lost link throws DeviceError.
class FarElements : public std::enable_shared_from_this<FarElements> {
 public:
  FarElements() = default;
  FarElements(const FarElements&) = delete;
  FarElements& operator=(const FarElements&) = delete;
  virtual ~FarElements() = default;

  virtual const Array& whole() = 0;
  // These two wait for what is missing, except in a Rehearsal.
  virtual Array part(Index begin, Index count) = 0;
  virtual Extent extent(Index begin, Index end) = 0;
  /// Asks for all that rehearsals have missed. The function that it returns waits for the answer.
  virtual std::function<void()> ask() = 0;
};

/// As array.data<T>()[index], but it fetches no more than that.
template <class T>
T element_of(const Array& array, Index index) {
  if (array.far() == nullptr) return array.data<T>()[index];
  const Index width = size_of(array.type());
  const Index byte = index * Index{sizeof(T)};
  const Array part = array.part(byte / width, divide_up(byte % width + Index{sizeof(T)}, width));
  return *reinterpret_cast<const T*>(part.data() + byte % width);
}

/// A picture may read a million elements, and could not wait for each in turn. While one of these lives, its
/// thread reads zeros for what has not been fetched, and `fetch` then gets all of that in one round trip.
class Rehearsal {
 public:
  using Missed = std::set<std::shared_ptr<FarElements>>;

  Rehearsal();
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal();

  /// For an array that lacks something. Returns false if this thread has no rehearsal.
  static bool excuses(FarElements& elements);
  /// Whether this thread has read such zeros, so that nothing made of them may be kept.
  static bool has_missed();
  static void fetch(const Missed& missed);
  /// Repeats some reading until it misses nothing.
  static void perfect(const std::function<void()>& read);

  [[nodiscard]] const Missed& missed() const { return missed_; }

 private:
  Rehearsal* outer_;
  Missed missed_;
};

}  // namespace gx
