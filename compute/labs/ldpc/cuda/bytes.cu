// 5G's LDPC encoder at its plainest. A thread block encodes a message, with a byte of shared memory for each
// bit and a thread for each bit of a column. A rotation is then just an index.
//
// A codeword is `columns` columns of `zc` bits, and the first `message_columns` are the message. Each later
// one is a parity column: the XOR of some earlier columns, each rotated. Two arrays, made from the base
// graph, say which. Parity column p has terms[t] for starts[p] <= t < starts[p + 1]. A term is
// source << 16 | shift, and adds bit (i + shift) % zc of column `source` to bit i.
//
// In global memory bits lie 32 to a word, lowest first, and each message or codeword starts a new word.

constexpr int punctured_columns = 2;  // the first columns are never sent

// Bit i of parity column p.
__device__ unsigned char parity_bit(const unsigned char* bits, const unsigned* starts, const unsigned* terms,
                                    int zc, int p, int i) {
  unsigned char sum = 0;
  for (unsigned t = starts[p]; t < starts[p + 1]; ++t) {
    const unsigned source = terms[t] >> 16;
    const unsigned shift = terms[t] & 0xFFFF;
    sum ^= bits[source * zc + (i + shift) % zc];
  }
  return sum;
}

__global__ void encode(const unsigned* messages, unsigned* codewords, const unsigned* starts,
                       const unsigned* terms, int zc, int message_columns, int columns) {
  const int message_words = (message_columns * zc + 31) / 32;
  const int codeword_words = ((columns - punctured_columns) * zc + 31) / 32;
  extern __shared__ unsigned char bits[];
  const int thread = threadIdx.x;
  const int threads = blockDim.x;
  const long long index = blockIdx.x;
  const unsigned* message = messages + index * message_words;

  // Load the message's columns.
  for (int i = thread; i < message_columns * zc; i += threads) bits[i] = (message[i / 32] >> (i % 32)) & 1;

  // Find the parity columns, each after those that it reads.
  for (int p = 0; p < columns - message_columns; ++p) {
    __syncthreads();
    for (int i = thread; i < zc; i += threads)
      bits[(message_columns + p) * zc + i] = parity_bit(bits, starts, terms, zc, p, i);
  }
  __syncthreads();

  // Store the columns that are sent, back to back.
  for (int word = thread; word < codeword_words; word += threads) {
    const int start = punctured_columns * zc + 32 * word;
    unsigned gathered = 0;
    for (int i = 0; i < 32 && start + i < columns * zc; ++i) gathered |= (unsigned)bits[start + i] << i;
    codewords[index * codeword_words + word] = gathered;
  }
}

void encode_all(const unsigned* messages, unsigned* codewords, long long count, const unsigned* starts,
                const unsigned* terms, int zc, int message_columns, int columns, cudaStream_t stream) {
  const int threads = zc;
  const unsigned blocks = count;
  const int shared_bytes = columns * zc;
  encode<<<blocks, threads, shared_bytes, stream>>>(messages, codewords, starts, terms, zc, message_columns,
                                                    columns);
}
