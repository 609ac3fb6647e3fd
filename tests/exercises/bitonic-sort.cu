// slip: : 0x7fffffff => : 0
__global__ void sort(int* values, int n) {
  __shared__ int all[256];
  const int i = threadIdx.x;
  int mine = i < n ? values[i] : 0x7fffffff;
  for (int size = 2; size <= 256; size *= 2) {
    for (int gap = size / 2; gap > 0; gap /= 2) {
      all[i] = mine;
      __syncthreads();
      const bool takes_smaller = ((i & gap) == 0) == ((i & size) == 0);
      mine = takes_smaller ? min(mine, all[i ^ gap]) : max(mine, all[i ^ gap]);
      __syncthreads();
    }
  }
  if (i < n) values[i] = mine;
}

void solve(int* values, int n) { sort<<<1, 256>>>(values, n); }
