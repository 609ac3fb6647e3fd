// Min-sum that never leaves the chip. A group decodes one block. The beliefs that rows share are in local
// memory, and an item keeps the messages of its checks, one from each row, in its registers.
//
// The shape of the base graph is known when this compiles. Zc, the shifts and the number of rows are not, so
// a few builds serve every code.
#include "compute/labs/ldpc/opencl/check_update.cl"

// Where each row starts, among the edges to shared columns and among an item's words of messages.
__constant int first_edges[] = {FIRST_EDGES};
__constant int first_words[] = {FIRST_WORDS};
#define CORE_ROWS 4

// The beliefs lie place by place, with a record of COLUMNS for each. That is an odd number of words, so
// neighbouring items use different banks.
#define RECORD_BYTES (2 * COLUMNS)

// In bytes. An edge's offset leads from the start of a check's own record to its bit. Two share a word.
typedef struct {
  uint all_records;
  uint of_edges[OFFSET_WORDS];
} Offsets;

// What an item holds for one place of every row.
typedef struct {
  uint words[WORDS];
  ulong own_bits;  // by row, as they are guessed now
} Checks;

// A compiler may refuse to unroll a loop this large, so for a GPU the preprocessor does. It goes past ROWS.
#if IS_GPU
#define FOUR(visit, row) visit((row)) visit((row + 1)) visit((row + 2)) visit((row + 3))
#define SIXTEEN(visit, row) FOUR(visit, row) FOUR(visit, row + 4) FOUR(visit, row + 8) FOUR(visit, row + 12)
#define EACH_ROW(visit) SIXTEEN(visit, 0) SIXTEEN(visit, 16) SIXTEEN(visit, 32)
#else
#define EACH_ROW(visit) \
  for (int row = 0; row < ROWS; ++row) visit(row)
#endif

// An item has several places if a group cannot have Zc items. On a GPU they come out even.
#define PLACE(i) (item + (i) * (int)get_local_size(0))
#define EACH_PLACE(i) UNROLL for (int i = 0; i < PLACES && (IS_GPU || PLACE(i) < code.zc); ++i)

INLINE int degree_of(int row) { return first_edges[row + 1] - first_edges[row]; }

// Of the two ways round, the one that does not exist is the larger as an unsigned number.
INLINE __local short* bit_at(__local short* beliefs, const Offsets* offsets, int place, int edge) {
  const uint forwards = plus_half(place * RECORD_BYTES, offsets->of_edges[edge / 2], edge % 2);
  return (__local short*)((__local char*)beliefs + min(forwards, forwards - offsets->all_records));
}

INLINE void load(struct Decoding code, __global const char* soft, __local short* beliefs, Checks* checks,
                 int item) {
  EACH_PLACE(i) {
    UNROLL for (int column = 0; column < COLUMNS; ++column) {
      beliefs[PLACE(i) * COLUMNS + column] = soft[column * code.zc + PLACE(i)];
    }
    UNROLL for (int word = 0; word < WORDS; ++word) checks[i].words[word] = 0;
    UNROLL for (int row = CORE_ROWS; row < ROWS; ++row) {
      const uchar own_bit = row < code.rows ? soft[(COLUMNS + row - CORE_ROWS) * code.zc + PLACE(i)] : 0;
      checks[i].words[first_words[row] + degree_of(row) / 4] = (uint)own_bit << degree_of(row) % 4 * 8;
    }
  }
}

INLINE void update_row(struct Decoding code, const Offsets* offsets, __local short* beliefs, Checks* checks,
                       int item, int row) {
  // A row that shares no column with those since the last barrier needs none.
  if (!IS_GPU || (WAITING_ROWS >> row & 1) != 0) barrier(CLK_LOCAL_MEM_FENCE);
  const float scale = scale_of(row, code.rows) * (1.0F / whole_scale);
  EACH_PLACE(i) {
    __local short* bits[MOST_EDGES];
    UNROLL for (int edge = 0; edge < degree_of(row); ++edge) {
      bits[edge] = bit_at(beliefs, offsets, PLACE(i), first_edges[row] + edge);
    }
    const bool own_bit =
        update_packed(bits, degree_of(row), row < CORE_ROWS, checks[i].words + first_words[row], scale);
    checks[i].own_bits |= (ulong)own_bit << row;
  }
}

