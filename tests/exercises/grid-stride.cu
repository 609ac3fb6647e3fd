// slip: i += gridDim.x * blockDim.x => i += blockDim.x
__global__ void add_one(int* values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) values[i] += 1;
}

void solve(int* values, int n) { add_one<<<2, 128>>>(values, n); }
