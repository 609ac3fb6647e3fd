// Min-sum with a row's Zc checks side by side in vector registers. Each column is first copied out rotated,
// so that every loop runs over neighbours, in 16 bits.
#include <cstring>

#include "compute/labs/ldpc/cpu/launcher.h"
#include "compute/labs/ldpc/link.h"

namespace gx::ldpc {
namespace {

using Lanes = std::array<int16_t, 384>;

struct Work {
  std::vector<int16_t> beliefs;
  std::vector<int16_t> check_messages;
  std::array<Lanes, 19> rotated{};
};

GX_FUNCTION int16_t magnitude(int16_t belief) { return static_cast<int16_t>(belief < 0 ? -belief : belief); }

GX_FUNCTION void rotate_out(const int16_t* column, Index zc, int shift, Lanes& lanes) {
  std::memcpy(lanes.data(), column + shift, (zc - shift) * sizeof(int16_t));
  std::memcpy(lanes.data() + zc - shift, column, shift * sizeof(int16_t));
}

GX_VECTOR_CLONES void update_row(const std::vector<Edge>& edges, Index zc, int scale,
                                 int16_t* __restrict check_messages, Work& work) {
  Lanes weakest;
  Lanes second_weakest;
  Lanes signs{};
  weakest.fill(size_limit);
  second_weakest.fill(size_limit);
  for (Index edge = 0; edge < std::ssize(edges); ++edge) {
    Lanes& lanes = work.rotated[edge];
    rotate_out(&work.beliefs[edges[edge].column * zc], zc, edges[edge].shift, lanes);
#pragma omp simd
    for (Index i = 0; i < zc; ++i) {
      const auto belief = static_cast<int16_t>(lanes[i] - check_messages[edge * zc + i]);
      const auto size = magnitude(belief);
      const int16_t least = weakest[i];
      const int16_t second = second_weakest[i];
      const int16_t larger = size > least ? size : least;
      second_weakest[i] = larger < second ? larger : second;
      weakest[i] = size < least ? size : least;
      signs[i] = static_cast<int16_t>(signs[i] ^ belief);
      lanes[i] = belief;
    }
  }
  Lanes to_weakest;
  Lanes to_others;
  for (Index i = 0; i < zc; ++i) {
    to_weakest[i] = static_cast<int16_t>(scaled(second_weakest[i], scale));
    to_others[i] = static_cast<int16_t>(scaled(weakest[i], scale));
  }
  for (Index edge = 0; edge < std::ssize(edges); ++edge) {
    Lanes& lanes = work.rotated[edge];
#pragma omp simd
    for (Index i = 0; i < zc; ++i) {
      const int16_t belief = lanes[i];
      const int16_t special = to_weakest[i];
      const int16_t usual = to_others[i];
      const int16_t size = magnitude(belief) == weakest[i] ? special : usual;
      const auto message = static_cast<int16_t>(static_cast<int16_t>(signs[i] ^ belief) < 0 ? -size : size);
      check_messages[edge * zc + i] = message;
      lanes[i] = static_cast<int16_t>(belief + message);
    }
    std::rotate_copy(lanes.begin(), lanes.begin() + zc - edges[edge].shift, lanes.begin() + zc,
                     &work.beliefs[edges[edge].column * zc]);
  }
}

GX_VECTOR_CLONES bool is_satisfied(const std::vector<Edge>& edges, Index zc, Work& work) {
  Lanes signs{};
  for (const Edge& edge : edges) {
    rotate_out(&work.beliefs[edge.column * zc], zc, edge.shift, work.rotated[0]);
    for (Index i = 0; i < zc; ++i) signs[i] = static_cast<int16_t>(signs[i] ^ work.rotated[0][i]);
  }
  return std::none_of(signs.begin(), signs.begin() + zc, [](int16_t sign) { return sign < 0; });
}

/// Returns the iterations that it took.
int decode(const DecodeProblem& problem, const int8_t* soft, uint8_t* decoded, Work& work) {
  const Index zc = problem.code.zc;
  const std::span rows(problem.code.rows.data(), problem.decoding.rows);
  work.beliefs.assign(soft, soft + problem.bits());
  work.check_messages.assign(problem.decoding.edges * zc, 0);
  int done = 0;
  while (done < problem.decoding.iterations) {
    int16_t* check_messages = work.check_messages.data();
    for (int row = 0; row < problem.decoding.rows; check_messages += rows[row++].size() * zc)
      update_row(rows[row], zc, scale_of(row, problem.decoding.rows), check_messages, work);
    ++done;
    if (problem.decoding.early_stop != 0 &&
        std::ranges::all_of(rows, [&](const auto& edges) { return is_satisfied(edges, zc, work); }))
      break;
  }
  std::transform(work.beliefs.begin(), work.beliefs.begin() + problem.code.message_bits(), decoded,
                 [](int16_t belief) { return belief < 0; });
  return done;
}

Launch prepare(CpuDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const auto decode_slice = [&](Index first, Index count) {
    Work work;
#pragma omp parallel for schedule(dynamic) firstprivate(work)
    for (Index block = first; block < first + count; ++block) {
      buffers[DecodeProblem::iterations_used].as<int>()[block] =
          decode(problem, buffers[DecodeProblem::soft].as<int8_t>() + block * problem.bits(),
                 buffers[DecodeProblem::decoded].as<uint8_t>() + block * problem.code.message_bits(), work);
    }
  };
  return within_link<CpuLauncher>(device, problem, buffers, [=, &problem](Steps& steps) {
    steps.in_slices(problem.blocks, 50 * problem.edge_visits(), decode_slice);
  });
}

}  // namespace

Kernel cpu_vector() {
  return make_kernel(prepare, {.experiment = "ldpc-decode",
                               .name = "vector",
                               .idea = "A row's checks side by side in vector registers, 16 bits each."});
}

}  // namespace gx::ldpc
