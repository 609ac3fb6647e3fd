// 5G's LDPC encoder with 32 bits to a word of shared memory, in place of a byte for each. Each column starts
// a new word there. One XOR then does the work of 32, and a rotation is a funnel shift. A message needs only
// a thread for each word of a column, so a thread block encodes several.
//
// A codeword is `columns` columns of `zc` bits, and the first `message_columns` are the message. Each later
// one is a parity column: the XOR of some earlier columns, each rotated. Two arrays, made from the base
// graph, say which. Parity column p has terms[t] for starts[p] <= t < starts[p + 1]. A term is
// source << 16 | shift, and adds bit (i + shift) % zc of column `source` to bit i.
//
// In global memory bits lie 32 to a word, lowest first, and each message or codeword starts a new word.

constexpr int punctured_columns = 2;  // the first columns are never sent
constexpr int core_columns = 4;       // of the parity columns, only these first ones are ever a source
constexpr int block_size = 96;

__device__ unsigned low_bits(unsigned bits, int count) {
  return count < 32 ? bits & ((1U << count) - 1) : bits;
}

// 32 bits from bit `start` of an array that has `length` bits. Those past its end are arbitrary.
__device__ unsigned bits_from(const unsigned* words, int length, int start) {
  const int last = min(start + 31, length - 1);
  return __funnelshift_r(words[start >> 5], words[last >> 5], start & 31);
}

// Word i of parity column p.
__device__ unsigned parity_word(const unsigned* words, const unsigned* starts, const unsigned* terms, int zc,
                                int column_words, int p, int i) {
  unsigned sum = 0;
  for (unsigned t = starts[p]; t < starts[p + 1]; ++t) {
    const unsigned source = terms[t] >> 16;
    const unsigned shift = terms[t] & 0xFFFF;
    const unsigned* column = words + source * column_words;
    int start = 32 * i + shift;
    if (start >= zc) start -= zc;
    const int before_end = zc - start;  // after so many bits, the rotation wraps round to bit 0
    const unsigned bits = bits_from(column, zc, start);
    sum ^= before_end < 32 ? low_bits(bits, before_end) | (column[0] << before_end) : bits;
  }
  return sum;
}

__global__ void encode(const unsigned* __restrict__ messages, unsigned* __restrict__ codewords,
                       long long count, const unsigned* __restrict__ starts,
                       const unsigned* __restrict__ terms, int zc, int message_columns, int columns) {
  const int message_words = (message_columns * zc + 31) / 32;
  const int codeword_words = ((columns - punctured_columns) * zc + 31) / 32;
  const int column_words = (zc + 31) / 32;
  extern __shared__ unsigned shared[];
  unsigned* words = shared + threadIdx.y * (columns * column_words + 1);  // + 1 staggers the banks
  const int thread = threadIdx.x;
  const long long index = (long long)blockIdx.x * blockDim.y + threadIdx.y;
  // Spare threads repeat the last message, since they too must reach every barrier.
  const unsigned* message = messages + min(index, count - 1) * message_words;

  // Load the message's columns.
  for (int column = 0; column < message_columns; ++column)
    words[column * column_words + thread] =
        bits_from(message, message_columns * zc, column * zc + 32 * thread);

  // Find the parity columns, each after those that it reads.
  for (int p = 0; p < columns - message_columns; ++p) {
    if (p <= core_columns) __syncthreads();
    words[(message_columns + p) * column_words + thread] =
        parity_word(words, starts, terms, zc, column_words, p, thread);
  }
  __syncthreads();

  // Store the columns that are sent, back to back.
  if (index >= count) return;
  for (int word = thread; word < codeword_words; word += column_words) {
    int column = punctured_columns + 32 * word / zc;
    int start = 32 * word % zc;
    unsigned gathered = 0;
    for (int filled = 0; filled < 32 && column < columns; ++column) {
      gathered |= low_bits(bits_from(words + column * column_words, zc, start), zc - start) << filled;
      filled += zc - start;
      start = 0;
    }
    codewords[index * codeword_words + word] = gathered;
  }
}

void encode_all(const unsigned* messages, unsigned* codewords, long long count, const unsigned* starts,
                const unsigned* terms, int zc, int message_columns, int columns, cudaStream_t stream) {
  const int column_words = (zc + 31) / 32;
  const dim3 threads(column_words, block_size / column_words);  // a row of threads for each message
  const unsigned blocks = (count + threads.y - 1) / threads.y;
  const int shared_bytes = threads.y * (columns * column_words + 1) * sizeof(unsigned);
  encode<<<blocks, threads, shared_bytes, stream>>>(messages, codewords, count, starts, terms, zc,
                                                    message_columns, columns);
}
