// Objects with virtual functions are made, used and deleted by three kernels.
#include <iostream>

class Shape {
 public:
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() {}
};
class Square : public Shape {
 public:
  __device__ explicit Square(int side) : side_(side) {}
  __device__ int area() const override { return side_ * side_; }

 private:
  int side_;
};
class Triangle : public Shape {
 public:
  __device__ Triangle(int base, int height) : base_(base), height_(height) {}
  __device__ int area() const override { return base_ * height_ / 2; }

 private:
  int base_, height_;
};

__global__ void create(Shape** shapes) {
  int t = threadIdx.x;
  if (t % 2)
    shapes[t] = new Square(t);
  else
    shapes[t] = new Triangle(t, 3);
}
__global__ void measure(Shape** shapes, int* total) { atomicAdd(total, shapes[9 - threadIdx.x]->area()); }
__global__ void destroy(Shape** shapes) { delete shapes[threadIdx.x]; }

int main() {
  Shape** shapes;
  int *d_total, total = 0;
  cudaMalloc(&shapes, 10 * sizeof(Shape*));
  cudaMalloc(&d_total, sizeof(int));
  cudaMemset(d_total, 0, sizeof(int));
  create<<<1, 10>>>(shapes);
  measure<<<1, 10>>>(shapes, d_total);
  destroy<<<1, 10>>>(shapes);
  cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
  std::cout << "area " << total << std::endl;
  cudaFree(shapes);
  cudaFree(d_total);
}
// prints: area 195
