// slip: shift >= 0 => shift > 0
__global__ void check(const int* shifts, const int* bits, int* checks, int columns, int z) {
  const int row = blockIdx.x, i = threadIdx.x;
  int parity = 0;
  for (int column = 0; column < columns; ++column) {
    const int shift = shifts[row * columns + column];
    if (shift >= 0) parity ^= bits[column * z + (i + shift) % z];
  }
  checks[row * z + i] = parity;
}

void solve(const int* shifts, const int* bits, int* checks, int rows, int columns, int z) {
  check<<<rows, z>>>(shifts, bits, checks, columns, z);
}
