"""Running any network quickly: devices, ONNX Runtime, CUDA graphs and the heap."""
