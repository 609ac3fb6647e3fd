#include "compute/simulator/code/block_order.h"

#include <ranges>

#include "compute/simulator/code/code.h"

namespace gx::sim {
namespace {

using Blocks = std::vector<BasicBlock>;
using Group = std::vector<int>;

/// Tarjan's algorithm: the groups of blocks that can all reach each other, the last to run first.
class LoopFinder {
 public:
  LoopFinder(const Blocks& blocks, const Group& among) : blocks_(blocks) {
    for (const int block : among) ranks_[block] = unseen;
    visit(among.front());
  }

  /// Each starts with the block at which it was entered.
  std::vector<Group> groups;

 private:
  static constexpr int unseen = -1;
  static constexpr int placed = INT32_MAX;

  int visit(int block) {
    const auto rank = static_cast<int>(open_.size());
    int lowest = ranks_[block] = rank;
    open_.push_back(block);
    // The later one first, which keeps the source's order.
    const auto [earlier, later] = std::minmax(blocks_[block].taken, blocks_[block].next);
    for (const int next : {later, earlier}) {
      if (ranks_.contains(next))
        lowest = std::min(lowest, ranks_[next] == unseen ? visit(next) : ranks_[next]);
    }
    if (lowest < rank) return lowest;
    for (const int member : groups.emplace_back(open_.begin() + rank, open_.end())) ranks_[member] = placed;
    open_.resize(rank);
    return placed;
  }

  const Blocks& blocks_;
  std::map<int, int> ranks_;
  Group open_;
};

void arrange(Blocks& blocks, const Group& among, Group& order) {
  const std::vector<Group> groups = LoopFinder(blocks, among).groups;
  for (const Group& group : groups | std::views::reverse) {
    const int head = group.front();
    if (group.size() == 1 && blocks[head].taken != head && blocks[head].next != head) {
      order.push_back(head);
      continue;
    }
    const auto latch = static_cast<int>(blocks.size());
    BasicBlock way_back{.next = head};
    for (const int member : group) {
      for (int* successor : {&blocks[member].taken, &blocks[member].next}) {
        if (*successor != head) continue;
        *successor = latch;
        way_back.ending.place = blocks[member].ending.place;
      }
    }
    blocks.push_back(way_back);
    arrange(blocks, group, order);
    order.push_back(latch);
  }
}

}  // namespace

void append_in_order(Blocks blocks, std::vector<Instruction>& instructions) {
  const auto numbers = std::views::iota(0, static_cast<int>(blocks.size()));
  Group order;
  arrange(blocks, {numbers.begin(), numbers.end()}, order);

  const std::size_t first = instructions.size();
  std::vector<std::uint32_t> starts(blocks.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    BasicBlock& block = blocks[order[i]];
    const int following = i + 1 < order.size() ? order[i + 1] : BasicBlock::none;
    starts[order[i]] = instructions.size();
    instructions.insert(instructions.end(), block.body.begin(), block.body.end());
    if (block.taken != BasicBlock::none) {
      if (block.taken == following) {
        std::swap(block.taken, block.next);
        block.ending.taken_if = !block.ending.taken_if;
      }
      instructions.emplace_back(block.ending).target = block.taken;
    }
    if (block.next == BasicBlock::none || block.next == following) continue;
    instructions.push_back({.op = Op::branch,
                            .base = Code::one,
                            .target = static_cast<std::uint32_t>(block.next),
                            .place = block.ending.place});
  }
  for (Instruction& instruction : instructions | std::views::drop(first)) {
    if (instruction.op == Op::branch) instruction.target = starts[instruction.target];
  }
}

}  // namespace gx::sim