INLINE void iterate(struct Decoding code, const Offsets* offsets, __local short* beliefs, Checks* checks,
                    int item) {
  EACH_PLACE(i) checks[i].own_bits = 0;
#define UPDATE(row)                                                    \
  {                                                                    \
    if (row >= ROWS || (row >= CORE_ROWS && row >= code.rows)) return; \
    update_row(code, offsets, beliefs, checks, item, row);             \
  }
  EACH_ROW(UPDATE);
}

// Negative if the check fails.
INLINE int parity_of(const Offsets* offsets, __local short* beliefs, ulong own_bits, int place, int row) {
  int signs = row < CORE_ROWS ? 0 : -(int)(own_bits >> row & 1);
  UNROLL for (int edge = 0; edge < degree_of(row); ++edge) {
    signs ^= *bit_at(beliefs, offsets, place, first_edges[row] + edge);
  }
  return signs;
}

// Whether one of this item's checks fails, in the rows from `begin` up to `end`.
INLINE bool fails(struct Decoding code, const Offsets* offsets, __local short* beliefs, const Checks* checks,
                  int item, int begin, int end) {
  int signs = 0;
#define TEST(row)                              \
  if (row >= begin && row < ROWS && row < end) \
    signs |= parity_of(offsets, beliefs, checks[i].own_bits, PLACE(i), row);
  EACH_PLACE(i) { EACH_ROW(TEST); }
  return signs < 0;
}

// Whether any item says yes. Each iteration writes its own number, so a vote needs no clearing.
INLINE bool any_item(bool yes, int iteration, __local int* vote) {
  if (yes) *vote = iteration;
  barrier(CLK_LOCAL_MEM_FENCE);
  return *vote == iteration;
}

// The item's number, which the compiler must take to change with each iteration. It would otherwise work out
// every edge's address once, and run out of registers to keep them in.
INLINE int item_in(int iteration) { return get_local_id(0) + (iteration >> 30); }

__kernel void decode(struct Decoding code, Offsets offsets, __global const char* soft,
                     __global uchar* decoded, __global int* iterations_used, long first,
                     __local short* beliefs) {
  __local int votes[2];
  Checks checks[PLACES];
  const int item = get_local_id(0);
  const long block = first + get_group_id(0);
  if (item == 0) votes[0] = votes[1] = 0;
  load(code, soft + block * (code.message_columns + code.rows) * code.zc, beliefs, checks, item);
  barrier(CLK_LOCAL_MEM_FENCE);

  int done = 0;
  bool has_failures = true;
  do {
    iterate(code, &offsets, beliefs, checks, item_in(done));
    barrier(CLK_LOCAL_MEM_FENCE);
    ++done;
    if (EARLY_STOP) {
      // The core rows nearly always find a failure if there is one, which spares the others.
      const bool in_core =
          any_item(fails(code, &offsets, beliefs, checks, item_in(done), 0, CORE_ROWS), done, votes);
      has_failures =
          any_item(in_core || fails(code, &offsets, beliefs, checks, item_in(done), CORE_ROWS, code.rows),
                   done, votes + 1);
    }
  } while (has_failures && done < code.iterations);

  decoded += block * code.message_columns * code.zc;
  EACH_PLACE(i) {
    for (int column = 0; column < COLUMNS - CORE_ROWS; ++column)
      decoded[column * code.zc + PLACE(i)] = beliefs[PLACE(i) * COLUMNS + column] < 0;
  }
  if (item == 0) iterations_used[block] = done;
}
