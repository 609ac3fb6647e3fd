// Each thread runs a small stack machine: a switch with fall-through, an enum and a local array.
#include <cstdio>

enum class Op : unsigned char { kInput, kThree, kDup, kAdd, kMul, kNegate, kSub, kSkipIfOdd, kHalt };

__host__ __device__ int execute(const Op* code, int input) {
  int stack[8], top = 0;
  for (int pc = 0;; pc++) {
    switch (code[pc]) {
      case Op::kInput:
        stack[top++] = input;
        break;
      case Op::kThree:
        stack[top++] = 3;
        break;
      case Op::kDup:
        stack[top] = stack[top - 1];
        top++;
        break;
      case Op::kSub:
        stack[top - 1] = -stack[top - 1];
        [[fallthrough]];
      case Op::kAdd:
        top--;
        stack[top - 1] += stack[top];
        break;
      case Op::kMul:
        top--;
        stack[top - 1] *= stack[top];
        break;
      case Op::kNegate:
        stack[top - 1] *= -1;
        continue;
      case Op::kSkipIfOdd:
        pc += input & 1;
        break;
      default:
        return stack[top - 1];
    }
  }
}

__global__ void run(const Op* code, int* out) { out[threadIdx.x] = execute(code, threadIdx.x); }

int main() {
  Op code[] = {Op::kInput, Op::kDup, Op::kMul, Op::kSkipIfOdd, Op::kNegate, Op::kThree, Op::kSub, Op::kHalt};
  Op* d_code;
  int h[64], *d, bad = 0;
  cudaMalloc(&d_code, sizeof code);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d_code, code, sizeof code, cudaMemcpyHostToDevice);
  run<<<1, 64>>>(d_code, d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; i++) bad += h[i] != execute(code, i);
  printf("mismatches %d values %d %d\n", bad, h[4], h[5]);
  cudaFree(d_code);
  cudaFree(d);
}
// prints: mismatches 0 values -19 22
