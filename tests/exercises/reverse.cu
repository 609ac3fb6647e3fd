// slip: i >= n / 2 => i >= n
__global__ void reverse(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n / 2) return;
  const int first = values[i];
  values[i] = values[n - 1 - i];
  values[n - 1 - i] = first;
}

void solve(int* values, int n) { reverse<<<(n + 255) / 256, 256>>>(values, n); }
