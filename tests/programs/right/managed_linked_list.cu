// A class allocates itself in managed memory, and host and device take turns on a list of them.
#include <iostream>

struct Managed {
  void* operator new(size_t bytes) {
    void* p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
  void operator delete(void* p) { cudaFree(p); }
};
struct Node : Managed {
  Node(int v, Node* n) : value(v), next(n) {}
  int value;
  Node* next;
};

__global__ void square_nodes(Node* node) {
  for (int k = 0; k < threadIdx.x && node; k++) node = node->next;
  if (node) node->value *= node->value;
}

int main() {
  Node* head = nullptr;
  for (int v = 1; v <= 5; v++) head = new Node(v, head);
  square_nodes<<<1, 32>>>(head);
  cudaDeviceSynchronize();
  for (Node* n = head; n; n = n->next) n->value -= 1;
  square_nodes<<<1, 32>>>(head);
  cudaStreamSynchronize(0);
  while (head) {
    Node* next = head->next;
    std::cout << head->value << (next ? " " : "\n");
    delete head;
    head = next;
  }
}
// prints: 576 225 64 9 0
