// Every lane of several warps takes one spin lock, with fences round the critical section.
#include <cstdio>

struct Account {
  int lock, balance, deposits;
};

__device__ void acquire(int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
}
__device__ void release(int* lock) {
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void deposit(Account* account) {
  acquire(&account->lock);
  account->balance += threadIdx.x;
  account->deposits++;
  release(&account->lock);
}

int main() {
  Account h, *d;
  cudaMalloc(&d, sizeof(Account));
  cudaMemset(d, 0, sizeof(Account));
  deposit<<<2, 64>>>(d);
  cudaMemcpy(&h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("lock %d balance %d deposits %d\n", h.lock, h.balance, h.deposits);
  cudaFree(d);
}
// prints: lock 0 balance 4032 deposits 128
