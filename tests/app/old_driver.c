// An NVIDIA driver that is too old for any toolkit that we build with.
int cuDriverGetVersion(int* version) {
  *version = 11000;
  return 0;
}
