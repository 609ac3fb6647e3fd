// Streams and events.
#include "compute/simulator/runtime/runtime.h"

using namespace gx;
using namespace gx::sim;

namespace {

cudaError_t with_stream(cudaStream_t handle, const std::function<cudaError_t(Runtime&, CUstream_st&)>& work) {
  return Runtime::call([&](Runtime& runtime) {
    CUstream_st* stream = runtime.streams.find(handle);
    return stream != nullptr
               ? work(runtime, *stream)
               : runtime.refuse(cudaErrorInvalidResourceHandle, Finding::Kind::invalid_call,
                                "This stream was destroyed, or never created with cudaStreamCreate.");
  });
}

cudaError_t with_event(cudaEvent_t event, const std::function<cudaError_t(Runtime&)>& work) {
  return Runtime::call([&](Runtime& runtime) {
    return runtime.events.contains(event)
               ? work(runtime)
               : runtime.refuse(cudaErrorInvalidResourceHandle, Finding::Kind::invalid_call,
                                "This event was destroyed, or never created with cudaEventCreate.");
  });
}

}  // namespace

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return Runtime::call([&](Runtime& runtime) {
    *stream = &runtime.streams.create((flags & cudaStreamNonBlocking) == 0);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_stream(stream, [&](Runtime&, CUstream_st& found) {
    found.is_destroyed = &found == stream;
    return found.is_destroyed ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_stream(stream, [](Runtime& runtime, CUstream_st& found) {
    runtime.streams.enqueue(found);
    return runtime.wait(found.clock);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return with_event(event, [&](Runtime&) {
    return with_stream(stream, [&](Runtime&, CUstream_st& found) {
      Streams::join(found.clock, event->clock.value_or(StreamClock()));
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return Runtime::call([&](Runtime& runtime) {
    auto made = std::make_unique<CUevent_st>(CUevent_st{(flags & cudaEventDisableTiming) == 0});
    *event = made.get();
    runtime.events[*event] = std::move(made);
    return cudaSuccess;
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_event(event, [&](Runtime& runtime) {
    runtime.events.erase(event);
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return with_event(event, [&](Runtime&) {
    return with_stream(stream, [&](Runtime& runtime, CUstream_st& found) {
      runtime.streams.enqueue(found);
      event->clock = found.clock;
      return cudaSuccess;
    });
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_event(event,
                    [&](Runtime& runtime) { return runtime.wait(event->clock.value_or(StreamClock())); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return with_event(start, [&](Runtime&) {
    return with_event(end, [&](Runtime& runtime) {
      if (!start->clock || !end->clock || !start->is_timed || !end->is_timed)
        return runtime.refuse(cudaErrorInvalidResourceHandle, Finding::Kind::invalid_call,
                              "Both events must have been recorded, and made with timing.");
      *milliseconds = 0;
      return runtime.refuse(
          cudaSuccess, Finding::Kind::no_time,
          "The simulator has counts and no times, so this gives 0 ms. Run the program on a GPU to time it.",
          Finding::Severity::warning);
    });
  });
}
