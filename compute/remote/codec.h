// Messages as bytes. Decoding throws for any that do not hold one.
#pragma once

#include "compute/remote/messages.h"

namespace gx::remote {

/// What crosses at once of an array that stays with the agent. Most views want no more than this.
struct ArrayStub {
  Index number = 0;
  /// Its first elements.
  Array head;
  /// Of them all, if it has an envelope.
  std::optional<Extent> extent;
};

/// Has the agent keep an array, and returns its number.
using Keeper = std::function<Index(const Array&, const Envelope&)>;
using FarArrayMaker = std::function<Array(const Shape&, ArrayStub)>;

std::string encode(const Order& order);
std::string encode(const Answer& answer, const Keeper& keep);
Order decode_order(std::string bytes);
Answer decode_answer(std::string bytes, const FarArrayMaker& make_far);

}  // namespace gx::remote
