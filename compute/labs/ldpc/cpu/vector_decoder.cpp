// Min-sum with a row's Zc checks side by side in vector registers, 16 bits each. A column is never rotated
// back: a row leaves it in the order of its own checks, and the next row starts to read at another place.
#include "compute/labs/ldpc/cpu/vector_decoder.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "compute/labs/ldpc/min_sum.h"

namespace gx::ldpc {
namespace {

constexpr int line_lanes = widest_vector / 2;
constexpr int column_lines = 384 / line_lanes;

int wrapped(int place, int zc) { return place < zc ? place : place - zc; }

/// Calls function(degree), with one of the degrees that the base graphs' rows have as a constant.
template <int... degrees>
void with_degree(std::ptrdiff_t degree, const auto& function) {
  ((degree == degrees ? function(std::integral_constant<int, degrees>()) : void()), ...);
}

/// A vector of one row's checks, and what they have heard from their bits.
template <int bytes>
struct Checks {
  using Lanes = typename VectorOf<std::int16_t, bytes>::Type;

  void hear(const Lanes& belief) {
    const Lanes size = belief < 0 ? -belief : belief;
    const Lanes larger = size > weakest ? size : weakest;
    second_weakest = larger < second_weakest ? larger : second_weakest;
    weakest = size < weakest ? size : weakest;
    signs ^= belief;
  }

  /// As `scaled` does it. The product fits 16 bits.
  void scale_by(std::uint16_t scale) {
    using Unsigned = typename VectorOf<std::uint16_t, bytes>::Type;
    to_weakest = Lanes((Unsigned(second_weakest) * scale + whole_scale / 2) / +whole_scale);
    to_others = Lanes((Unsigned(weakest) * scale + whole_scale / 2) / +whole_scale);
  }

  void answer(const Lanes& belief, Lanes& check_message, Lanes& new_belief) const {
    const Lanes size = (belief < 0 ? -belief : belief) == weakest ? to_weakest : to_others;
    const Lanes message = (signs ^ belief) < 0 ? -size : size;
    check_message = message;
    new_belief = belief + message;
  }

  Lanes weakest = Lanes{} + std::int16_t{size_limit};
  Lanes second_weakest = weakest;
  Lanes signs{};
  Lanes to_weakest{};
  Lanes to_others{};
};

}  // namespace

VectorDecoder::VectorDecoder(int vector_width)
    : vector_width_(vector_width),
      beliefs_(std::size_t{most_columns + highest_degree} * (column_lines + 1)),
      check_messages_(std::size_t{most_edges} * column_lines) {}

void VectorDecoder::start(const Code& code, int rows, const std::int8_t* soft) {
  code_ = &code;
  rows_ = rows;
  const int zc = code.zc;
  const int lines = (zc + line_lanes - 1) / line_lanes;
  Line* next = beliefs_.data();
  const auto take_memory = [&] { return std::exchange(next, next + lines + 1)->lanes.data(); };
  std::ranges::generate(spares_, take_memory);
  with_vector_width(vector_width_, [&](auto) {
    for (Column& column : std::span(columns_).first(code.message_columns() + rows)) {
      column = {take_memory(), 0};
      std::copy_n(soft, zc, column.beliefs);
      std::memmove(column.beliefs + zc, column.beliefs, sizeof(Line));
      soft += zc;
    }
  });
  std::size_t edges = 0;
  for (int row = 0; row < rows; ++row) edges += code.rows[row].size();
  std::memset(check_messages_.data(), 0, edges * lines * sizeof(Line));
}

/// Where the bit of the row's first check lies now.
int VectorDecoder::place_of(const Edge& edge) const {
  return wrapped(edge.shift - columns_[edge.column].rotation + code_->zc, code_->zc);
}

template <int bytes, int degree>
void VectorDecoder::update_row(const Edge* edges, int scale, std::int16_t*& check_messages) {
  using Vector = VectorOf<std::int16_t, bytes>;
  using Lanes = typename Vector::Type;
  const int zc = code_->zc;
  std::array<std::int16_t*, degree> sources{};
  std::array<std::int16_t*, degree> targets{};
  std::array<int, degree> places{};
  for (int i = 0; i < degree; ++i) {
    places[i] = place_of(edges[i]);
    targets[i] = spares_[i];
    sources[i] = spares_[i] = std::exchange(columns_[edges[i].column], {targets[i], edges[i].shift}).beliefs;
  }

  std::int16_t* messages = check_messages;
  for (int check = 0; check < zc; check += bytes / 2, messages += degree * bytes / 2) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template would drop the vector's attributes
    Lanes extrinsic[degree];
    Checks<bytes> checks;
#pragma GCC unroll 19
    for (int i = 0; i < degree; ++i) {
      extrinsic[i] =
          Vector::at(sources[i] + wrapped(places[i] + check, zc)) - Vector::at(messages + i * bytes / 2);
      checks.hear(extrinsic[i]);
    }
    checks.scale_by(scale);
#pragma GCC unroll 19
    for (int i = 0; i < degree; ++i)
      checks.answer(extrinsic[i], Vector::at(messages + i * bytes / 2), Vector::at(targets[i] + check));
  }
  check_messages = messages;
  for (std::int16_t* target : targets) {
    const Lanes first = Vector::at(target);
    Vector::at(target + zc) = first;
  }
}

void VectorDecoder::iterate() {
  with_vector_width(vector_width_, [this](auto bytes) {
    std::int16_t* check_messages = check_messages_.front().lanes.data();
    for (int row = 0; row < rows_; ++row) {
      const std::vector<Edge>& edges = code_->rows[row];
      with_degree<3, 4, 5, 6, 7, 8, 9, 10, highest_degree>(std::ssize(edges), [&](auto degree) {
        update_row<bytes, degree>(edges.data(), scale_of(row, rows_), check_messages);
      });
    }
  });
}

template <int bytes>
bool VectorDecoder::is_satisfied(std::span<const Edge> edges) const {
  using Vector = VectorOf<std::int16_t, bytes>;
  const int zc = code_->zc;
  std::array<std::int16_t, 384> signs{};
  for (const Edge& edge : edges) {
    std::int16_t* beliefs = columns_[edge.column].beliefs;
    const int place = place_of(edge);
    for (int check = 0; check < zc; check += bytes / 2)
      Vector::at(&signs[check]) ^= Vector::at(beliefs + wrapped(place + check, zc));
  }
  std::int16_t any = 0;
  for (int check = 0; check < zc; ++check) any = static_cast<std::int16_t>(any | signs[check]);
  return any >= 0;
}

bool VectorDecoder::satisfies(int first_row, int end_row) const {
  return with_vector_width(vector_width_, [&](auto bytes) {
    int row = first_row;
    while (row < end_row && is_satisfied<bytes>(code_->rows[row])) ++row;
    return row == end_row;
  });
}

void VectorDecoder::write_message(std::uint8_t* bits) const {
  with_vector_width(vector_width_, [&, zc = code_->zc](auto) {
    const auto is_one = [](std::int16_t belief) { return belief < 0; };
    for (const auto [beliefs, rotation] : std::span(columns_).first(code_->message_columns())) {
      std::transform(beliefs, beliefs + zc - rotation, bits + rotation, is_one);
      std::transform(beliefs + zc - rotation, beliefs + zc, bits, is_one);
      bits += zc;
    }
  });
}

}  // namespace gx::ldpc
