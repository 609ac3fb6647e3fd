// slip: __syncthreads();  // before => __syncwarp();  // before
__global__ void rotate(int* values, int turns) {
  __shared__ int row[128];
  int mine = values[blockIdx.x * 128 + threadIdx.x];
  for (int turn = 0; turn < turns; ++turn) {
    row[threadIdx.x] = mine;
    __syncthreads();
    mine = row[(threadIdx.x + 1) % 128];
    __syncthreads();  // before the next write
  }
  values[blockIdx.x * 128 + threadIdx.x] = mine;
}

void solve(int* values, int rows, int turns) { rotate<<<rows, 128>>>(values, turns); }
