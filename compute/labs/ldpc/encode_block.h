// The GPU's arithmetic, 32 bits to a word, with a whole block for each core. Its columns stay in the
// first-level cache.
#pragma once

#include <array>

#include "compute/labs/ldpc/packed_words.h"

namespace gx::ldpc {

inline void encode_block(PackedCode code, const uint32_t* schedule, const uint32_t* message,
                         uint32_t* codeword) {
  std::array<uint32_t, std::size_t{68} * 12> storage{};  // the most columns, by the most words
  uint32_t* columns = storage.data();
  for (int column = 0; column < code.columns; ++column) {
    for (int word = 0; word < code.column_words; ++word) {
      columns[column * code.column_words + word] = column < code.message_columns
                                                       ? message_word(code, message, column, word)
                                                       : parity_word(code, schedule, columns, column, word);
    }
  }
  for (int word = 0; word < code.codeword_words; ++word) codeword[word] = codeword_word(code, columns, word);
}

}  // namespace gx::ldpc
