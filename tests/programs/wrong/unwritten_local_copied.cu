// An unset value is only copied, and a maximum hides all but a large one.
__global__ void largest(const float* in, float* out) {
  float start;
  float best = start;  // error: uninitialised
  for (int i = 0; i < 8; ++i) best = fmaxf(best, in[i]);
  *out = best;
}

int main() {
  float* values;
  cudaMallocManaged(&values, 9 * sizeof(float));
  for (int i = 0; i < 8; ++i) values[i] = i;
  largest<<<1, 1>>>(values, values + 8);
  cudaDeviceSynchronize();
}
