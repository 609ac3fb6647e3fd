// A work-item owns one word of every column of one block, so a few items encode a block and a
// work-group encodes several. All items walk the same schedule, and the columns stay in local memory.
#include "compute/labs/ldpc/packed_words.h"

#define CORE_ROWS 4

__kernel void encode(struct PackedCode code, __global const uint* schedule, __global const uint* messages,
                     __global uint* codewords, long first, long end, __local uint* shared) {
  const int blocks_per_group = get_local_size(0) / code.column_words;
  const int block_in_group = get_local_id(0) / code.column_words;
  const int word = get_local_id(0) % code.column_words;
  __local uint* columns = shared + block_in_group * working_words(code);

  // Blocks past the batch's end repeat its last one and store nothing, so every item reaches every barrier.
  const long block = first + get_group_id(0) * blocks_per_group + block_in_group;
  __global const uint* message = messages + min(block, end - 1) * code.message_words;

  for (int column = 0; column < code.message_columns; ++column) {
    columns[column * code.column_words + word] = message_word(code, message, column, word);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  // Each core column feeds the next; the later ones need only the core.
  for (int column = code.message_columns; column < code.message_columns + CORE_ROWS; ++column) {
    columns[column * code.column_words + word] = parity_word(code, schedule, columns, column, word);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int column = code.message_columns + CORE_ROWS; column < code.columns; ++column) {
    columns[column * code.column_words + word] = parity_word(code, schedule, columns, column, word);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (block >= end) return;
  for (int i = word; i < code.codeword_words; i += code.column_words) {
    codewords[block * code.codeword_words + i] = codeword_word(code, columns, i);
  }
}
