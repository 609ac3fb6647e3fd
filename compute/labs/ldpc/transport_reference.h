// The sender's reference, on which the receiver's builds. `number` picks a transport block from a batch.
#pragma once

#include "compute/labs/ldpc/transport_block.h"

namespace gx::ldpc {

/// Whether the bits end in their CRC.
bool is_divisible(Bits bits, Crc crc);
/// Whether its code blocks hold its payload, with all their CRCs.
bool carries_payload(const TransportBlock& transport, const Array& messages, Index number);
/// E: how many bits a code block sends.
Index sent_length(const TransportBlock& transport, int block);
/// The place in the circular buffer of each, in the order of sending.
std::vector<int> sent_places(const TransportBlock& transport, int rv, int block);
Bits rate_matched(const TransportBlock& transport, int rv, const Array& codewords, Index number);

}  // namespace gx::ldpc
