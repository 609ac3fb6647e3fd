#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "compute/labs/ldpc/base_graph.h"
#include "compute/labs/ldpc/cpu/vector_width.h"

namespace gx::ldpc {

/// The min-sum of min_sum.h, for one block at a time on one core. It takes every code, and allocates only
/// when it is made.
class VectorDecoder {
 public:
  explicit VectorDecoder(int vector_width = native_vector_width());
  VectorDecoder(const VectorDecoder&) = delete;
  VectorDecoder& operator=(const VectorDecoder&) = delete;
  ~VectorDecoder() = default;

  /// `soft` has the columns of the first `rows` rows. The code must last until the next start.
  void start(const Code& code, int rows, const std::int8_t* soft);
  void iterate();
  /// Whether the beliefs' signs pass every check in these rows.
  [[nodiscard]] bool satisfies(int first_row, int end_row) const;
  /// A byte for each bit.
  void write_message(std::uint8_t* bits) const;

 private:
  static constexpr int most_columns = 68;
  static constexpr int most_edges = 316;
  static constexpr int highest_degree = 19;

  /// Place i holds the belief in bit (i + rotation) mod Zc. The first vector comes again after place Zc - 1,
  /// so that a load from any place wraps round.
  struct Column {
    std::int16_t* beliefs;
    int rotation;
  };
  struct alignas(widest_vector) Line {
    std::array<std::int16_t, widest_vector / 2> lanes;
  };

  [[nodiscard]] int place_of(const Edge& edge) const;
  template <int bytes, int degree>
  void update_row(const Edge* edges, int scale, std::int16_t*& check_messages);
  template <int bytes>
  [[nodiscard]] bool is_satisfied(std::span<const Edge> edges) const;

  int vector_width_;
  const Code* code_ = nullptr;
  int rows_ = 0;
  std::vector<Line> beliefs_;
  std::vector<Line> check_messages_;
  std::array<Column, most_columns> columns_{};
  /// A row writes its columns here, and leaves their old memory in exchange.
  std::array<std::int16_t*, highest_degree> spares_{};
};

}  // namespace gx::ldpc
