// Layered normalised min-sum, for every back end. A belief is positive for a zero and negative for a one.
//
// A check sends each of its bits a check message, which is what the other bits imply: the product of their
// signs, with the size of the weakest, scaled down, since the weakest alone is an overestimate. A belief is a
// log-likelihood ratio: the channel's value plus all the bit's check messages. The Zc checks of a row share
// no bit, so they work at once, and the next row already gains from them.
#ifndef GX_LDPC_MIN_SUM_H
#define GX_LDPC_MIN_SUM_H

#include "compute/core/portable.h"

GX_BEGIN_NAMESPACE(gx::ldpc)

struct Decoding {
  int zc;
  int message_columns;
  int rows;
  int edges;
  int iterations;
  int early_stop;
};

/// The largest size that still fits a byte once it is scaled.
enum { size_limit = 159 };

/// Scales are in these units, so that no product is a tie between two whole numbers.
enum { whole_scale = 105 };

/// The more rows check a bit, the more their messages are correlated, and the more they are scaled down:
/// 4/5, 5/7 or 2/3. These gave the lowest error rates in ten iterations.
GX_FUNCTION int scale_of(int row, int rows) {
  if (row < 4) return 75;
  if (rows <= 8) return 84;
  return rows <= 16 ? 75 : 70;
}

GX_FUNCTION int scaled(int size, int scale) { return (size * scale + whole_scale / 2) / whole_scale; }

/// Entries `row` and `row + 1` of `graph` bound a row's edges. An edge is column << 16 | shift.
GX_FUNCTION int bit_of(struct Decoding code, GX_GLOBAL const int* graph, int edge, int check) {
  const int entry = graph[code.rows + 1 + edge];
  const int place = check + (entry & 0xFFFF);
  return (entry >> 16) * code.zc + (place < code.zc ? place : place - code.zc);
}

GX_FUNCTION void update_check(struct Decoding code, GX_GLOBAL const int* graph, GX_GLOBAL int16_t* beliefs,
                              GX_GLOBAL int8_t* check_messages, int row, int check) {
  int weakest = size_limit;
  int second_weakest = size_limit;
  int signs = 0;
  for (int edge = graph[row]; edge < graph[row + 1]; ++edge) {
    // The extrinsic belief, which leaves out this check's own last message.
    const int belief = beliefs[bit_of(code, graph, edge, check)] - check_messages[edge * code.zc + check];
    const int size = belief < 0 ? -belief : belief;
    if (size < second_weakest) second_weakest = size < weakest ? weakest : size;
    weakest = size < weakest ? size : weakest;
    signs ^= belief;
  }
  for (int edge = graph[row]; edge < graph[row + 1]; ++edge) {
    const int bit = bit_of(code, graph, edge, check);
    const int belief = beliefs[bit] - check_messages[edge * code.zc + check];
    const int size =
        scaled(belief == weakest || belief == -weakest ? second_weakest : weakest, scale_of(row, code.rows));
    const int message = (signs ^ belief) < 0 ? -size : size;
    check_messages[edge * code.zc + check] = message;
    beliefs[bit] = belief + message;
  }
}

GX_FUNCTION bool has_failed_check(struct Decoding code, GX_GLOBAL const int* graph,
                                  GX_GLOBAL const int16_t* beliefs, int thread, int threads) {
  for (int row = 0; row < code.rows; ++row) {
    for (int check = thread; check < code.zc; check += threads) {
      int signs = 0;
      for (int edge = graph[row]; edge < graph[row + 1]; ++edge)
        signs ^= beliefs[bit_of(code, graph, edge, check)];
      if (signs < 0) return true;
    }
  }
  return false;
}

/// One of a group's threads, at work on `block`. It uses part `slot` of the beliefs and the check messages.
GX_FUNCTION void decode_block(struct Decoding code, GX_GLOBAL const int* graph, GX_GLOBAL const int8_t* soft,
                              GX_GLOBAL uint8_t* decoded, GX_GLOBAL int* iterations_used,
                              GX_GLOBAL int16_t* beliefs, GX_GLOBAL int8_t* check_messages, int64_t block,
                              int64_t slot, GX_LOCAL uint8_t* votes, int thread, int threads) {
  const int bits = (code.message_columns + code.rows) * code.zc;
  beliefs += slot * bits;
  check_messages += slot * code.edges * code.zc;
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): these bytes are numbers
  for (int i = thread; i < bits; i += threads) beliefs[i] = soft[block * bits + i];
  for (int i = thread; i < code.edges * code.zc; i += threads) check_messages[i] = 0;
  GX_BARRIER();

  int done = 0;
  for (bool has_failures = true; has_failures && done < code.iterations; ++done) {
    for (int row = 0; row < code.rows; ++row) {
      for (int check = thread; check < code.zc; check += threads)
        update_check(code, graph, beliefs, check_messages, row, check);
      GX_BARRIER();
    }
    votes[thread] = code.early_stop == 0 || has_failed_check(code, graph, beliefs, thread, threads) ? 1 : 0;
    GX_BARRIER();
    has_failures = false;
    for (int i = 0; i < threads && !has_failures; ++i) has_failures = votes[i] != 0;
  }

  const int message_bits = code.message_columns * code.zc;
  for (int i = thread; i < message_bits; i += threads)
    decoded[block * message_bits + i] = beliefs[i] < 0 ? 1 : 0;
  if (thread == 0) iterations_used[block] = done;
}

GX_END_NAMESPACE
#endif
