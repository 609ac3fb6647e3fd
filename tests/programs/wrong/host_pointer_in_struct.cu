// The struct is copied to the device, but the pixels that it points to are not.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int size;
  unsigned char* pixels;
} Image;

__global__ void invert(Image* image) {
  int i = threadIdx.x;
  if (i < image->size) image->pixels[i] = 255 - image->pixels[i];  // error: host-pointer
}

int main() {
  Image h = {64, (unsigned char*)calloc(64, 1)}, *d;
  cudaMalloc((void**)&d, sizeof(Image));
  cudaMemcpy(d, &h, sizeof(Image), cudaMemcpyHostToDevice);
  invert<<<1, 64>>>(d);  // error: host-pointer
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  cudaFree(d);
  free(h.pixels);
  return 0;
}
