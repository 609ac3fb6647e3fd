// Batches of messages on the host. A block is a row of 32-bit words, least significant bit first, and the
// rest of its last word is zero.
#pragma once

#include "compute/core/far_elements.h"
#include "compute/core/problem.h"
#include "compute/labs/ldpc/schedule.h"

namespace gx::ldpc {

ParameterSpec base_graph_parameter();
ParameterSpec lifting_size_parameter();
ParameterSpec parity_rows_parameter();
Code code_of(const Parameters& parameters);
/// All of the base graph's, unless given.
int parity_rows_of(const Parameters& parameters);

/// A byte for each bit of the user's hex, most significant first, or of their bits.
Array bits_of(const Data& data);
/// Hex pads each block to a whole byte, and bits do not. Throws if it is no whole batch.
Array messages_from(const Data& message, const Code& code);
Array random_messages(const Code& code, Index blocks, Index seed, const std::stop_token& stop);
/// Rows of bytes that hold `bits` of each block, most significant first.
Array to_bytes(const Array& packed, int bits);
/// Writes bits that have a byte each as whole bytes, most significant first.
void pack_from_the_top(std::span<const std::uint8_t> bits, std::uint8_t* bytes);
Array encode_on_host(const Code& code, const Array& messages);

inline bool bit_at(const Array& packed, Index block, Index place) {
  return (element_of<std::uint32_t>(packed, block * packed.columns() + place / 32) >> place % 32 & 1) != 0;
}

/// The first block's codeword with a byte for each bit. The punctured ones are the message's.
std::vector<std::uint8_t> whole_codeword(const Code& code, const Array& messages, const Array& codewords);

inline BufferSpec constant_buffer(const Array& array) {
  return {array.type(), array.shape(), [array](const std::stop_token&) { return array; }};
}

/// A single number, and not a list of one.
template <class T>
Output scalar_output(const char* name, std::function<T()> value) {
  return {name, 1, [value = std::move(value)] { return Array::of(std::vector{value()}).reshaped({}); }};
}

template <class T>
Output number_output(const char* name, T value) {
  return scalar_output<T>(name, [value] { return value; });
}

}  // namespace gx::ldpc
