#include "compute/labs/ldpc/segmentation.h"

namespace gx::ldpc {
namespace {

void append_crc(Bits& bits, Crc crc) {
  std::uint32_t remainder = 0;
  for (const std::uint8_t bit : bits)
    remainder = remainder << 1 ^ (((remainder >> (crc.length - 1) ^ bit) & 1) * crc.polynomial);
  for (int i = crc.length - 1; i >= 0; --i) bits.push_back(remainder >> i & 1);
}

/// Kb. For the second graph it only chooses Zc: the message is still ten columns wide.
int columns_to_fill(int bg, int bits) {
  if (bg == 1) return 22;
  if (bits > 640) return 10;
  if (bits > 560) return 9;
  return bits > 192 ? 8 : 6;
}

}  // namespace

Segmentation::Segmentation(int payload_bits, double code_rate)
    : payload(payload_bits),
      crc(payload > 3824 ? crc_24a : crc_16),
      bg(payload <= 292 || (payload <= 3824 && code_rate <= 0.67) || code_rate <= 0.25 ? 2 : 1) {
  const int bits = payload + crc.length;
  const int largest_block = bg == 1 ? 8448 : 3840;
  if (bits > largest_block) blocks = static_cast<int>(divide_up(bits, largest_block - crc_24b.length));
  const std::vector<int> sizes = lifting_sizes();
  zc = *std::ranges::lower_bound(sizes, divide_up(share() + block_crc_bits(), columns_to_fill(bg, bits)));
}

Array segment(const Segmentation& plan, Bits payload) {
  append_crc(payload, plan.crc);
  Array messages(ElementType::u32,
                 {plan.blocks, divide_up(plan.share() + plan.block_crc_bits() + plan.fillers(), 32)});
  std::fill_n(messages.writable<std::uint32_t>(), messages.size(), 0);
  for (Index block = 0; block < plan.blocks; ++block) {
    Bits bits(payload.begin() + block * plan.share(), payload.begin() + (block + 1) * plan.share());
    if (plan.blocks > 1) append_crc(bits, crc_24b);
    std::uint32_t* words = messages.writable<std::uint32_t>() + block * messages.columns();
    for (std::size_t i = 0; i < bits.size(); ++i) words[i / 32] |= std::uint32_t{bits[i]} << i % 32;
  }
  return messages;
}

}  // namespace gx::ldpc
