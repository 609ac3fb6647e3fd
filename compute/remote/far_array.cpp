#include "compute/remote/far_array.h"

#include <cstring>

#include "compute/core/far_elements.h"

namespace gx::remote {
namespace {

/// So that other messages can come in between.
constexpr Index most_bytes_at_once = 4 << 20;
/// Past this, what has been fetched is forgotten. It is far more than one picture needs.
constexpr Index most_bytes_kept = 512 << 20;
constexpr Index bytes_for_each_piece = 96;

class FarArray : public FarElements {
 public:
  FarArray(std::shared_ptr<Link> link, Index size, const ArrayStub& stub)
      : link_(std::move(link)), number_(stub.number), type_(stub.head.type()), size_(size), head_(stub.head) {
    if (stub.extent) extents_[{0, size}] = *stub.extent;
  }
  FarArray(const FarArray&) = delete;
  FarArray& operator=(const FarArray&) = delete;
  ~FarArray() override { link_->send({0, Release{number_}}); }

  const Array& whole() override {
    const std::scoped_lock once(whole_mutex_);
    if (whole_) return *whole_;
    Array all(type_, {size_});
    const Index step = most_bytes_at_once / size_of(type_);
    for (Index begin = 0; begin < size_; begin += step) {
      const Fetch order{number_, {{begin, std::min(step, size_ - begin)}}};
      const Array piece = elements_in(order, await(order, *send(order)));
      std::memcpy(all.writable() + begin * size_of(type_), piece.data(), piece.bytes());
    }
    const std::scoped_lock lock(mutex_);
    head_ = all;
    return whole_.emplace(all);
  }

  Array part(Index begin, Index count) override {
    std::unique_lock lock(mutex_);
    while (true) {
      if (begin + count <= head_.size()) return head_.part(begin, count);
      if (auto piece = pieces_.upper_bound(begin); piece != pieces_.begin()) {
        const auto& [first, place] = *--piece;
        if (begin + count <= first + place.count)
          return place.batch->part(place.offset + begin - first, count);
      }
      link_->throw_if_lost();
      const bool is_excused = Rehearsal::excuses(*this);
      // Outside a picture, as in a table or a file, the next elements will be wanted too.
      if (!is_excused) read_ahead_ = std::min(2 * read_ahead_, most_bytes_at_once / size_of(type_));
      Index& wanted = wanted_parts_[begin];
      wanted = std::max({wanted, count, is_excused ? 0 : std::min(read_ahead_, size_ - begin)});
      if (is_excused) return zeros(count);
      fetch_now(lock);
    }
  }

  Extent extent(Index begin, Index end) override {
    std::unique_lock lock(mutex_);
    while (!extents_.contains({begin, end})) {
      link_->throw_if_lost();
      wanted_extents_.emplace(begin, end);
      if (Rehearsal::excuses(*this)) return {};
      fetch_now(lock);
    }
    return extents_.at({begin, end});
  }

  std::function<void()> ask() override {
    const std::scoped_lock lock(mutex_);
    Fetch order{number_, {}, {wanted_extents_.begin(), wanted_extents_.end()}};
    for (Index last = 0; const auto& [begin, count] : wanted_parts_)
      order.parts.emplace_back(begin - std::exchange(last, begin), count);
    wanted_parts_.clear();
    wanted_extents_.clear();
    return [this, order, inbox = send(order)] { keep(order, await(order, *inbox)); };
  }

 private:
  struct Piece {
    std::shared_ptr<const Array> batch;
    Index offset = 0;
    Index count = 0;
  };

  [[nodiscard]] Array zeros(Index count) const {
    Array array(type_, {count});
    std::memset(array.writable(), 0, array.bytes());
    return array;
  }

  void fetch_now(std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    ask()();
    lock.lock();
  }

  [[nodiscard]] std::shared_ptr<Link::Inbox> send(const Fetch& order) const {
    auto inbox = std::make_shared<Link::Inbox>(link_);
    inbox->send(order);
    return inbox;
  }

  [[nodiscard]] Fetched await(const Fetch& order, const Link::Inbox& inbox) const {
    auto answer = inbox.next();
    auto* fetched = std::get_if<Fetched>(&answer);
    if (fetched == nullptr || fetched->extents.size() != order.extents.size())
      link_->refuse("it is not what was asked of an array");
    return std::move(*fetched);
  }

  [[nodiscard]] Array elements_in(const Fetch& order, const Fetched& fetched) const {
    Index count = 0;
    for (const Interval& part : order.parts) count += part.second;
    Array elements(type_, {count});
    if (std::ssize(fetched.bytes) != elements.bytes())
      link_->refuse("it has other elements than were asked for");
    std::memcpy(elements.writable(), fetched.bytes.data(), elements.bytes());
    return elements;
  }

  void keep(const Fetch& order, const Fetched& fetched) {
    const auto batch = std::make_shared<const Array>(elements_in(order, fetched));
    const std::scoped_lock lock(mutex_);
    if (kept_bytes_ > most_bytes_kept) {
      pieces_.clear();
      extents_.clear();
      kept_bytes_ = 0;
    }
    kept_bytes_ +=
        batch->bytes() + bytes_for_each_piece * (std::ssize(order.parts) + std::ssize(order.extents));
    for (Index begin = 0, offset = 0; const auto& [distance, count] : order.parts) {
      Piece& piece = pieces_[begin += distance];
      if (count > piece.count) piece = {batch, offset, count};
      offset += count;
    }
    for (std::size_t i = 0; i < order.extents.size(); ++i) extents_[order.extents[i]] = fetched.extents[i];
  }

  std::shared_ptr<Link> link_;
  Index number_;
  ElementType type_;
  Index size_;
  std::mutex whole_mutex_;
  std::optional<Array> whole_;

  std::mutex mutex_;
  Array head_;
  /// By their first elements.
  std::map<Index, Piece> pieces_;
  std::map<Interval, Extent> extents_;
  Index kept_bytes_ = 0;
  Index read_ahead_ = 4096;
  std::map<Index, Index> wanted_parts_;
  std::set<Interval> wanted_extents_;
};

}  // namespace

Array far_array(const std::shared_ptr<Link>& link, const Shape& shape, const ArrayStub& stub) {
  return {stub.head.type(), shape, std::make_shared<FarArray>(link, element_count(shape), stub)};
}

}  // namespace gx::remote
